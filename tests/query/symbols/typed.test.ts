import { expect, test } from "bun:test";
import { asking, callersIn } from "../../support/symbols.ts";

const GO = {
  "go.mod": "module example.com/shop\n",
  "stock/item.go": `package stock
type Item struct{ Name string }
type Items []*Item
type Loader func() Items
func (i *Item) Label() string { return "" }
func (all Items) Last() *Item { return nil }
type Sized interface { Size() int }
func Weigh[T Sized](one T) { one.Size() }
func Open() Loader { return nil }`,
  "main.go": `package main
import ("net/http"; "example.com/shop/stock")
func last(load stock.Loader) { load().Last() }
func local() { f := func() stock.Items { return nil }; f().Last() }
func each(all stock.Items) { for _, item := range all { item.Label() } }
func build(Name string) { _ = []stock.Item{{Name: Name}} }
func keyed(Name string) { _ = map[string]int{Name: 1} }
func main() {
  stock.Open()
  http.HandleFunc("GET /a", nil)
  http.HandleFunc("GET /b", nil)
}`,
};

const JAVA = {
  "B.java": `import java.util.*;
class B { void run() {} }
class Pets<ITEM extends B> {
  void bound(ITEM item) { item.run(); }
  void lambda(List<B> all) { all.stream().filter(each -> true).forEach(each -> each.run()); }
  void optional(Optional<B> one) { one.orElseThrow().run(); }
  void keyed(Map<String, B> all) { all.get("a").run(); }
}`,
};

test.each([
  ["Items.Last", ["main.go#last call", "main.go#local call"]],
  ["Sized.Size", ["stock/item.go#Weigh call"]],
  ["Item.Label", ["main.go#each call"]],
  ["Item.Name", ["main.go#build reference"]],
  ["stock.Open", ["main.go#main call"]],
])("in Go, %s is used by %p", async (name, uses) => {
  expect(await callersIn(GO, name)).toEqual(uses);
});

test("in Go, a library's method gives nothing of the project's, unless its type is generic", async () => {
  const code = `package a
import ("gorm.io/gorm"; "sync/atomic")
type Repo struct{}
func (r Repo) Create() {}
func plain(db *gorm.DB) { db.Where().Create() }
func generic(held atomic.Pointer[Repo]) { held.Load().Create() }`;
  expect(await callersIn({ "go.mod": "module a\n", "a.go": code }, "Create")).toEqual(["a.go#generic call?"]);
});

test("a method that returns another class does not implement an interface", async () => {
  const code = `package a
type Cat struct{}
type Dog struct{}
type Cats interface{ Get() *Cat }
type Basket struct{}
func (Basket) Get() *Cat { return nil }
type Kennel struct{}
func (Kennel) Get() *Dog { return nil }
func feed(cats Cats) { cats.Get() }`;
  const files = { "go.mod": "module a\n", "a.go": code };
  expect(await callersIn(files, "Basket.Get")).toEqual(["a.go#feed call?"]);
  expect(await callersIn(files, "Kennel.Get")).toEqual([]);
});

test("in Java, a type passes through bounds, lambdas, optionals and maps", async () => {
  const methods = ["bound", "keyed", "lambda", "optional"];
  expect(await callersIn(JAVA, "B.run")).toEqual(methods.map((name) => `B.java#Pets.${name} call`));
});

test("in PHP, an array of a typed value and a name refers to a method", async () => {
  const code = `<?php class Till { function ring() {} }
    class Shop { private Till $till; function field() { return [$this->till, "ring"]; }
      function given(Till $till) { return [$till, "ring"]; }
      function untyped($word) { return [$word, "ring"]; } }`;
  expect(await callersIn({ "a.php": code }, "ring")).toEqual([
    "a.php#Shop.field reference",
    "a.php#Shop.given reference",
  ]);
});

test("a request's method is that of the call around it, or of the argument before it", async () => {
  const ask = await asking({
    "app.ts": 'import express from "express";\nexpress().get("/a/b", () => 1).post("/a/b", () => 2);',
    "go.mod": "module client\n",
    "a.go": 'package a\nfunc f() { NewRequest(http.MethodPost, "/a/b", nil) }',
    "A.java": 'class A { void f() { rest.getForObject("/a/b", A.class); } }',
    "a.php": '<?php $client->postJson("/a/b");',
  });
  const { matches } = await ask("route", "/a/b", { detail: true });
  const places = matches.map(({ clients }) => clients.map(({ file, possible }) => `${file}${possible ? "?" : ""}`));
  expect(places).toEqual([["A.java"], ["a.go", "a.php"]]);
});

const urls = ({ reaches }) => reaches.routes.map(({ method, url }) => `${method} ${url}`).sort();

test("a function reaches the routes that it registers, and one of its lines only its own", async () => {
  const ask = await asking(GO);
  expect(urls(await ask("impact", "main.go#main"))).toEqual(["GET /a", "GET /b"]);
  expect(urls(await ask("impact", "main.go:11"))).toEqual(["GET /b"]);
  expect((await ask("impact", "main.go:2")).unknown).toEqual([]);
  expect((await ask("source", "main.go:2")).near[0].name).toBe("last");
});

test("a view's hook reaches all its routes, from a mixin too, and though the view calls it itself", async () => {
  const ask = await asking({
    "views.py": `from django.views.generic import ListView
class Paged:
    def get_paginate_by(self, rows): return 5
class Orders(Paged, ListView):
    def get_queryset(self): return self._all()
    def _all(self): return []
    def _note(self): return ""
    def get(self, request): return super().get(request)
    def post(self, request): return self.get_queryset(), self._note()
`,
    "settings.py": 'ROOT_URLCONF = "urls"',
    "urls.py": `from django.urls import path
from views import Orders
urlpatterns = [path("orders/", Orders.as_view())]`,
  });
  for (const hook of ["get_paginate_by", "_all"])
    expect(urls(await ask("impact", hook))).toEqual(["GET /orders/", "POST /orders/"]);
  expect(urls(await ask("impact", "_note"))).toEqual(["POST /orders/"]);
});
