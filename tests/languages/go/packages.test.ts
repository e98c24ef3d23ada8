import { expect, test } from "bun:test";
import { mapOf, routesOf } from "../../support/link.ts";
import { asking } from "../../support/symbols.ts";

test("files that each declare a name do not import each other", async () => {
  const { imports } = await mapOf({
    "go.mod": "module kiln",
    "heat_linux.go": "package kiln\nconst limit = 1\nfunc init() { heat() }\nfunc heat() {}",
    "heat_windows.go": "package kiln\nconst limit = 2\nfunc init() {}\nfunc heat() {}",
    "kiln.go": "package kiln\nfunc init() { heat() }",
  });
  expect(imports.filter(({ targets }) => targets.length > 0)).toMatchObject([
    { file: "kiln.go", targets: ["heat_linux.go", "heat_windows.go"] },
  ]);
});

test("QUERY is a method", async () => {
  const main =
    'package main\nimport "github.com/go-chi/chi/v5"\nfunc main() { r := chi.NewRouter(); r.Query("/a", find) }';
  expect(await routesOf({ "go.mod": "module kiln", "main.go": main })).toEqual(["QUERY /a"]);
});

test("a pattern that ends in a slash answers the paths under it", async () => {
  const main =
    'package main\nimport "net/http"\nfunc main() { http.HandleFunc("/files/", a); http.HandleFunc("/top/{$}", b) }';
  const ask = await asking({ "go.mod": "module kiln", "main.go": main });
  const urls = async (text) => (await ask("route", text)).matches.map(({ url }) => url);
  expect(await Promise.all(["/files/a/b", "/files/", "/top/", "/top/a"].map(urls))).toEqual([
    ["/files/"],
    ["/files/"],
    ["/top/"],
    [],
  ]);
});

test("a file depends on the names that its code mentions, not on those in text, fields or other packages", async () => {
  const others = ["Client", "Note", "Size", "Used", "Spread"];
  const { imports } = await mapOf({
    "go.mod": "module kiln",
    "a.go": `package kiln
import "net/http"
type a struct { Size int; c *http.Client } // Note
func f(x any) { _ = '"'; g("Note \\" Note", \`Note\`, x.(Used), Spread...); h(). /* . */
  Fire() }`,
    "fire.go": "package kiln\nfunc (k K) Fire() {}",
    ...Object.fromEntries(others.map((name) => [`${name}.go`, `package kiln\ntype ${name} int`])),
  });
  expect(imports.find(({ file }) => file === "a.go").targets).toEqual(["Spread.go", "Used.go", "fire.go"]);
});
