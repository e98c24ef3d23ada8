// An application's .properties and YAML files.

import { parseAllDocuments } from "yaml";
import { tableOf } from "../../analysis/manifests/data-shapes.ts";
import { namesSecret } from "../../base/mask.ts";
import { compact, type Facts, gapFacts } from "../../model/facts.ts";
import type { Stmt } from "../../model/program.ts";
import { placeholderVariables, settingKey } from "./placeholders.ts";

type Setting = [key: string, value: string];

// Maven fills in `@name@` before anything reads the file.
const FILLED_BY_MAVEN = /@[\w.-]+@/;
const AT_START_OF_VALUE = new RegExp(`(?<=: +)${FILLED_BY_MAVEN.source}`, "g");

function flattened(value: unknown, key = ""): Setting[] {
  if (typeof value !== "object" || value === null) return [[key, String(value ?? "")]];
  return Object.entries(tableOf(value)).flatMap(([name, inner]) => flattened(inner, key ? `${key}.${name}` : name));
}

/** The settings of each document. */
function propertiesIn(text: string): Setting[][] {
  return text.split(/^[#!]---\s*$/m).map((document) => {
    const lines = document.replace(/\\\n\s*/g, "").matchAll(/^[ \t]*([^\s#!=:]+)[ \t]*[=: \t][ \t]*(.*)/gm);
    return [...lines].map(([, key = "", value = ""]) => [key, value.trim()]);
  });
}

/** Binds each key to its value. A document that holds for one profile has its keys under `%profile.`, as Quarkus has. */
function bindings(document: Setting[]): Stmt[] {
  const profile = document.find(([key]) => /^spring\.(?:profiles|config\.activate\.on-?profile)$/i.test(key))?.[1];
  return document.map(([key, value]) => [
    "let",
    settingKey(profile ? `%${profile}.${key}` : key),
    FILLED_BY_MAVEN.test(value) || value.includes('"') || (namesSecret(key) && !value.startsWith("/")) ? null : value,
  ]);
}

/** The facts of a settings file: the variables that it names, and a program that binds its settings. */
export function settingsFacts(text: string, path: string): Facts {
  const env = text.split("\n").flatMap((line, at) => (/^\s*[#!]/.test(line) ? [] : placeholderVariables(line, at + 1)));
  if (path.endsWith(".properties"))
    return { outline: compact({ env }), wiring: {}, program: propertiesIn(text).flatMap(bindings) };
  // No value in YAML may start with `@`, as one that Maven fills in does.
  const documents = parseAllDocuments(text.replace(AT_START_OF_VALUE, "_$&"), {
    uniqueKeys: false,
    schema: "failsafe",
  });
  const [error] = documents.flatMap(({ errors }) => errors);
  if (error) return gapFacts("not parsed: it is not valid YAML", error.linePos?.[0].line);
  const program = documents.flatMap((document) => bindings(flattened(document.toJS())));
  return { outline: compact({ env }), wiring: {}, program };
}
