// Takes out of a reduced program every literal that stands under a secret's name, wherever in the syntax that is.
import type { Argument, ClassCode, Entry, Expr, Stmt } from "../../model/program.ts";
import { unlessSecret } from "./secret-values.ts";
import { isSecretName } from "./stored-values.ts";

/** The name that an expression reads or is called by: `password` for `user.password` and `settings.get("password")`. */
function nameIn(expr: Argument | undefined): string {
  if (!Array.isArray(expr)) return "";
  if (expr[0] === "id" || expr[0] === "env") return expr[1];
  if (expr[0] === "get") return typeof expr[2] === "string" ? `${nameIn(expr[1])}.${expr[2]}` : nameIn(expr[1]);
  if (expr[0] === "op") return nameIn(expr[2]);
  return expr[0] === "call" ? `${nameIn(expr[1])}.${typeof expr[2][0] === "string" ? expr[2][0] : ""}` : "";
}

/** `["password", "…"]` and `set("password", "…")`: a key, and then its value. */
function cleanPair(items: Argument[]): void {
  const [key, value] = items;
  if (typeof key === "string" && !key.startsWith("/") && value !== undefined && isPlain(value))
    items[1] = unlessSecret(key, value);
}

function isPlain(argument: Argument): argument is Expr {
  return !Array.isArray(argument) || (argument[0] !== "spread" && argument[0] !== "keyword");
}

function cleanArguments(items: Argument[]): void {
  for (const item of items) {
    if (isPlain(item)) clean(item);
    else if (item[0] === "spread") clean(item[1]);
    else item[2] = cleanUnder(item[1], item[2]);
  }
}

function cleanEntries(entries: Entry[]): void {
  // In `{ name: "API_TOKEN", value: "…" }`, one field names another.
  const label = entries.find(
    ([key, value]) => /^(?:name|key|env|provide)$/.test(String(key)) && typeof value === "string",
  )?.[1];
  for (const entry of entries) {
    clean(entry[0]);
    if (entry.length === 1) continue;
    const key = typeof entry[0] === "string" ? entry[0] : nameIn(entry[0]);
    entry[1] = cleanUnder(label && /^(?:value|useValue|default)$/.test(key) ? String(label) : key, entry[1]);
  }
}

function cleanClass({ name, bases, decorators, members }: ClassCode): void {
  cleanArguments([...bases, ...decorators]);
  // A class such as `Secrets` holds them, while `ApiToken` describes one.
  const holder = /(?:secret|password|credential|key)s$/i.test(name) ? name : "";
  for (const member of members) {
    cleanArguments(member.decorators ?? []);
    if (member.value === undefined) continue;
    member.value = cleanUnder(member.name, member.value);
    if (!member.name.startsWith("__")) member.value = unlessSecret(holder, member.value);
  }
}

function cleanCall(call: Extract<Expr, ["call", ...unknown[]]>): void {
  const [, callee, args] = call;
  clean(callee);
  cleanArguments(args);
  const name = nameIn(callee);
  const method = name.slice(name.lastIndexOf(".") + 1);
  if (/^(?:set|put|append|add|get|provide|header|setHeader|setItem|setdefault|setattr)$/.test(method)) cleanPair(args);
  // `setPassword("…")`, `new ApiKey("…")` and `secrets.push("…")`.
  const fills = /^(?:push|unshift|append|add|set|includes|equals)$/.test(method);
  const takes = fills ? name : /(?:secret|password|key|token|credential)s?$/i.test(method) ? method : "";
  if (isSecretName(takes)) call[2] = args.map((arg) => (isPlain(arg) ? unlessSecret(takes, arg) : arg));
}

function clean(expr: Expr): void {
  if (!Array.isArray(expr)) return;
  switch (expr[0]) {
    case "get":
      clean(expr[1]);
      clean(expr[2]);
      break;
    case "call":
      cleanCall(expr);
      break;
    case "op":
      // Each side of a comparison or a fallback is under the other's name.
      if (expr[1] === "&&" || expr[1] === "+") cleanArguments([expr[2], expr[3]]);
      else [expr[2], expr[3]] = [cleanBeside(expr[3], expr[2]), cleanBeside(expr[2], expr[3])];
      break;
    case "not":
      clean(expr[1]);
      break;
    case "cond":
      clean(expr[1]);
      [expr[2], expr[3]] = [cleanBeside(expr[3], expr[2]), cleanBeside(expr[2], expr[3])];
      break;
    case "list":
      if (expr[1].length === 2) cleanPair(expr[1]);
      cleanArguments(expr[1]);
      break;
    case "text":
      cleanArguments(expr[1]);
      break;
    case "object":
      cleanEntries(expr[1]);
      break;
    case "fn":
      removeSecrets(expr[1].body ?? []);
      break;
    case "class":
      cleanClass(expr[1]);
      break;
    case "assign":
      clean(expr[1]);
      expr[2] = cleanUnder(nameIn(expr[1]), expr[2]);
      break;
  }
}

function cleanUnder(name: string, value: Expr): Expr {
  clean(value);
  return unlessSecret(name, value);
}

function cleanBeside(other: Expr, value: Expr): Expr {
  return cleanUnder(typeof value === "string" || typeof value === "number" ? nameIn(other) : "", value);
}

/** Destructuring and `switch` go through temporaries, which hold the literals that the later names get. */
function cleanSource(name: string, value: Expr, temporaries: ReadonlyMap<string, ["let", string, Expr]>): void {
  if (!Array.isArray(value)) return;
  if (value[0] === "op") cleanSource(name, value[2], temporaries);
  if (value[0] !== "get" && value[0] !== "call") return;
  const held = temporaries.get(nameIn(value).split(".")[0] ?? "");
  if (!held) return;
  const [whole, index] = [held[2], value[2]];
  const items = Array.isArray(whole) && whole[0] === "list" ? whole[1] : [];
  const item = typeof index === "number" && items.every(isPlain) ? items[index] : undefined;
  if (item !== undefined) items[Number(index)] = unlessSecret(name, item);
  else held[2] = unlessSecret(name, whole);
  cleanSource(name, whole, new Map([...temporaries].filter(([, each]) => each !== held)));
}

/** Changes the statements in place. */
export function removeSecrets(program: readonly Stmt[]): void {
  const temporaries = new Map<string, ["let", string, Expr]>();
  for (const statement of program) {
    switch (statement[0]) {
      case "let":
        statement[2] = cleanUnder(statement[1], statement[2]);
        if (statement[1].startsWith("%")) temporaries.set(statement[1], statement);
        else if (temporaries.size > 0 && isSecretName(statement[1]))
          cleanSource(statement[1], statement[2], temporaries);
        break;
      case "lazy":
        statement[2] = cleanUnder(statement[1], statement[2]);
        break;
      case "do":
      case "return":
        clean(statement[1]);
        break;
      case "for": {
        const names = statement[3].flatMap((each) =>
          each[0] === "let" && nameIn(each[2]).startsWith("%") ? each[1] : [],
        );
        statement[2] = cleanUnder([statement[1], ...names].find(isSecretName) ?? "", statement[2]);
        removeSecrets(statement[3]);
        break;
      }
      case "if":
        clean(statement[1]);
        removeSecrets(statement[2]);
        removeSecrets(statement[3]);
        break;
    }
  }
}
