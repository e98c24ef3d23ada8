// The rules about routes: requests that none answers, handlers that are gone, and routes that are removed.
import { describe, expect, test } from "bun:test";
import { auditOf, findingsOf, placesBy } from "../../support/check.ts";
import { mapOf } from "../../support/link.ts";

const missing = placesBy("missing-route");

describe("by URL", () => {
  const files = {
    "server.py":
      'from flask import Flask\napp = Flask(__name__)\n@app.post("/api/orders/<id>/cancel")\ndef cancel(id): pass\n@app.get("/api/orders")\ndef orders(): pass\n',
    "web.ts":
      'export const cancel = (id) => fetch(`/api/orders/${id}/cancel`, { method: "POST" });\nfetch("/api/orders");\nfetch("/api/refunds");\n',
    "form.html":
      '<p>\n<form method="post"\n  action="/api/orders/7/cancel">\n<!-- <a href="/api/orders/7/cancel"> -->\n',
    "templates/a.html": "{{ url_for('cancel', id=1) }}\n",
  };
  const REMOVAL = { "server.py": [/@app.post.*\n.*\n/, ""] };

  test("a client in another language, a form and a template still call a route that is gone", async () => {
    expect(await missing(files, REMOVAL)).toEqual(["form.html:3", "templates/a.html:1", "web.ts:1"]);
    expect(await placesBy("route-removed")(files, REMOVAL)).toEqual(["server.py:3?"]);
  });

  test("a route that moved is named, and a renamed parameter is no change", async () => {
    const findings = await findingsOf(files, { "server.py": ['"/api/orders"', '"/api/purchases"'] });
    expect(findings[0].message).toBe(
      "No route answers `GET /api/orders`. `GET /api/orders` is now `GET /api/purchases`.",
    );
    expect(await findingsOf(files, { "server.py": ["<id>", "<int:id>"] })).toEqual([]);
  });

  test("another method does not answer, and a new test of the 404 is left alone", async () => {
    const edits = { "server.py": ["app.get", "app.put"], "a.test.ts": 'client.get("/api/orders");\n' };
    expect(await missing(files, edits)).toEqual(["web.ts:2"]);
  });

  test("a route whose URL can no longer be read is not known to be gone", async () => {
    expect(await missing(files, { "server.py": ['"/api/orders"', "compute()"] })).toEqual(["web.ts:2?"]);
  });

  test("the whole tree has a request that never had a route", async () => {
    expect(await auditOf("missing-route", files)).toEqual(["web.ts:3 No route answers `GET /api/refunds`."]);
  });

  test("a link to a page that is gone", async () => {
    const site = {
      "package.json": { dependencies: { next: "15" } },
      "app/pricing/page.tsx": "export default () => <p />;\n",
      "app/page.tsx": 'export default () => <a href="/pricing" />;\n',
    };
    expect(await missing(site, { "app/pricing/page.tsx": null })).toEqual(["app/page.tsx:1"]);
  });
});

describe("Rails", () => {
  const drawn = (body) => ({
    Gemfile: 'gem "rails"\n',
    "config/routes.rb": `Rails.application.routes.draw do\n${body}\nend\n`,
  });
  const files = {
    ...drawn("resources :posts, only: %i[index show] do\n  post :pin, on: :member\nend"),
    "app/controllers/posts_controller.rb":
      "class PostsController < ApplicationController\n  def index; end\n  def show; end\n  def pin; end\nend\n",
    "app/views/posts/show.html.erb": "<%= link_to 'All', posts_path %>\n<%= button_to 'Pin', pin_post_path(@post) %>\n",
  };
  const controller = (edit) => ({ "app/controllers/posts_controller.rb": edit });

  test("routes have the names of their helpers", async () => {
    const body = `root "a#b"
      get "about-us", to: "a#b"
      get "u/:id", to: "a#b", as: :person
      get "v/:id", to: "a#b"
      resources :news, only: :index
      namespace :admin do
        resource :profile, only: :edit
        resources :posts, only: :new, shallow: true do
          get :drafts, on: :collection
          resources :notes, only: %i[index show]
        end
      end`;
    expect((await mapOf(drawn(body))).routes.map(({ name }) => name)).toEqual([
      ...["root", "about_us", "admin_note", "admin_post_notes", "drafts_admin_posts", "new_admin_post"],
      ...["edit_admin_profile", "news_index", "person", undefined],
    ]);
  });

  test("a form that calls a route by its helper", async () => {
    const edits = { "config/routes.rb": [/.*:pin.*/, ""], ...controller(["def pin; end", ""]) };
    expect(await missing(files, edits)).toEqual(["app/views/posts/show.html.erb:2"]);
  });

  test("a controller or an action that the routes still name, unless a template stands in", async () => {
    expect(await missing(files, controller(null))).toEqual(["config/routes.rb:2", "config/routes.rb:3"]);
    expect(await missing(files, controller(["def pin; end", ""]))).toEqual(["config/routes.rb:3"]);
    expect(await missing(files, controller(["def show; end", ""]))).toEqual([]);
  });
});

test("Laravel's names, with their groups, and a method that is gone", async () => {
  const files = {
    "composer.json": { require: { "laravel/framework": "^12" } },
    "routes/web.php":
      "<?php\nuse App\\Http\\Controllers\\Posts;\nuse Illuminate\\Support\\Facades\\Route;\nRoute::name('blog.')->group(function () {\n  Route::get('/all', [Posts::class, 'all'])->name('all');\n  Route::resource('posts', Posts::class)->only('show');\n});\n",
    "app/Http/Controllers/Posts.php":
      "<?php\nnamespace App\\Http\\Controllers;\nclass Posts {\n  function all() {}\n  function show() {}\n}\n",
    "resources/views/a.blade.php": "{{ route('blog.all') }}\n{{ route('blog.posts.show', 1) }}\n",
  };
  const renamed = await findingsOf(files, { "routes/web.php": ["name('all')", "name('every')"] });
  expect(renamed).toMatchObject([{ file: "resources/views/a.blade.php", line: 1, severity: "error" }]);
  expect(renamed[0].message).toContain("is now named `blog.every`");
  expect(await missing(files, { "routes/web.php": [/.*resource.*/, ""] })).toEqual(["resources/views/a.blade.php:2"]);
  const findings = await findingsOf(files, { "app/Http/Controllers/Posts.php": ["function show() {}", ""] });
  expect(findings).toMatchObject([{ file: "routes/web.php", line: 6, severity: "error" }]);
});
