// pytest's fixtures, which a test uses by naming them as parameters, and finds in the conftest.py files above it.
import { baseOf } from "../../../base/files/paths.ts";
import type { Term } from "../../../model/symbols.ts";
import { hasTestName } from "../../list.ts";
import {
  argumentAt,
  argumentsOf,
  type Defined,
  decoratorName,
  lastNameOf,
  type Parameter,
  parametersOf,
  stringOf,
} from "../nodes.ts";
import type { PyNode, PySource } from "../syntax.ts";

const BUILT_IN = /^(?:self|cls|request|monkeypatch|tmp_path\w*|tmpdir\w*|cap(?:sys|log|fd)|pytestconfig|recwarn|\*.*)$/;

function fixtureDecorator(source: PySource, { decorators }: Defined): PyNode | undefined {
  return decorators.find((each) => decoratorName(source, each) === "fixture");
}

/** The parameters of a test or a fixture that name fixtures. */
export function fixtureParameters(source: PySource, path: string, defined: Defined): Parameter[] {
  if (!fixtureDecorator(source, defined) && !(defined.name.startsWith("test") && hasTestName(path))) return [];
  const given = defined.decorators
    .filter((each) => decoratorName(source, each) === "parametrize" && !argumentAt(source, each, "indirect"))
    .flatMap((each): string[] => source.textOf(argumentsOf(each)[0]).match(/\w+/g) ?? []);
  return parametersOf(source, defined.definition).filter(
    ({ name, fallback }) => !fallback && !BUILT_IN.test(name) && !given.includes(name),
  );
}

/** The fixtures that a call names in strings. */
export function fixturesNamedBy(source: PySource, call: PyNode): string[] {
  const names = /^(?:usefixtures|getfixturevalue|lazy_fixture)$/.test(lastNameOf(source, call.children[0]));
  return names ? argumentsOf(call).flatMap((each) => stringOf(source, each) ?? []) : [];
}

/** The name that a fixture is given in place of its function's. */
export function fixtureAlias(source: PySource, defined: Defined): string | undefined {
  const decorator = fixtureDecorator(source, defined);
  return decorator && stringOf(source, argumentAt(source, decorator, "name"));
}

/** Whether pytest runs a function for every test in its file's reach: an `autouse` fixture, or a hook. */
export function runsUnasked(source: PySource, path: string, defined: Defined): boolean {
  const decorator = fixtureDecorator(source, defined);
  if (decorator) return argumentAt(source, decorator, "autouse")?.type === "true";
  return hasTestName(path) && defined.name.startsWith("pytest_");
}

/** The conftest.py files that a test file may have above it, nearest first. */
export function conftestsAbove(path: string): Term[] {
  if (!hasTestName(path)) return [];
  const all = path.split("/").map((_, depth): Term => ["import", `${".".repeat(depth + 1)}conftest`]);
  return baseOf(path) === "conftest.py" ? all.slice(1) : all;
}
