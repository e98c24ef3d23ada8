// What Django's settings say of routes: their middleware, permission classes and versions.
import type { Machine, Value } from "../../../../analysis/index.ts";
import { classRef, codeRef, externalBases, flatten, is, memberOf, nameOf } from "../../../../analysis/index.ts";
import type { CodeRef, Site } from "../../../../model/project-map.ts";
import { djangoSetting } from "../../semantics/django-settings.ts";
import { importDotted } from "../../semantics/modules.ts";

/** The code behind each dotted name in a list. */
export function refsInSetting(machine: Machine, list: Value, site: Site): CodeRef[] {
  return flatten(list).flatMap((dotted) => {
    const value = importDotted(machine, site.file, dotted);
    const name = nameOf(dotted)?.split(".").at(-1);
    if (is("class", value)) return [classRef(value)];
    return (is("function", value) ? codeRef({ value, site }) : name ? { name, ...site } : undefined) ?? [];
  });
}

/** The project's own middleware, and that of packages which demands a login. The rest is the same on every site. */
export function middlewareOf(machine: Machine): CodeRef[] {
  const { value, site } = djangoSetting(machine, "MIDDLEWARE") ?? {};
  return site
    ? refsInSetting(machine, value, site).filter(({ name, defined }) => defined || /Required/.test(name))
    : [];
}

function versionsByPath(machine: Machine, scheme: Value, site: Site): boolean {
  const own = importDotted(machine, site.file, scheme);
  const names = is("class", own) ? externalBases(own).map(({ name }) => name) : [nameOf(scheme)];
  return names.some((name) => name?.endsWith("URLPathVersioning"));
}

/** With REST framework's `URLPathVersioning`, the version's parameter takes only the versions that are allowed. */
export function withVersions(machine: Machine, path: string): string[] {
  const { value, site } = (path.includes("<") && djangoSetting(machine, "REST_FRAMEWORK")) || {};
  const option = (name: string): Value => memberOf(machine, value, name);
  const versions = flatten(option("ALLOWED_VERSIONS")).map(nameOf);
  const name = nameOf(option("VERSION_PARAM")) ?? "version";
  const parameter = path.match(/<[\w:]+>/g)?.find((each) => each.split(/[<:>]/).at(-2) === name);
  const isListed = versions.length > 0 && !versions.includes(undefined);
  if (!site || !parameter || !isListed || !versionsByPath(machine, option("DEFAULT_VERSIONING_CLASS"), site))
    return [path];
  return versions.map((version) => path.replace(parameter, () => version ?? ""));
}
