// Python's symbols, through the commands that use them.
import { expect, test } from "bun:test";
import { python } from "../../../lib/languages/python/index.ts";
import { query } from "../../../lib/query/io/query.ts";
import { fixture } from "../../support/link.ts";
import { project } from "../../support/project.ts";
import { wrongMarks } from "../../support/symbols.ts";

const extract = await python.loadSymbols();

test("definitions have their kinds, spans and signatures, and no default that is a string", () => {
  const { definitions } = extract(
    `LIMIT = 10
UserId = Optional[int]
class Store(Base):
    kind: str
    def __init__(self, password="hunter2"):  # opens it
        self._rows = []
    @property
    def size(self) -> int:
        def count(): pass
`,
    "store.py",
  );
  expect(
    definitions.map(({ kind, signature, line, endLine, exported }) => [kind, signature, line, endLine, !!exported]),
  ).toEqual([
    ["constant", "LIMIT", 1, 1, true],
    ["type", "UserId", 2, 2, true],
    ["class", "class Store(Base)", 3, 9, true],
    ["field", "kind: str", 4, 4, true],
    ["constructor", 'def __init__(self, password="…")', 5, 6, true],
    ["field", "_rows", 6, 6, false],
    ["field", "def size(self) -> int", 8, 9, true],
    ["function", "def count()", 9, 9, false],
  ]);
});

test("a request's URL is kept, and a route's own path is not", () => {
  const code = '@app.get("/own")\ndef f(client, id):\n    client.post(f"/users/{id}/ban")\n    client.get("key")\n';
  expect(extract(code, "a.py").urls).toEqual([{ url: "/users/\u0001/ban", line: 3, method: "POST" }]);
});

test("callers are resolved by scope and by type, not by name", async () => {
  const root = project({
    "shop/__init__.py": "from .store import *\n",
    "shop/store.py": `class Store:
    def save(self): pass
class Draft:
    def save(self): pass
def open_store():
    return Store()
`,
    "use.py": `from contextlib import contextmanager
from typing import Generic, TypeVar
import shop
from shop import Draft, Store as Alias
T = TypeVar("T")
class Box(Generic[T]):
    def get(self) -> T: pass
class Child(Alias):
    def save(self): super().save()
class Service:
    def __init__(self, store: "Alias | None"):
        self.store = store
    def field(self): self.store.save()
@contextmanager
def opened():
    yield Alias()
def returned(): shop.open_store().save()
def looped(stores: list[Alias]): [each.save() for each in stores]
def entered():
    with opened() as store: store.save()
def generic(box: Box[Alias]): box.get().save()
def unpacked():
    store, draft = Alias(), Draft()
    store.save()
def queried(): Alias.objects.filter(open=True).first().save()
def reassigned():
    store = Alias()
    store = Draft()
    store.save()
def shadowed(Alias: Draft): Alias.save()
def untyped(thing): thing.save()
`,
  });
  const { matches } = await query({ root, kind: "callers", text: "Store.save" });
  const callers = (possible) =>
    matches.filter((match) => !!match.possible === possible).map((match) => match.in.split("#")[1]);
  expect(callers(false)).toEqual([
    "Child.save",
    "Service.field",
    "returned",
    "looped",
    "entered",
    "generic",
    "unpacked",
    "queried",
  ]);
  expect(callers(true)).toEqual(["untyped"]);
});

test("a change reaches the tests that use it through fixtures, and no others", async () => {
  const root = project({
    "app.py": "def connect(): pass\ndef freeze(): pass\n",
    "tests/conftest.py": `import pytest
from app import connect
@pytest.fixture(name="db")
def make_db():
    yield connect()
@pytest.fixture
def user(db): pass
`,
    "tests/test_users.py": "def test_a(user): pass\n",
    "tests/test_plain.py": "def test_b(): pass\n",
    "tests/clock/conftest.py": "import pytest, app\n@pytest.fixture(autouse=True)\ndef frozen():\n    app.freeze()\n",
    "tests/clock/test_marked.py": 'import pytest\n@pytest.mark.usefixtures("db")\ndef test_c(): pass\n',
    "tests/clock/test_time.py": "def test_d(): pass\n",
  });
  const testsOf = async (text) => (await query({ root, kind: "impact", text })).reaches.tests.toSorted();
  expect(await testsOf("connect")).toEqual(["tests/clock/test_marked.py", "tests/test_users.py"]);
  expect(await testsOf("freeze")).toEqual(["tests/clock/test_marked.py", "tests/clock/test_time.py"]);
});

test("a test that asks for a URL by its route's name is reached through that route", async () => {
  const root = project({
    ...fixture("django"),
    "tests/test_cover.py": 'def test_a(client):\n    client.post(reverse("api:book-cover", args=[1]))\n',
    "tests/test_constant.py":
      'COVER_URL = "api:book-cover"\ndef test_b(client):\n    client.post(reverse(COVER_URL))\n',
    "tests/test_authors.py": 'def test_c(client):\n    client.get(reverse("api:author-list"))\n',
  });
  const { reaches } = await query({ root, kind: "impact", text: "BookViewSet.cover" });
  expect(reaches.tests.toSorted()).toEqual(["tests/test_constant.py", "tests/test_cover.py"]);
});

test("special methods, dispatch by type, local classes and quoted types", async () => {
  const code = `from functools import singledispatch
from typing import Annotated
class Press:
    rate = 1
    double = rate * 2 # => Press.rate
    def __call__(self): pass
    def __enter__(self): return self
    def __getitem__(self, at): pass
    def __setitem__(self, at, value): pass
    def __add__(self, other): pass
    def __contains__(self, one): pass
    def __len__(self): pass
    def __iter__(self): pass
    def oil(self): pass
    @classmethod
    def size(cls): pass
    @classmethod
    def make(cls):
        cls.size() # => Press.size, Big.size ?
        return cls() # => Press
class Big(Press):
    @classmethod
    def size(cls): pass
class Mill:
    def oil(self): pass
@singledispatch
def label(crop): pass
@label.register
def label_count(crop: int): pass
def use(press: "Press", other: Annotated[Mill, Depends(label)]): # => Press, label
    press() # => Press.__call__
    with press as entered: entered.oil() # => Press.__enter__, Press.oil
    press[1] # => Press.__getitem__, !Press.__setitem__
    press[1] = 2 # => Press.__setitem__, !Press.__getitem__
    press + 1, 1 in press, len(press) # => Press.__add__, Press.__contains__, Press.__len__
    for each in press: pass # => Press.__iter__
    other[1] # => !Press.__getitem__
    label(3) # => label_count ?
    class Rope:
        def oil(self): pass
    Rope().oil() # => use.Rope.oil, !Mill.oil
    Big.make().oil() # => Press.oil, !Mill.oil
    db.query(Mill).filter().one_or_none().oil() # => Mill.oil, !Press.oil
def later():
    def inner(): held.oil() # => Mill.oil, !Press.oil
    held = Mill()
    from b import wipe as clean
    clean() # => wipe
def named(old_mill): old_mill.oil() # => Mill.oil ?, !Press.oil
`;
  expect(await wrongMarks({ "a.py": code, "b.py": "def wipe(): pass" })).toEqual([]);
});
