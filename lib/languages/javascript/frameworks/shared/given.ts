// Takes code out of options objects, with the names and places under which it is written.

import { type Call, codeRefs, type Given, is, itemsGiven, optionGiven } from "../../../../analysis/index.ts";
import type { CodeRef } from "../../../../model/project-map.ts";

/** One argument of a call. */
export function argumentGiven({ args, written, site }: Call, position: number): Given {
  return { value: args.at(position), written: written?.at(position), site };
}

/** An object where it is written, if it knows that itself. */
export function placed(given: Given): Given {
  const place = is("table", given.value) ? given.value.placed : undefined;
  return place ? { value: given.value, written: place.written?.[0], site: place.site } : given;
}

/** The first of these fields that an object has. One that it is not known to have is missing. */
export function fieldGiven(object: Given, ...keys: string[]): Given {
  const whole = placed(object);
  const key = keys.find((each) => is("table", whole.value) && whole.value.fields.get(each) !== undefined);
  return key === undefined ? { value: undefined, site: whole.site } : optionGiven(whole, key);
}

/** The code in each of these fields, which hold a function or a list of them. */
export function codeIn(object: Given, ...keys: string[]): CodeRef[] {
  return keys.flatMap((key) => codeRefs(itemsGiven(fieldGiven(object, key))));
}
