// `django.apps.apps.get_app_configs()`, over which a project may loop to gather its URLs.
import type { ClassValue, Machine, Value } from "../../../analysis/index.ts";
import {
  callWith,
  entriesOf,
  externalBases,
  flatten,
  importModule,
  instantiate,
  is,
  listOf,
  nameOf,
  tableOf,
  UNKNOWN,
} from "../../../analysis/index.ts";
import { djangoSetting } from "./django-settings.ts";
import { importDotted } from "./modules.ts";

/** The `AppConfig` that the apps.py of an application declares. */
function configIn(machine: Machine, file: string, name: string): ClassValue | undefined {
  const module = importModule(machine, file, `${name}.apps`);
  const values = is("module", module) ? entriesOf(machine, module).entries.map(([, value]) => value) : [];
  const classes = values.filter((value) => is("class", value));
  return classes.findLast((each) => externalBases(each).some((base) => base.name === "AppConfig"));
}

/** The configuration of each of the project's own installed applications. Those of packages are one unknown. */
export function appConfigs(machine: Machine): Value {
  const { value, site } = djangoSetting(machine, "INSTALLED_APPS") ?? {};
  if (!site) return UNKNOWN;
  const configs = [...new Set(flatten(value))].map((entry): Value => {
    const name = nameOf(entry);
    const target = importDotted(machine, site.file, entry);
    const config = is("module", target) && name ? configIn(machine, site.file, name) : target;
    if (is("class", config)) return instantiate(machine, config, callWith({ site }));
    return is("module", target) ? tableOf(Object.entries({ name, label: name?.split(".").at(-1) })) : UNKNOWN;
  });
  return listOf([...new Set(configs)]);
}
