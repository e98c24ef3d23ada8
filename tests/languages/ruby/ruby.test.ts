// Ruby: facts, imports, symbols, Rails and Active Record.
import { describe, expect, test } from "bun:test";
import { query } from "../../../scripts/query.ts";
import { fixture, gapLines, linked, mapOf, routeLines } from "../../support/link.ts";
import { project } from "../../support/project.ts";

const LIBRARY = fixture("ruby");
const drawn = (code, more = {}) =>
  mapOf({ "config/routes.rb": `Rails.application.routes.draw do\n${code}\nend`, ...more });
const row = ({ method, url, handled_by, guarded_by = [] }) =>
  [method, url, handled_by?.name, ...guarded_by.map(({ name }) => name)].join(" ").trim();

describe("the library", () => {
  test("routes have their actions and callbacks, through concerns, a drawn file and an engine", async () => {
    const { routes, gaps } = await mapOf(LIBRARY);
    expect(routes.map(row).sort()).toEqual([
      "DELETE /admin/shelves/new Admin::ShelvesController.clear SignIn.require_reader",
      "DELETE /admin/shelves/rare Admin::ShelvesController.clear SignIn.require_reader",
      "GET / BooksController.index",
      "GET /(:locale)/hours PagesController.hours",
      "GET /books BooksController.index",
      "GET /books/:isbn BooksController.show SignIn.require_reader BooksController.find_book",
      "GET /reviews/summary Reviews::SummariesController.show",
      "POST /books/:book_isbn/notes NotesController.create",
      "POST /books/:isbn/lend BooksController.lend SignIn.require_reader BooksController.find_book",
    ]);
    expect(gaps).toEqual([]);
  });

  test("models, variables, imports and the Gemfile", async () => {
    const { models, env, config, imports } = await mapOf(LIBRARY);
    expect(models).toMatchObject([
      {
        name: "Book",
        table: "books",
        fields: ["id", "isbn", "tags", "home_id", "home"],
        relations: [{ model: "Shelf", many: false }],
      },
      { name: "Shelf", table: "shelves", relations: [{ name: "books", model: "Book", many: true }] },
    ]);
    expect(models[0].columns.map(({ type }) => type)).toEqual(["uuid", "string", "string[]", "bigint"]);
    expect(env.map(({ name, has_default }) => [name, has_default])).toEqual([
      ["CARD_PREFIX", true],
      ["LOAN_DAYS", false],
    ]);
    expect(config.packages[0].dependencies).toEqual({ rails: "~> 7.1, >= 7.1.2" });
    expect(config.packages[0].devDependencies).toEqual({ pry: "", "rspec-rails": "" });
    const targets = (path) => imports.find(({ file }) => file === path).targets;
    expect(targets("app/services/loans/desk.rb")).toEqual(["lib/calendar.rb"]);
    expect(targets("app/controllers/admin/shelves_controller.rb")).toEqual([
      "app/controllers/application_controller.rb",
      "app/models/shelf.rb",
    ]);
  });

  test("callers, impact, optional segments and formats", async () => {
    const root = project(LIBRARY);
    const callers = async (text) =>
      (await query({ root, kind: "callers", text })).matches.map((each) => [each.file, each.possible]);
    expect(await callers("Shelf.empty!")).toEqual([["app/controllers/admin/shelves_controller.rb", undefined]]);
    expect(await callers("find_book")).toEqual([["app/controllers/books_controller.rb", undefined]]);
    const { reaches } = await query({ root, kind: "impact", text: "Calendar.due_date" });
    expect(reaches.routes.map(({ url }) => url)).toEqual(["/books/:isbn/lend"]);
    expect(reaches.tests).toEqual(["spec/desk_spec.rb"]);
    const served = async (text) => (await query({ root, kind: "route", text })).matches[0]?.url;
    for (const url of ["/hours", "/fr/hours", "/hours.json"])
      expect(await served(`GET ${url}`)).toBe("/(:locale)/hours");
    expect(await served("GET /a/b/hours")).toBeUndefined();
  });
});

describe("Rails", () => {
  test.each([
    ["resources :people, only: [] do get :card end", ["GET /people/:person_id/card PeopleController.card"]],
    [
      "resource :profile, only: :edit do get 'card' end",
      ["GET /profile/card ProfilesController.card", "GET /profile/edit ProfilesController.edit"],
    ],
    [
      "namespace :v1, path: 'one' do resources :posts, only: [], shallow: true do resources :tags, only: [:index, :show] end end",
      ["GET /one/posts/:post_id/tags V1::TagsController.index", "GET /one/tags/:id V1::TagsController.show"],
    ],
    [
      "scope only: :new, path_names: { new: 'neu' }, module: :de do resources :maps, path: 'karten' end",
      ["GET /karten/neu De::MapsController.new"],
    ],
    [
      "resources :maps, only: [] do collection { get :index; get 'new' } end",
      ["GET /maps MapsController.index", "GET /maps/new MapsController.new"],
    ],
    ["match 'a/b-c', via: [:get, :put]", ["GET /a/b-c AController.b_c", "PUT /a/b-c AController.b_c"]],
    ["namespace :hooks do post 'bank', format: true end", ["POST /hooks/bank.:format HooksController.bank"]],
    ["scope controller: :old, action: :gone do get 'a/b' end", ["GET /a/b OldController.gone"]],
    [
      "maps = proc { get 'a/b' }; scope :v1, &maps; scope(:v2) { instance_exec(&maps) }; one = ->(at) { get at, to: 'a#b' }; one.call('c')",
      ["GET /c AController.b", "GET /v1/a/b AController.b", "GET /v2/a/b AController.b"],
    ],
    ["match '*rest', to: 'a#b', via: :all", ["ALL /*rest AController.b"]],
    ["namespace :x do get 'password' => '/passwords#edit' end", ["GET /x/password PasswordsController.edit"]],
    ["controller :a do get 'x(/:page)' => :b end", ["GET /x(/:page) AController.b"]],
    ["get 'old', to: redirect('/new')", ["GET /old redirect"]],
    ["with_options only: :index do |o| o.resources :maps end", ["GET /maps MapsController.index"]],
    [
      "{ a: 'x', b: 'y' }.each { |key, name| get \"/#{key}\", to: \"p##{name}\" }",
      ["GET /a PController.x", "GET /b PController.y"],
    ],
    ["def page(name, verb = :get) = match(name, to: 'p#q', via: verb); page '/a'", ["GET /a PController.q"]],
    [
      "if Rails.env.test? then get '/a', to: 'p#q' else get '/b', to: 'p#q' end",
      ["GET /a PController.q", "GET /b PController.q"],
    ],
    ["constraints(Staff.new) { get '/a', to: 'p#q' }", ["GET /a PController.q Staff"]],
  ])("%s", async (code, wanted) => {
    const { routes, gaps } = await drawn(code);
    expect(routes.map(row).sort()).toEqual(wanted);
    expect(gaps).toEqual([]);
  });

  test("an API has no forms", async () => {
    const application = "module Shop\nclass Application < Rails::Application\nconfig.api_only = true\nend\nend";
    const map = await drawn("resource :cart, except: :update", { "config/application.rb": application });
    expect(routeLines(map)).toEqual(["DELETE /cart", "GET /cart", "POST /cart"]);
  });

  test.each([
    ["devise_for :users", "routes from devise_for"],
    ["mount Sidekiq::Web => '/jobs'", "routes from Sidekiq::Web"],
    ["ActiveAdmin.routes(self)", "routes from ActiveAdmin"],
    ["draw :absent", "config/routes/absent.rb was not found"],
    ["resources :maps, only: Settings.actions", "which actions"],
    ["Plugin.all.each { |name| get name, to: 'a#b' }", "the path is known only at run time"],
    ["scope path: Rails.configuration.relative_url_root do get 'a/b' end", "the default of RAILS_RELATIVE_URL_ROOT"],
    ["scope ENV.fetch('BASE', '/x') do get 'a/b' end", "the default of BASE"],
  ])("%s is a gap", async (code, reason) => {
    expect(gapLines(await drawn(code)).join()).toContain(reason);
  });
});

test("tables come from settings, prefixes, nesting and inheritance", async () => {
  const { models, gaps } = await mapOf({
    "app/models/a.rb":
      "class Person < ActiveRecord::Base; end\nclass Clerk < Person; end\nclass Person::Note < ActiveRecord::Base; end",
    "app/models/b.rb": "module Pay\ndef self.table_name_prefix = 'pay_'\nclass Card < ActiveRecord::Base; end\nend",
    "app/models/c.rb": "class Old < ActiveRecord::Base\nself.table_name = 'legacy'\nend\nclass Plain < Struct; end",
  });
  expect(Object.fromEntries(models.map(({ name, table }) => [name, table]))).toEqual({
    Person: "people",
    Clerk: "people",
    "Person::Note": "person_notes",
    "Pay::Card": "pay_cards",
    Old: "legacy",
  });
  expect(gapLines({ gaps })).toEqual([expect.stringContaining("no db/schema.rb")]);
});

test("frameworks that are not read and files that are missing are gaps", async () => {
  const map = await mapOf({
    "app.rb": "require 'sinatra'\nrequire_relative 'gone'",
    "api.rb": "class Api < Grape::API; end",
  });
  for (const word of ["sinatra", "grape", "gone"]) expect(gapLines(map).join()).toContain(word);
});

test("no secret is stored", async () => {
  const { sources } = await linked({
    ...LIBRARY,
    "config/routes/jobs.rb":
      "Web.use(Basic) { |user, password| same?(user, 'open-sesame') && password == 'open-sesame' }",
    "lib/keys.rb": "API_TOKENS = %w[open-sesame].freeze\nKEY = 'open-sesame'",
  });
  expect(JSON.stringify(sources.files)).not.toContain("sesame");
});

test("an acronym names a table, in a file with syntax that the grammar lacks", async () => {
  const { models, gaps } = await mapOf({
    "app/models/oauth_token.rb":
      'class OAuthToken < ActiveRecord::Base\ndef a? = raise Missing, "no"\ndef b(&)\nc 1, &\nend\nend',
    "db/schema.rb": 'ActiveRecord::Schema.define do\ncreate_table "oauth_tokens" do |t|\nend\nend',
    "karafka.rb": "Karafka::App.routes.draw do\ntopic :sales\nend",
  });
  expect([models.map(({ table }) => table), gaps]).toEqual([["oauth_tokens"], []]);
});

test("a model that is opened again for a module of its own is listed once", async () => {
  const { models, gaps } = await mapOf({
    "app/models/order.rb": 'class Order < ApplicationRecord\nself.table_name = "sales"\nend',
    "app/models/order/checkout.rb": "class Order < ApplicationRecord\nmodule Checkout\nend\nend",
    "db/schema.rb": 'ActiveRecord::Schema.define do\ncreate_table "sales" do |t|\nend\nend',
  });
  expect([models.map(({ table }) => table), gaps]).toEqual([["sales"], []]);
});
