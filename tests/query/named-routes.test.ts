// Tests that request a route by its name, or by a URL that they put together.
import { expect, test } from "bun:test";
import { asking } from "../support/symbols.ts";

async function testsOf(files, target) {
  const { reaches } = await (await asking(files))("impact", target, { targets: [target] });
  return reaches.tests.toSorted();
}

test("Rails's path helpers", async () => {
  const files = {
    "config/routes.rb": `Rails.application.routes.draw do
      root "categories#home"
      resources :categories, only: %i[show edit]
      namespace(:admin) { resources :categories, only: :show }
    end`,
    "app/controllers/categories_controller.rb":
      "class CategoriesController < ApplicationController\n def home; end\n def show; end\n def edit; end\nend",
    "spec/home_spec.rb": "it { visit root_url }",
    "spec/show_spec.rb": "it { get category_path(1) }",
    "spec/edit_spec.rb": "it { visit edit_category_path(1) }",
    "spec/admin_spec.rb": "it { visit admin_category_path(1) }",
  };
  for (const action of ["home", "show", "edit"])
    expect(await testsOf(files, `CategoriesController.${action}`)).toEqual([`spec/${action}_spec.rb`]);
});

test("Laravel's route names and relative paths", async () => {
  const files = {
    "routes/web.php": `<?php use Illuminate\\Support\\Facades\\Route;
      Route::resource("api/posts", App\\PostController::class)->only(["show", "index"]);`,
    "app/PostController.php": "<?php namespace App; class PostController { function show() {} function index() {} }",
    "tests/NameTest.php": '<?php $this->get(route("posts.show", 1));',
    "tests/PathTest.php": '<?php $this->fetch("api/posts/1");',
    "tests/ListTest.php": "<?php $this->get(route('posts.index'));",
  };
  expect(await testsOf(files, "PostController.show")).toEqual(["tests/NameTest.php", "tests/PathTest.php"]);
});

test.each([
  ["a_spec.rb", 'get "/posts/#{post.id}/likes"'],
  ["a_spec.rb", 'get "/posts/" + id + "/likes"'],
  ["ATest.php", '<?php $this->get("/posts/{$post->id}/likes");'],
  ["ATest.php", "<?php $this->get('/posts/' . $id . '/likes');"],
  ["ATests.cs", 'await client.GetAsync($"/posts/{post.Id}/likes?page={page}");'],
  ["ATest.java", 'class A { void a() { get(BASE + "/posts/" + id + "/likes"); } }'],
  ["a_test.go", 'package a\nfunc a() { http.Get(server.URL + "/posts/" + id + "/likes") }'],
  ["a_test.rs", 'fn a() { get(format!("{base}/posts/{}/likes", id)); }'],
  ["a_spec.rb", 'get "/en/posts/1/likes"'],
])("%s is a client by %s", async (file, code) => {
  const server = `import express from "express";
    express().get("/:locale/posts/:id/likes", a).get("/:locale/posts/:id", b).listen(1);`;
  const { matches } = await (await asking({ "app.js": server, [file]: code }))("route", "GET", { detail: true });
  expect(matches.flatMap(({ url, clients }) => clients.map((client) => `${url} ${client.file}`))).toEqual([
    `/:locale/posts/:id/likes ${file}`,
  ]);
});
