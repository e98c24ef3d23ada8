// `django.conf.settings`, which stands for the names of the project's settings modules.

import type { Machine, Native, Value } from "../../../analysis/index.ts";
import {
  assumed,
  inherited,
  is,
  isSettled,
  lineageOf,
  optionsOf,
  runModule,
  UNKNOWN,
  valueIn,
} from "../../../analysis/index.ts";
import type { Site } from "../../../model/project-map.ts";
import { tests } from "../tests.ts";

/** A setting's value, and where it is given. */
export interface Setting {
  value: Value;
  site: Site;
}

const SETTINGS_MODULE = /(?:^|\/)(?:\w*settings\w*(?:\/\w+){0,2}|conf(?:ig)?(?:\/\w+){1,2})\.py$/;
const FOR_TESTS = /(?:^|[/_])(?:test\w*|ci)(?:_settings)?\.py$/;
const SHARED = /(?:^|\/)(?:settings|base|common|defaults?|__init__)\.py$/;

/** A setting in each module that gives it, at its top or in a class of settings. Those that others build on come first. */
function settingsNamed(machine: Machine, name: string): Setting[] {
  const files = machine.sources
    .matching(SETTINGS_MODULE)
    .filter(({ path }) => !tests.isTestCode(path) && !FOR_TESTS.test(path));
  const ordered = files.toSorted((a, b) => Number(SHARED.test(b.path)) - Number(SHARED.test(a.path)));
  return ordered.flatMap(({ path: file, outline: { symbols = [], types = [] } }): Setting[] => {
    const line = symbols.find(([each]) => each === name)?.[2];
    if (line !== undefined) return [{ value: valueIn(runModule(machine, file).scope, name), site: { file, line } }];
    const classes = /settings/.test(file) ? types.map(([each]) => valueIn(runModule(machine, file).scope, each)) : [];
    return classes
      .filter((each) => is("class", each))
      .flatMap((each) => {
        const found = inherited(machine, lineageOf(each), each, name);
        return found ? [{ ...found, site: { file, line: each.code.line } }] : [];
      });
  });
}

/** A setting, as the first module that has it gives it. */
export function djangoSetting(machine: Machine, name: string): Setting | undefined {
  return settingsNamed(machine, name)[0];
}

/** Every module that some settings name as the root of the URLs. */
export function urlconfSettings(machine: Machine): Setting[] {
  const all = ["ROOT_URLCONF", "PUBLIC_SCHEMA_URLCONF"].flatMap((name) => settingsNamed(machine, name));
  const options = all.flatMap(({ value, site }) => optionsOf(value).map((option) => ({ value: option, site })));
  return [...new Map(options.map((each) => [each.value, each])).values()];
}

/** The object. A deployment may use other settings, so a string is an assumption, and a flag decides no condition. */
export function settingsObject(machine: Machine): Native {
  const get = (name: string): Value => {
    const setting = /^[A-Z]/.test(name) ? djangoSetting(machine, name) : undefined;
    if (!setting || typeof setting.value === "boolean") return UNKNOWN;
    if (setting.value === undefined) return { kind: "unknown", env: name };
    return isSettled(setting.value) ? assumed(setting.value, name) : setting.value;
  };
  return { kind: "native", get };
}
