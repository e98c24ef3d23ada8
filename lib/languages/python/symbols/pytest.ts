import type { Declaration } from "../../../analysis/tree-sitter/declarations.ts";
import { childrenOf, lineOf, type Node, partOf } from "../../../analysis/tree-sitter/nodes.ts";
import type { Implied } from "../../../analysis/tree-sitter/symbols/references.ts";
import type * as term from "../../../analysis/tree-sitter/symbols/terms.ts";
import { baseOf } from "../../../base/files/paths.ts";
import type { Binding, Term } from "../../../model/symbols.ts";
import { argumentAt, decoratorsOf, givenTo, lastNameOf, parameterName, textIn } from "../nodes.ts";
import { tests } from "../tests.ts";

const BUILT_IN = /^(?:self|cls|request|monkeypatch|tmp_path\w*|tmpdir\w*|cap(?:sys|log|fd)|pytestconfig|recwarn|\W.*)$/;

function fixtureDecorator(declaration: Declaration): Node | undefined {
  return decoratorsOf(declaration).find((each) => lastNameOf(each) === "fixture");
}

/** The parameters of a test or a fixture that name fixtures. */
export function fixturesOf(declaration: Declaration, { file }: term.Terms): Node[] {
  if (!(declaration.name.text.startsWith("test") && tests.hasTestName(file.path)) && !fixtureDecorator(declaration))
    return [];
  const given = decoratorsOf(declaration)
    .filter((each) => lastNameOf(each) === "parametrize" && !argumentAt(each, "indirect"))
    .flatMap((each): string[] => givenTo(each)[0]?.text.match(/\w+/g) ?? []);
  return childrenOf(partOf(declaration.node, "parameters"), "identifier", "typed_parameter").filter(
    (each) => !BUILT_IN.test(parameterName(each)) && !given.includes(parameterName(each)),
  );
}

/** The fixture that a function means by a name: its class's, or else its module's. */
export function fixtureNamed(name: string, user: Declaration, { outline }: term.Terms): Term {
  const holder = outline.all[user.parent ?? -1];
  const own = holder && outline.memberNamed(holder, name);
  return own && own !== user ? ["symbol", own.index] : name;
}

/** The fixtures that a function uses. One that pytest runs unasked counts as its file's own code, on which all tests depend. */
export function fixtureUses(declaration: Declaration, terms: term.Terms): Implied[] {
  const uses = fixturesOf(declaration, terms).map(
    (at): Implied => ({ term: fixtureNamed(parameterName(at), declaration, terms), use: "reference", at }),
  );
  const decorator = fixtureDecorator(declaration);
  const runsUnasked = decorator
    ? argumentAt(decorator, "autouse")?.type === "true"
    : declaration.name.text.startsWith("pytest_") && tests.hasTestName(terms.file.path);
  return runsUnasked ? [...uses, { term: ["symbol", declaration.index], use: "reference", isTopLevel: true }] : uses;
}

/** The fixtures that a call names in strings. */
export function fixturesNamedBy(call: Node, name: string): Implied[] {
  const names = /^(?:usefixtures|getfixturevalue|lazy_fixture)$/.test(name) ? givenTo(call).map(textIn) : [];
  return names.filter(Boolean).map((each) => ({ term: each, use: "reference" }));
}

/** The names that fixtures are given in place of their functions'. */
export function fixtureAliases({ outline }: term.Terms): Binding[] {
  return outline.all.flatMap((each) => {
    const name = textIn(argumentAt(fixtureDecorator(each), "name"));
    return name && name !== each.name.text ? { name, line: lineOf(each.node), term: each.name.text } : [];
  });
}

/** The conftest.py files that a test file may have above it, nearest first. */
export function conftestsAbove(path: string): Term[] {
  if (!tests.hasTestName(path)) return [];
  const all = path.split("/").map((_, depth): Term => ["import", `${".".repeat(depth + 1)}conftest`]);
  return baseOf(path) === "conftest.py" ? all.slice(1) : all;
}
