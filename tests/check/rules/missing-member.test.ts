import { expect, test } from "bun:test";
import { findingsOf, placesBy } from "../../support/check.ts";

const lacking = placesBy("missing-member");

/** A contract with `@` where a member is added, an implementation on line 2 of it, and a required and a given member. */
test.each([
  [
    "a.ts",
    "interface Store { get(): void; @ }\nclass Disk implements Store { get() {} }\n",
    "put(): void;",
    "put?(): void;",
  ],
  [
    "A.java",
    "interface Store { void get(); @ }\nclass Disk implements Store { public void get() {} }\n",
    "void put();",
    "default void put() {}",
  ],
  [
    "A.cs",
    "abstract class Store { public abstract void Get(); @ }\nclass Disk : Store { public override void Get() {} }\n",
    "public abstract void put();",
    "public virtual void put() {}",
  ],
  [
    "a.php",
    "<?php abstract class Store { abstract function get(); @ }\nclass Disk extends Store { function get() {} }\n",
    "abstract function put();",
    "function put() {}",
  ],
  [
    "a.rs",
    "trait Store { fn get(&self); @ } struct Disk;\nimpl Store for Disk { fn get(&self) {} }\n",
    "fn put(&self);",
    "fn put(&self) {}",
  ],
  [
    "a.go",
    "package a; type Store interface { Get(); @ }\ntype Disk struct{}\nfunc (Disk) Get() {}\nfunc New() Store { return Disk{} }\n",
    "put()",
    undefined,
  ],
])("in %s a new requirement is an error at the class", async (path, text, required, given) => {
  const [files, adding] = [{ [path]: text.replace("@", "") }, (member) => ({ [path]: text.replace("@", member) })];
  const findings = await findingsOf(files, adding(required));
  expect(findings).toMatchObject([{ rule: "missing-member", severity: "error", line: 2, cause: { line: 1 } }]);
  expect(findings[0].message).toMatch(/^`Disk` lacks `.*put.*`, which `Store` now requires/);
  if (given) expect(await lacking(files, adding(given))).toEqual([]);
});

test("an abstract class may leave it to its subclasses, and a base class may give it", async () => {
  const files = {
    "Store.java": "interface Store {}\n",
    "All.java":
      "abstract class Half implements Store {}\nclass Leaf extends Half {}\nclass Base { public void put() {} }\nclass Full extends Base implements Store {}\n",
  };
  expect(await lacking(files, { "Store.java": ["{}", "{ void put(); }"] })).toEqual(["All.java:2"]);
});

test("an implementation that is renamed, or no longer has the same parameters", async () => {
  const files = {
    "Store.java": "interface Store { void put(int a); }\n",
    "Disk.java": "class Disk implements Store {\n  public void put(int a) {}\n}\n",
  };
  expect(await findingsOf(files, { "Disk.java": ["put", "set"] })).toMatchObject([
    { file: "Disk.java", line: 1, cause: { line: 2 } },
  ]);
  expect(await lacking(files, { "Store.java": ["int a", "int a, int b"] })).toEqual(["Disk.java:1"]);
});

test("in Python, only a class that was whole and has no subclass", async () => {
  const files = {
    "a.py": "from abc import ABC, abstractmethod\nclass Store(ABC):\n    pass\n",
    "b.py": "from a import Store\nclass Half(Store): pass\nclass Leaf(Half): pass\n",
  };
  expect(await lacking(files, { "a.py": ["pass", "@abstractmethod\n    def put(self): ..."] })).toEqual(["b.py:3"]);
});

test("in Go, a type that only happens to fit is no error, and one that embeds the interface lacks nothing", async () => {
  const files = {
    "a.go": "package a\ntype Store interface { Get(); Del() }\n",
    "b.go":
      "package a\ntype Odd struct{}\nfunc (Odd) Get() {}\nfunc (Odd) Del() {}\ntype Wrap struct{ Store }\nfunc (Wrap) Get() {}\nvar _ Store = Wrap{}\n",
  };
  expect(await lacking(files, { "a.go": ["Del()", "Del(); Put()"] })).toEqual(["b.go:2?"]);
});
