// What runs before a JAX-RS resource: Quarkus's permissions, request filters, and Dropwizard's `@Auth`.
import {
  anyMatches,
  baseNames,
  callsOf,
  decoratorsOf,
  guardAt,
  isConditional,
  matchesGlob,
  settled,
} from "../../../analysis/frameworks/guards.ts";
import { memoized } from "../../../base/memoized.ts";
import type { Chain, Codebase, Endpoint, Guard } from "../../../model/access.ts";
import { allOf, nameOf, OPAQUE, spell } from "../../../model/flow.ts";
import { moduleOf } from "../frameworks/settings.ts";
import { chainGuard, filterChainsOf } from "./filter-chains.ts";
import { classesUsing, isMarked, scopeOf, withoutOverridden } from "./modules.ts";

const PERMISSION = /^quarkus\.http\.auth\.permission\.([^.]+)\.(paths|policy|methods)\s*=\s*(.*?)\s*$/;

/** Quarkus takes the permission whose path is longest. */
function permissionOf(file: string, text: string, { path, method }: Endpoint): Guard[] {
  const rows = text.split("\n").flatMap((each, at) => {
    const [, name, key, value] = PERMISSION.exec(each) ?? [];
    return value ? { name, key, values: value.split(/\s*,\s*/), line: at + 1 } : [];
  });
  const matching = [...Map.groupBy(rows, ({ name }) => name).values()].flatMap((own) => {
    const [paths, policy, methods] = ["paths", "policy", "methods"].map((key) => own.find((row) => row.key === key));
    const fitting =
      paths?.values.filter((each) => anyMatches([each.replace(/\/?\*$/, "/**")], (glob) => matchesGlob(glob, path))) ??
      [];
    return policy && (methods?.values.includes(method) ?? true)
      ? fitting.map(({ length }) => ({ length, policy }))
      : [];
  });
  return matching
    .sort((a, b) => b.length - a.length)
    .slice(0, 1)
    .map(({ policy: { values, line } }) => ({
      name: "quarkus.http.auth.permission",
      arguments: values,
      file,
      line,
      ...settled(values[0] === "permit" ? "public" : "protected", "has a rule for this path"),
    }));
}

/** The chain of a route. */
export function jaxRs(codebase: Codebase): Chain {
  const inScope = scopeOf(codebase);
  const chains = filterChainsOf(codebase);
  const filters = classesUsing(codebase, "ContainerRequestFilter").filter((each) =>
    baseNames([each]).includes("ContainerRequestFilter"),
  );
  const features = codebase.filesUsing("DynamicFeature");
  const isRegistered = memoized((name: string) =>
    callsOf(codebase, "register", "registerClasses", "registerInstances").some(
      (call) =>
        !features.includes(call.file) &&
        !isConditional(call) &&
        !/client/i.test(spell(call.flow.callee)) &&
        call.flow.args.some((each) => allOf("name", each).some((used) => used.name === name)),
    ),
  );
  const isDropwizard = codebase.filesUsing("AuthDynamicFeature").length > 0;
  const settings = codebase.paths.filter(
    (path) => /\/(?:application\.properties|web\.xml)$/.test(path) && !path.includes("src/test/"),
  );
  const read = memoized(codebase.read);
  return (endpoint, guards) => {
    const { file, handler, classes } = endpoint;
    const marks = decoratorsOf(handler, ...classes);
    const configured = settings
      .filter((path) => moduleOf(path) === moduleOf(file))
      .flatMap((path): Guard[] => {
        const isUnread =
          /<security-constraint|^quarkus\.security\.(?:jaxrs\.de(?:ny|fault)\S*\s*=\s*(?!false))/m.test(read(path)) &&
          !isMarked(handler, /^PermitAll$/);
        return isUnread
          ? [{ name: "security settings", file: path, line: 1, ...settled("unknown", "have rules that are not read") }]
          : permissionOf(path, read(path), endpoint);
      });
    const filtering = inScope(file, filters).flatMap((filter): Guard[] => {
      const bindings = decoratorsOf(filter).filter((use) =>
        codebase
          .resolve(use)
          .some(({ file, flow }) => flow.kind === "class" && isMarked({ file, flow }, /^NameBinding$/)),
      );
      const bound = marks.find(({ flow }) => bindings.some((each) => nameOf(each.flow) === nameOf(flow)));
      if (bindings.length > 0) return bound ? [guardAt(bound, { code: filter })] : [];
      // A feature may register it for only some resources.
      const conditions =
        isMarked(filter, /^Provider$/) || isRegistered(filter.flow.name) ? [] : [{ file: filter.file, flow: OPAQUE }];
      return [{ name: filter.flow.name, file: filter.file, line: filter.flow.line, code: filter, conditions }];
    });
    const principals = (handler?.flow.parameters ?? []).flatMap(({ decorators = [], type }) =>
      nameOf(type) === "Optional" ? [] : decorators,
    );
    const demanding = [...principals.map((flow) => ({ file: handler?.file ?? file, flow })), ...marks].filter(
      ({ flow }) => nameOf(flow) === "Auth" || (isDropwizard && nameOf(flow) === "PermitAll"),
    );
    return [
      ...[chainGuard(codebase, inScope(file, chains), endpoint) ?? []].flat(),
      ...configured,
      ...filtering,
      ...withoutOverridden(endpoint, guards),
      ...demanding.slice(0, 1).map((use) => guardAt(use, settled("protected", "makes Dropwizard demand credentials"))),
    ];
  };
}
