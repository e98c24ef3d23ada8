// What Go's standard library gives that routes are built from.

import { posix } from "node:path";
import type { Call, External, Machine, Value } from "../../../analysis/index.ts";
import {
  assumed,
  callValue,
  callWith,
  concatenate,
  flatten,
  is,
  listOf,
  methodOfFirst,
  nameOf,
  textOf,
  UNKNOWN,
  usualTruth,
  withDefault,
} from "../../../analysis/index.ts";
import { byName } from "../../../base/by-name.ts";
import { HTTP_METHODS } from "../../../model/routing-names.ts";
import { containerCall } from "./injection.ts";

/** The functions of `strings`, by the evaluator's string methods that do the same. */
const STRING_METHODS = byName({
  ToLower: "lower",
  ToUpper: "upper",
  "Trim TrimSpace": "strip",
  TrimLeft: "lstrip",
  TrimRight: "rstrip",
  TrimPrefix: "removeprefix",
  TrimSuffix: "removesuffix",
  HasPrefix: "startswith",
  HasSuffix: "endswith",
  ReplaceAll: "replaceAll",
  Split: "split",
});

function joinedPath(parts: Value[]): string {
  const joined = concatenate(
    parts.filter((part) => part !== ""),
    "/",
  );
  return joined === "" ? "" : posix.normalize(joined).replace(/(?<=.)\/$/, "");
}

const FUNCTIONS = byName<(args: Value[]) => Value>({
  "fmt.Sprintf": ([format, ...values]) =>
    concatenate([textOf(format).replace(/%[+#]?[a-z%]/g, (verb) => (verb === "%%" ? "%" : textOf(values.shift())))]),
  "path.Join path/filepath.Join": joinedPath,
  "strings.Join": ([items, separator]) => (is("list", items) ? concatenate(items.items, textOf(separator)) : UNKNOWN),
  "strconv.Itoa": ([number]) => textOf(number),
  "os.Getenv": ([name]) => ({ kind: "unknown", env: nameOf(name) ?? "" }),
  "os.LookupEnv": ([name]) => {
    const env = nameOf(name) ?? "";
    return listOf([{ kind: "unknown", env }, usualTruth(false, assumed("", env))]);
  },
  "cmp.Or": ([first, second]) => (is("unknown", first) && first.env ? withDefault(first.env, second) : UNKNOWN),
  "slices.Concat": (lists) => listOf(lists.flatMap(flatten)),
});

/** `http.MethodGet`, `fiber.MethodGet` and `echo.GET`, and the fields that a literal of a package's struct was given. */
export function libraryMember(_: Machine, object: External, key: string): Value {
  if (object.call?.keywords.has(key)) return object.call.keywords.get(key);
  const name = object.parent ? "" : /^(?:Method([A-Z][a-z]+)|([A-Z]+))$/.exec(key)?.findLast(Boolean)?.toUpperCase();
  return [...HTTP_METHODS, "CONNECT", "TRACE"].find((method) => method === name);
}

/** The result of a call into the standard library. */
export function libraryCall(machine: Machine, callee: External, call: Call): Value {
  const [first] = call.args;
  if (/^go\.uber\.org\/(?:fx|dig)$/.test(callee.package)) containerCall(machine, callee, call);
  const method = callee.package === "strings" ? STRING_METHODS.get(callee.name) : undefined;
  if (method && typeof first === "string") return methodOfFirst(method)(machine, call);
  // A conversion such as `http.HandlerFunc(f)`.
  if (/^Handler(?:Func)?$/.test(callee.name) && is("function", first) && !callee.parent?.parent) return first;
  if (callee.name === "Do" && is("function", first)) return callValue(machine, first, callWith(call)) ?? UNKNOWN;
  return FUNCTIONS.get(`${callee.package}.${callee.name}`)?.(call.args);
}
