const controller = (name, body, base = "ApplicationController") => ({
  [`app/controllers/${name.toLowerCase()}_controller.rb`]: `class ${name}Controller < ${base}\n${body}\nend\n`,
});
const ACTIONS = "def open\n head :ok\nend\ndef shut\n head :ok\nend";

export const rails = {
  serve: "rackup -s webrick -o 127.0.0.1 -p $PORT",
  files: {
    Gemfile: 'gem "rails"\n',
    "config.ru": `
require "rails"
require "action_controller/railtie"
class Shop < Rails::Application
  config.load_defaults Rails::VERSION::STRING.to_f
  config.root = __dir__
  config.eager_load = false
  config.secret_key_base = "fixture"
end
run Shop.initialize!
`,
    "config/routes.rb": `
Rails.application.routes.draw do
  %w[pots beds seeds cans].each do |name|
    get "#{name}/open", to: "#{name}#open"
    get "#{name}/shut", to: "#{name}#shut"
  end
  get "tools/shut", to: "tools#shut"
  get "keys/shut", to: "keys#shut"
  get "notes/shut", to: "notes#shut"
  get "notes/open", to: "notes#open"
end
`,
    "app/controllers/concerns/doors.rb": `
module Doors
  extend ActiveSupport::Concern
  included do
    before_action :find_member
    before_action :demand_member
  end
  class_methods do
    def allow_guests(**options)
      skip_before_action :demand_member, **options
    end
  end
  private
  def find_member
    @member = Member.find(session[:member_id]) if session[:member_id]
  end
  def demand_member
    redirect_to "/login" unless @member
  end
end
`,
    ...controller("Application", "include Doors", "ActionController::Base"),
    ...controller("Pots", `skip_before_action :demand_member, only: :open\n${ACTIONS}`),
    ...controller("Beds", `allow_guests except: [:shut]\n${ACTIONS}`),
    ...controller("Seeds", `allow_guests\nbefore_action :demand_member, if: -> { action_name == "shut" }\n${ACTIONS}`),
    ...controller("Cans", `allow_guests\nbefore_action(only: :shut) { head :forbidden unless @member }\n${ACTIONS}`),
    ...controller(
      "Tools",
      `http_basic_authenticate_with name: "a", password: "b"\n${ACTIONS}`,
      "ActionController::Base",
    ),
    ...controller(
      "Keys",
      `before_action :check
${ACTIONS}
def check
  token = request.headers["Authorization"].to_s.split(" ").last
  render json: {}, status: :unauthorized if token.blank?
end`,
      "ActionController::API",
    ),
    ...controller(
      "Notes",
      `allow_guests
def shut
  return head :unauthorized if @member.nil?
  head :ok
end
def open
  return redirect_to "/pots/open" if @member
  head :ok
end`,
    ),
  },
};
