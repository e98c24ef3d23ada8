import { expect, test } from "bun:test";
import { isVendored } from "../../lib/languages/list.ts";
import { mapOf, routeLines } from "../support/link.ts";

test("copies of dependencies are known by where their tools put them", () => {
  const copies = `vendor/github.com/a/b/c.go api/vendor/acme/kiln/src/Kiln.php vendor/autoload.php
    vendor/bundle/ruby/3.4.0/gems/kiln-2.0/config/routes.rb cli/vendor/serde/src/lib.rs vendor/serde/Cargo.toml
    env/lib/python3.12/site-packages/kiln/static/app.js kiln/_vendor/six.py public/plugins/editor-5.17.0/mode/go.js
    static/js/vendor/jquery.js assets/js/chart-4.1.2.js Web/wwwroot/lib/bootstrap/index.js third_party/zlib/a.py`;
  expect(copies.split(/\s+/).filter((path) => !isVendored(path))).toEqual([]);
});

test("a project's own code about vendors is not taken for one", () => {
  const own = `app/vendor/orders/page.tsx vendor/src/pages/index.tsx app/Http/vendor/orders/List.php
    resources/views/vendor/mail/html/button.blade.php src/vendor/orders/mod.rs crates/vendor/src/lib.rs
    app/controllers/vendor/orders_controller.rb shop/vendor/views.py internal/vendor/orders/list.go
    pages/api/public/vendor/index.ts src/third-party/stripe.ts migrations/v-1.2.3/up.js`;
  expect(own.split(/\s+/).filter(isVendored)).toEqual([]);
});

test("vendored code is listed, and gives no row and no gap", async () => {
  const server = (path) => `from flask import Flask\napp = Flask("a")\n@app.get("${path}")\ndef list_all(): pass`;
  const map = await mapOf({
    "app.py": server("/own"),
    "lib/site-packages/other/app.py": server("/other"),
    "lib/site-packages/other/fast.c": "",
    "static/vendor/editor.js": 'require("./gone"); export function edit() {}',
  });
  expect([routeLines(map), map.gaps, map.files.length]).toEqual([["GET /own"], [], 4]);
  expect(map.symbols.filter(({ file }) => file !== "app.py")).toEqual([]);
});
