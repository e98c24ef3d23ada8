// What Python's libraries give that code uses to find a module or to spell a path.

import type { Call, External, Machine, Value } from "../../../analysis/index.ts";
import {
  argumentOf,
  builtIns,
  flatten,
  listOf,
  nameOf,
  projectPathOf,
  tableOf,
  UNKNOWN,
} from "../../../analysis/index.ts";
import { HTTP_METHODS } from "../../../model/routing-names.ts";
import { appConfigs } from "./django-apps.ts";
import { settingsObject } from "./django-settings.ts";
import { importByName, importDotted } from "./modules.ts";
import { pathText, STANDARD_FUNCTIONS } from "./standard-library.ts";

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

const functionNamed = builtIns({
  ...STANDARD_FUNCTIONS,
  "werkzeug.utils.import_string django.utils.module_loading.import_string pydoc.locate": (machine, { args, site }) =>
    importDotted(machine, site.file, args[0]),
  "importlib.import_module": importByName,
  "pkgutil.iter_modules": (machine, call) => listModules(machine, call, false),
  "pkgutil.walk_packages": (machine, call) => listModules(machine, call, true),
  "django.apps.apps.get_app_configs": appConfigs,
  "django.utils.translation.gettext django.utils.translation.gettext_lazy re.escape": (_, { args }) => args[0],
});

/** The members of libraries that code uses to find a module or to spell a path. */
export function libraryMember(machine: Machine, object: External, key: string): Value {
  const name = object.call ? "" : [object.package, object.name, key].filter(Boolean).join(".");
  // Every view of Django inherits this list.
  if (key === "http_method_names") return listOf(HTTP_METHODS.map((method) => method.toLowerCase()));
  if (name === "django.conf.settings") return settingsObject(machine);
  // commonground-api-common's settings, which every application of that family starts from.
  if (name === "vng_api_common.conf.api.BASE_REST_FRAMEWORK") {
    const versions = { DEFAULT_VERSIONING_CLASS: "URLPathVersioning", ALLOWED_VERSIONS: listOf(["1"]) };
    return { ...tableOf(Object.entries(versions)), rich: true };
  }
  return functionNamed(machine, name.replace(/^posixpath\./, "os.path."));
}
