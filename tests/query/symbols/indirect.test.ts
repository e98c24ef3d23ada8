// Calls whose receiver or target is not what the nearest declaration says. Each is certain or possible, and none is lost.
import { describe, expect, test } from "bun:test";
import { asking, callersIn } from "../../support/symbols.ts";

/** Checks how the code of each row uses a symbol: `call`, `call?` where that is only possible, or "" for not at all. */
function usesIn(project, symbol, rows) {
  for (const [code, expected, target = symbol] of rows) {
    test(code, async () => {
      const uses = await callersIn(project(code), target);
      expect(uses.map((use) => use.replace(/.* /, "")).join(" ")).toBe(expected);
    });
  }
}

describe("Java", () => {
  const project = (code) => ({
    "User.java": "package a; import lib.Person; class User extends Base implements Person { void hit() {} }",
    "Other.java": `package a; import lib.*; import lib.Person; ${code}`,
  });
  usesIn(project, "User.hit", [
    ["abstract class Base { abstract void hit(); void go() { hit(); } }", "call?"],
    ["class Stranger { void hit() {} void go() { hit(); } }", ""],
    ["class Go { void go(Person given) { given.hit(); } }", "call?"],
    ["class Go { Person field; void go() { field.hit(); } }", "call?"],
    ["class Go { void go(Animal given) { given.hit(); } }", ""],
    ["class Go { void go(boolean b) { var u = b ? null : new User(); u.hit(); } }", "call"],
    ["class Go extends Service<User> { void go() { current.hit(); } }", "call?"],
    ["class Go { void go(Object o) { if (o instanceof Pair(User u)) u.hit(); } }", "call"],
    ["class Sub extends User { class In { void go() { Sub.this.hit(); } } }", "call"],
  ]);
});

describe("C#", () => {
  const project = (code) => ({
    "User.cs": "class User : Base, IPerson { override void Hit() {} override int Age => 1; }",
    "Other.cs": code,
  });
  usesIn(project, "User.Hit", [
    ["abstract class Base { abstract void Hit(); void Go() { Hit(); } }", "call?"],
    ["abstract class Base { abstract int Age { get; } int Go() => Age; }", "reference?", "User.Age"],
    ["class Go { void Run(IPerson p) { p.Hit(); } }", "call?"],
    ["class Go { void Run(Dictionary<int, User> all) { foreach (var each in all) each.Value.Hit(); } }", "call?"],
    ["class Go { void Run(bool b) { var u = b ? null : new User(); u.Hit(); } }", "call"],
  ]);
});

describe("PHP", () => {
  const project = (code) => ({
    "User.php": "<?php namespace App; use Lib\\Person; class User extends Base implements Person { function hit() {} }",
    "Other.php": `<?php namespace App; use Lib\\Person; class Cat { function hit() {} } ${code}`,
  });
  usesIn(project, "User.hit", [
    ["if ($in) { $u = new User; } else { $u = null; } $u->hit();", "call"],
    ["if ($in) { $u = new User; } else { $u = new Cat; } $u->hit();", "call?"],
    [`$u = new User; ${"if ($in) { $u = new Cat; } ".repeat(5)}$u->hit();`, "call?"],
    ["$u = new User; $u = new Cat; $u->hit();", ""],
    ["$u = null; foreach ($in as $each) { $u?->hit(); $u = $each; }", "call?"],
    ["$u = null; $u ??= new User; $u->hit();", "call"],
    ["$u = new Cat; [$u] = $in; $u->hit();", "call?"],
    ["$all = []; $all[] = new User; foreach ($all as $u) $u->hit();", "call?"],
    ["function go(\\Exception $e) { if ($e instanceof User) $e->hit(); }", "call"],
    ["try {} catch (\\Exception | User $e) { $e->hit(); }", "call"],
    ["function go(Person $p) { $p->hit(); }", "call?"],
    ["function go(\\Lib\\Request $r) { $r->user->hit(); }", "call?"],
    ["function go(\\Lib\\Request $r) { $r->hit(); }", ""],
    ["function go(string $name) { $name::hit(); }", "call?"],
    ["class Base { static function hit() {} static function go() { static::hit(); } }", "call?"],
    ["class Users extends \\Illuminate\\Support\\Facades\\Facade {} Users::hit();", "call?"],
    ["use Facades\\App\\User as Live; Live::hit();", "call"],
  ]);
});

describe("Ruby", () => {
  const project = (code) => ({
    "lib/user.rb": "class User < Base\n def hit; end\n def perform; end\n def age=(years); end\nend",
    "lib/helpers.rb": "module Helpers\n def sign_in; end\nend",
    "lib/other.rb": code.replaceAll("; ", "\n"),
  });
  usesIn(project, "User.hit", [
    ["class Base < Lib::Model; def go; hit; end; end", "call?"],
    ["module Loud; extend ActiveSupport::Concern; def go; hit; end; end", "call?"],
    ["describe 'a' do; it { sign_in }; end", "call?", "Helpers.sign_in"],
    ["describe 'a' do; it { hit }; end", ""],
    ["class Post < Lib::Model; end; Post.sign_in", "call?", "Helpers.sign_in"],
    ["u = nil; all.each { |each| u = each }; u.hit", "call?"],
    ["if a then u = User.new else u = nil end; u.hit", "call"],
    ["u = nil; u ||= User.new; u.hit", "call"],
    ["all = []; all.first.hit", "call?"],
    ["User.new.send(:hit); thing.try(:hit)", "call call?"],
    ["class Post; delegate :hit, to: :user; end", "call?"],
    ["class Admin < User; def hit; super; end; end", "call"],
    ["class Admin < User; def go; show(hit:); end; end", "call"],
    ["User.perform_later(1); User.set(wait: 1).perform_later", "call call", "User.perform"],
    ["User.new.age = 1", "call", "User.age="],
  ]);
});

describe("Rust", () => {
  const project = (code) => ({
    "Cargo.toml": '[package]\nname = "a"\n',
    "src/lib.rs": `mod format; use format::User; ${code}`,
    "src/format.rs": "pub struct User; impl User { pub fn hit(&self) {} } pub fn free() {}",
  });
  usesIn(project, "User.hit", [
    ["fn go() { format::free() }", "call", "free"],
    ["mod tests { use crate::format::free; fn go() { free() } }", "call", "free"],
    ["pub mod all { pub use super::format::*; } fn go() { all::free() }", "call", "free"],
    ["struct Held(User); impl Deref for Held { type Target = User; } fn go(h: Held) { h.hit() }", "call?"],
    ["fn go(given: Checked<User>) { given.into_inner().hit() }", "call?"],
    ["fn go<Item: Hits>(item: Item) { item.hit() }", "call?"],
    ["fn go() { let mut all = Vec::new(); for u in &all { u.hit() } }", "call?"],
    ["fn go() { let mut last = None; last.unwrap().hit() }", "call?"],
    ["fn go(all: std::collections::HashMap<u8, User>) { all[&1].hit() }", "call?"],
    ["impl Shout for String { fn shout(&self) {} } fn go(s: String) { s.shout() }", "call?", "shout"],
  ]);
});

describe("Go", () => {
  const project = (code) => ({
    "go.mod": "module a",
    "a.go": `package a\ntype User struct{}\nfunc (u *User) Hit() {}\nfunc check() *User {}\n${code}`,
  });
  usesIn(project, "User.Hit", [
    ["func run(users chan *User) { u := <-users; u.Hit() }", "call"],
    ["func run() { if err := check(); err != nil { err.Hit() } }", "call"],
    ["func run() { type row struct{ u User }; for _, each := range []row{} { each.u.Hit() } }", "call?"],
  ]);
});

describe("TypeScript and Python", () => {
  const project = (code) => ({
    "user.ts": 'import { Person } from "lib"; export class User implements Person { hit() {} }',
    "user.py": "from lib import Person\nclass User(Person):\n  def hit(self): pass",
    ...(code.startsWith("def")
      ? { "other.py": `from lib import Person, Request\n${code}` }
      : { "other.ts": `import { Person, Request } from "lib"; ${code}` }),
  });
  usesIn(project, "User.hit", [
    ["function go(p: Person, r: Request) { p.hit();\n r.hit(); }", "call?"],
    ["def go(p: Person, r: Request):\n p.hit()\n r.hit()", "call?"],
    ["def go(): pass\nclass Cat(Person):\n def run(self): self.hit()", ""],
    ["def go(r: Request): r.user.hit()", "call?"],
  ]);
});

test("a field and a method of one name have their own users, and their id has both", async () => {
  const files = {
    "Shop.java": `class Shop {
      int stock;
      int stock() { return count(); }
      int count() { return 1; }
      void fill() { this.stock = 1; }
      void show() { stock(); }
      void pass() { run(this::stock); }
    }`,
  };
  const { matches } = await (await asking(files))("impact", "Shop.count", { targets: ["Shop.count"] });
  expect(matches.map(({ id }) => id.replace(/.*\./, ""))).toEqual(["stock", "show", "pass"]);
  expect(await callersIn(files, "Shop.stock")).toHaveLength(3);
});

test("a namesake on an unknown receiver does not lead from a handler to other routes", async () => {
  const controller = (name, body) => `class ${name} < ApplicationController\n def create\n ${body}\n end\nend`;
  const ask = await asking({
    "config/routes.rb": "Rails.application.routes.draw do\n resources :posts, :tags, only: :create\nend",
    "app/controllers/posts_controller.rb": controller("PostsController", "head :ok"),
    "app/controllers/tags_controller.rb": controller("TagsController", "current_user.tags.create"),
  });
  const { reaches } = await ask("impact", "PostsController.create", { targets: ["PostsController.create"] });
  expect(reaches.routes.map(({ url }) => url)).toEqual(["/posts"]);
});
