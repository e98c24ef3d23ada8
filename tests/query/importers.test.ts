// Which routes `importers --transitive` reaches, where code mounts the routers.
import { describe, expect, test } from "bun:test";
import { query } from "../../scripts/query.ts";
import { project } from "../support/project.ts";

const ask = (root, text) => query({ root, kind: "importers", text, transitive: true });
const urls = (routes) => routes.map(({ url }) => url).sort();
const reached = async (root, file) => urls((await ask(root, file)).reaches.routes);

describe("Express", () => {
  const router = (path, uses) =>
    `${uses}\nconst router = require("express").Router();\nrouter.get("${path}", handle);\nmodule.exports = router;\n`;
  const root = project({
    "app.js": `const app = require("express")();
      app.use(require("./errors")); app.use("/v1", require("./routes")); app.get("/health", handle);`,
    "errors.js": "module.exports = (request, response, next) => next();",
    "routes/index.js": `const router = require("express").Router();
      router.use(require("./users")); router.use(require("./orders")); module.exports = router;`,
    "routes/users.js": router("/users", 'const { handle } = require("../store");'),
    "routes/orders.js": router("/orders", ""),
    "store.js": "exports.handle = () => {};",
    "unused.js": "module.exports = {};",
    "app.test.js": 'require("./app");',
  });

  test("the routes of the file that mounts a router are not reached, though its tests are", async () => {
    const { reaches } = await ask(root, "store.js");
    expect([urls(reaches.routes), reaches.tests]).toEqual([["/v1/users"], ["app.test.js"]]);
  });

  test("middleware reaches all that is mounted after it", async () => {
    expect(await reached(root, "errors.js")).toEqual(["/health", "/v1/orders", "/v1/users"]);
    expect((await ask(root, "errors.js")).reaches.mounts).toMatchObject([{ file: "errors.js", routes: { length: 3 } }]);
  });
});

describe("Flask, whose views and package import each other", () => {
  const views = (name, uses, used) => ({
    [`app/${name}/__init__.py`]: `from flask import Blueprint\nbp = Blueprint("${name}", __name__)\nfrom app.${name} import views\n`,
    [`app/${name}/views.py`]: `from app import db\nfrom app.${name} import bp\n${uses}\n@bp.get("/${name}")\ndef ${name}(): return ${used}\n`,
  });
  const root = project({
    "app/__init__.py": `from flask import Flask
db = {}
app = Flask(__name__)
from app.auth import bp as auth
from app.blog import bp as blog
from app.shop import bp as shop
from app import errors
for each in [auth, blog, shop]:
    app.register_blueprint(each)
`,
    "app/errors.py": "from app import db\n",
    "app/forms.py": "class Login: pass\n",
    "app/prices.py": "TAX = 1\n",
    ...views("auth", "from app.forms import Login\ndef login_required(view): return Login(view)", "Login"),
    ...views("blog", "from app.auth.views import login_required", "login_required(1)"),
    ...views("shop", "from app.prices import TAX", "TAX"),
  });

  test("a change reaches the views that use it, and those that borrow from them", async () => {
    expect(await reached(root, "app/prices.py")).toEqual(["/shop"]);
    expect(await reached(root, "app/forms.py")).toEqual(["/auth", "/blog"]);
    expect(await reached(root, "app/__init__.py")).toEqual(["/auth", "/blog", "/shop"]);
  });

  test("what only the package imports reaches no route", async () => {
    expect(await reached(root, "app/errors.py")).toEqual([]);
  });

  test("a module's dotted name suggests its file", async () => {
    expect((await ask(root, "app.prices")).near[0]).toEqual({ file: "app/prices.py" });
  });
});

test("an application with routes of its own reaches the views that import it, and they do not reach it", async () => {
  const view = (name) => `from main import app\n@app.get("/${name}")\ndef ${name}(): pass\n`;
  const root = project({
    "main.py": 'from flask import Flask\napp = Flask(__name__)\n@app.get("/")\ndef home(): pass\nimport blog, shop\n',
    "blog.py": view("blog"),
    "shop.py": view("shop"),
  });
  expect(await reached(root, "main.py")).toEqual(["/", "/blog", "/shop"]);
  expect(await reached(root, "shop.py")).toEqual(["/shop"]);
});

test("a dependency that is declared beside FastAPI routes reaches the routes that take it", async () => {
  const router = (path, uses, given = "") =>
    `from fastapi import APIRouter, Depends\n${uses}\nrouter = APIRouter()\n@router.get("${path}")\ndef handle(${given}): pass\n`;
  const root = project({
    "main.py": `from fastapi import FastAPI
import auth, items
app = FastAPI()
app.include_router(auth.router)
app.include_router(items.router)
@app.get("/health")
def health(): pass
`,
    "auth.py": router("/token", "scheme = 1"),
    "deps.py": "from auth import scheme\ndef user(): return scheme\n",
    "items.py": router("/items", "from deps import user", "me=Depends(user)"),
  });
  expect(await reached(root, "auth.py")).toEqual(["/items", "/token"]);
  expect(await reached(root, "items.py")).toEqual(["/items"]);
});

test("a barrel of routers does not carry a change to the application's own routes", async () => {
  const root = project({
    "app.js": 'const app = require("express")(); app.use(require("./all").users); app.get("/health", handle);',
    "all.js": 'module.exports.users = require("./users");',
    "users.js": 'const router = require("express").Router(); router.get("/users", handle); module.exports = router;',
  });
  expect(await reached(root, "users.js")).toEqual(["/users"]);
});

test("a route that another route's file imports is reached with it, in a framework that routes by file name", async () => {
  const root = project({
    "package.json": '{"dependencies": {"astro": "5"}}',
    "astro.config.mjs": "export default {};",
    "store.ts": "export const all = () => [];",
    "src/pages/one.ts":
      'import { all } from "../../store";\nexport const some = () => all();\nexport const GET = () => some();',
    "src/pages/two.ts": 'import { some } from "./one";\nexport const GET = () => some();',
  });
  expect(await reached(root, "store.ts")).toEqual(["/one", "/two"]);
});
