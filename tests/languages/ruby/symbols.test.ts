// Ruby's uses. `wrongMarks` describes the marks.
import { expect, test } from "bun:test";
import { asking, wrongMarks } from "../../support/symbols.ts";

test("aliases, writers, operators and classes that a call makes", async () => {
  const code = `class Loom
    attr_accessor :yarn
    def self.size = 1
    def size = 2
    def weave = 1
    alias knit weave
    def spin = 1
    alias_method :twirl, :spin
    def width = 1
    def width=(threads); end
    def [](at) = 1
    def []=(at, value); end
    def ==(other) = true
    def +(other) = self
    def -@ = self
    define_method(:hum) { 1 }
  end
  class Jacquard < Loom
    def []=(at, value)
      super # => Loom.[]=, !Loom.[]
    end
    def ==(other) = super # => Loom.==
  end
  Yarn = Struct.new(:ply) do
    def twist = ply # => Yarn.ply
  end
  Fine = Class.new(Loom) { def sheer = weave } # => Loom.weave
  class String
    def shout = 1
  end
  module Oiled
    def oil = 1
  end
  Loom.include(Oiled)
  loom = Loom.new
  loom.knit # => Loom.weave, !Loom.spin
  loom.twirl # => Loom.spin
  loom.width = 4 # => Loom.width=, !Loom.width
  loom.width += 4 # => Loom.width=, Loom.width
  loom.yarn = 1 # => Loom.yarn
  loom[1] # => Loom.[], !Loom.[]=
  loom[1] = 2 # => Loom.[]=, !Loom.[]
  -(loom + 1) # => Loom.+
  -loom # => Loom.-@
  loom != 1 # => Loom.==
  loom.hum + loom.oil # => Loom.hum, Oiled.oil
  Loom.size # => a.rb:3, !a.rb:4
  loom.size # => a.rb:4, !a.rb:3
  Yarn.new(2).twist # => Yarn.twist
  Fine.new.sheer # => Fine.sheer
  "a".shout # => shout ?`;
  expect(await wrongMarks({ "a.rb": code })).toEqual([]);
});

test("a type follows returns, instance variables, blocks and comments, across files", async () => {
  const files = {
    "parts.rb": `class Wheel; def turn = 1; end
      class Crank; def turn = 1; end
      class Failure < StandardError; def turn = 1; end
      class Machine
        attr_reader :wheel
        def self.assemble = new.tap { |made| made.start } # => Machine.start
        def self.run = new.start # => Mill.start ?
        def initialize = @wheel = Wheel.new
        def start = self
        def spare
          return if broken?
          @spare ||= Crank.new
        end
        def drive = Wheel.new
      end`,
    "mill.rb": `class Mill < Machine
        def start = @wheel.turn # => Wheel.turn, !Crank.turn
        def drive = Crank.new
        # @param part [Crank]
        def fit(part) = part.turn # => Crank.turn, !Wheel.turn
        # @return [Array<Wheel>]
        def stock = load
        def check
          Machine.assemble.wheel.turn # => Wheel.turn, !Crank.turn
          spare.turn # => Crank.turn, !Wheel.turn
          stock.each { |one| one.turn } # => Wheel.turn, !Crank.turn
          stock.each(&:turn) # => Wheel.turn, !Crank.turn
          Machine.assemble.drive.turn # => Crank.turn ?
        rescue Failure => e
          e.turn # => Failure.turn, !Wheel.turn
        end
        def any(thing) = thing.turn # => Wheel.turn ?, Crank.turn ?
        def named(old_wheel) = old_wheel.turn # => Wheel.turn ?, !Crank.turn
      end`,
    "spec/wheel_spec.rb": `RSpec.describe Wheel do
        it { other.turn } # => Crank.turn, !Wheel.turn
        let(:other) { Crank.new }
        it { subject.turn } # => Wheel.turn, !Crank.turn
        it { described_class.new.turn } # => Wheel.turn
      end`,
  };
  expect(await wrongMarks(files)).toEqual([]);
  const { caveats } = await (await asking(files))("callers", "Crank.turn");
  expect(caveats.join()).toContain("mill.rb:18");
});

const RAILS = {
  "db/schema.rb": `ActiveRecord::Schema.define do
      create_table "orders" do |t|
        t.string "code", default: "hunter2"
        t.index ["code"]
      end
    end`,
  "app/models/order.rb": `class Order < ApplicationRecord
      include Billable
      belongs_to :buyer, class_name: "Person"
      has_many :lines # => Line
      enum :state, { open: 0, paid: 1 }
      scope :late, -> { where(late: true).open } # => Order.state
      delegate :greet, to: :buyer
      validates :code, presence: true # => Order.code
      def total = lines.heavy.sum(&:weight) # => Line.heavy, Line.weight, !Person.weight
      def self.newest = order(:id).last
    end`,
  "app/models/billable.rb": `module Billable
      def bill = total # => Order.total ?, !Person.total
    end`,
  "app/models/line.rb": "class Line < ApplicationRecord\n scope :heavy, -> { all }\n def weight = 1\nend",
  "app/models/person.rb": `class Person < ApplicationRecord
      def greet = 1
      def weight = 1
      def total = 1
      def info = 1
      def update = 1
    end`,
  "app/models/order/parts/sum.rb": "class Order::Parts::Sum\n def total = 1\nend",
  "app/controllers/shop_controller.rb": "class ShopController < Base\n helper_method :cart\n def cart = Order.new\nend",
  "app/views/shop/show.json.jbuilder": "cart.total # => ShopController.cart, Order.total",
  "test/test_helper.rb": "module ActiveSupport\n class TestCase\n def sign_in = 1\n end\nend",
  "test/flow_test.rb": "class FlowTest < ActionDispatch::IntegrationTest\n setup { sign_in } # => sign_in ?\nend",
  "app/use.rb": `order = Order.late.where(code: 1).first # => Order.late, Order.code
    order.total # => Order.total, !Person.total
    order.greet # => Person.greet
    order.buyer.weight # => Person.weight, !Line.weight
    order.lines.create!.weight # => Line.weight, !Person.weight
    order.paid? # => Order.state
    order.code = 1 # => Order.code
    order.update(code: 1) # => Order.code, !Person.update
    Order.newest.total # => Order.total, !Person.total
    Order.find_each { |one| one.total } # => Order.total, !Person.total
    Order::Parts::Sum.new.total # => Sum.total, !Order.total
    Rails.logger.info # => !Person.info
    anything.orders.first.total # => Order.total ?, !Person.total`,
  "test/order_test.rb": `class OrderTest < ActiveSupport::TestCase
      setup { @one = orders(:first); sign_in } # => Order, sign_in
      test("a") { @one.total } # => Order.total, !Person.total
      test("b") { create(:person).total } # => Person.total, !Order.total
      test("c") { create(:admin).total } # => Person.total ?
    end`,
};

test("Rails's associations, relations, columns, fixtures and factories", async () => {
  expect(await wrongMarks(RAILS)).toEqual([]);
  const { lines } = await (await asking(RAILS))("outline", "db/schema.rb");
  expect(lines).toContain("3 code");
  expect(lines).not.toMatch(/hunter2|code=/);
});
