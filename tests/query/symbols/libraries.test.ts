// Uses that only a well-known library's behaviour settles.
import { expect, test } from "bun:test";
import { asking, callersIn } from "../../support/symbols.ts";

test("Django's relations and query sets give rows of their models", async () => {
  const files = {
    "models.py": `from django.db import models
class Pots(models.QuerySet):
    def dry(self): pass
class Pot(models.Model):
    parent = models.ForeignKey("self")
    def water(self): pass
class Plant(models.Model):
    pot = models.ForeignKey(Pot)
    spare = models.OneToOneField(to="garden.Pot")
    def water(self): pass
def direct(plant: Plant): plant.pot.water()
def named(plant: Plant): plant.spare.parent.water()
def stepwise():
    pots = Pot.objects.filter(dry=True)
    pots = pots.exclude(size=0)
    pots.first().water()
def looped():
    for pot in Pot.objects.all(): pot.water()
def columns(): Pot.objects.values("id").first().water()
def custom(): Pot.objects.all().dry()
`,
  };
  const certain = ["direct", "looped", "named", "stepwise"].map((name) => `models.py#${name} call`);
  expect(await callersIn(files, "Pot.water")).toEqual(["models.py#columns call?", ...certain]);
  expect(await callersIn(files, "Pots.dry")).toEqual(["models.py#custom call?"]);
});

test("a store's actions are its methods", async () => {
  const files = {
    "cart.ts": `import { create } from "zustand";
import { persist } from "zustand/middleware";
function total() {}
export const useCart = create()(persist((set) => ({ items: [], add: () => set(total()) }), { name: "cart" }));`,
  };
  expect(await callersIn(files, "total")).toEqual(["cart.ts#useCart.add call"]);
});

test("a CommonJS module calls its own exports", async () => {
  const files = { "a.js": "exports.one = () => 1;\nexports.two = () => exports.one() + module.exports.one();\n" };
  expect(new Set(await callersIn(files, "one"))).toEqual(new Set(["a.js#two call"]));
});

test("a test calls the actual module that it has mocked", async () => {
  const files = { "a.ts": "export function one() {}", "a.test.ts": '(await vi.importActual("./a")).one();' };
  expect(await callersIn(files, "one")).toEqual(["a.test.ts call"]);
});

test("a test that takes its URLs from a table is not taken to compute them", async () => {
  const names = [..."abcdefghijklmnopqrst"].map((letter) => `shed_${letter}`);
  const ask = await asking({
    "app.py": `from fastapi import FastAPI
app = FastAPI()
${names.map((name) => `@app.get("/${name}")\ndef ${name}(): pass\n`).join("")}`,
    "tests/urls.py": names.map((name) => `${name} = "/${name}"\n`).join(""),
    "tests/test_listed.py": "import app\nfrom tests import urls\ndef test_a(client): client.get(urls.shed_a)\n",
    "tests/test_computed.py": "import app\ndef test_any(client, url): client.get(url)\n",
  });
  const testsOf = async (name) => (await ask("impact", `app.py#${name}`)).reaches.tests.sort();
  expect(await testsOf("shed_a")).toEqual(["tests/test_computed.py", "tests/test_listed.py"]);
  expect(await testsOf("shed_b")).toEqual(["tests/test_computed.py"]);
});

test("a Python test requests a route through a helper that builds its URL", async () => {
  const ask = await asking({
    "app.py": `from fastapi import FastAPI
app = FastAPI()
@app.get("/api/pots/{id}")
def pot(id): pass
@app.get("/api/seeds")
def seeds(): pass
`,
    "tests/urls.py": 'prefix = "/api"\nseeds = "/api/seeds"\ndef pot(id): return f"{prefix}/pots/{id}"\n',
    "tests/test_pots.py": "from tests import urls\ndef test_pot(client): client.get(urls.pot(1))\n",
    "tests/test_seeds.py": "from tests import urls\ndef test_seeds(client): client.get(urls.seeds)\n",
  });
  expect((await ask("impact", "app.py#pot")).reaches.tests).toEqual(["tests/test_pots.py"]);
  expect((await ask("impact", "app.py#seeds")).reaches.tests).toEqual(["tests/test_seeds.py"]);
});
