// What Python's libraries give that code uses to find a module or to spell a path.

import {
  argumentOf,
  type Call,
  type External,
  flatten,
  listOf,
  type Machine,
  nameOf,
  nativeFunction,
  projectPathOf,
  tableOf,
  UNKNOWN,
  type Value,
} from "../../../analysis/index.ts";
import { HTTP_METHODS } from "../../../model/routing-names.ts";
import { appConfigs } from "./django-apps.ts";
import { settingsObject } from "./django-settings.ts";
import { importByName, importDotted } from "./modules.ts";
import { pathText, standardFunction } from "./standard-library.ts";

/** What `pkgutil` lists in the folders that it is given: their modules and packages, and if `deep`, theirs too. */
function listModules(machine: Machine, call: Call, deep: boolean): Value {
  const prefix = nameOf(argumentOf(call, "prefix", 1) ?? "");
  const found = flatten(argumentOf(call, "path", 0)).flatMap((folder): Value[] => {
    const dir = projectPathOf(pathText(folder));
    if (dir === undefined || prefix === undefined) return [UNKNOWN];
    return machine.sources.under(dir).flatMap(({ path }) => {
      const [, name, init] = /^(.+?)(\/__init__)?\.py$/.exec(dir === "" ? path : path.slice(dir.length + 1)) ?? [];
      if (name === undefined || name === "__init__" || (!deep && name.includes("/"))) return [];
      const [dotted, isPackage] = [prefix + name.replaceAll("/", "."), init !== undefined];
      // It is a named tuple.
      return [tableOf(Object.entries({ 0: UNKNOWN, 1: dotted, 2: isPackage, name: dotted, ispkg: isPackage }))];
    });
  });
  return listOf(found);
}

/** The members of libraries that code uses to find a module or to spell a path. */
export function libraryMember(machine: Machine, object: External, key: string): Value {
  const name = object.call ? "" : [object.package, object.name, key].filter(Boolean).join(".");
  const standard = standardFunction(machine, name);
  if (standard) return nativeFunction(standard);
  // Every view of Django inherits this list.
  if (key === "http_method_names") return listOf(HTTP_METHODS.map((method) => method.toLowerCase()));
  switch (name) {
    case "werkzeug.utils.import_string":
    case "django.utils.module_loading.import_string":
    case "pydoc.locate":
      return nativeFunction(({ args, site }) => importDotted(machine, site.file, args[0]));
    case "importlib.import_module":
      return nativeFunction((call) => importByName(machine, call));
    case "pkgutil.iter_modules":
    case "pkgutil.walk_packages":
      return nativeFunction((call) => listModules(machine, call, key === "walk_packages"));
    case "django.apps.apps.get_app_configs":
      return nativeFunction(() => appConfigs(machine));
    case "django.conf.settings":
      return settingsObject(machine);
    case "django.utils.translation.gettext":
    case "django.utils.translation.gettext_lazy":
    case "re.escape":
      return nativeFunction(({ args }) => args[0]);
    // commonground-api-common's settings, which every application of that family starts from.
    case "vng_api_common.conf.api.BASE_REST_FRAMEWORK": {
      const versions = { DEFAULT_VERSIONING_CLASS: "URLPathVersioning", ALLOWED_VERSIONS: listOf(["1"]) };
      return { ...tableOf(Object.entries(versions)), rich: true };
    }
    default:
      return undefined;
  }
}
