// Placeholders such as `${api.prefix:/api}`, which settings and annotations may hold.

import { VARIABLE_NAME } from "../../analysis/extract/env.ts";
import type { Outline } from "../../model/facts.ts";

/** Matches an innermost placeholder, and captures its key and its default. */
export const PLACEHOLDER = /\$\{([^${}:]+)(?::([^${}]*))?\}/g;

/** The environment variables that the placeholders in a text name, picocli's `${env:NAME}` among them. */
export function placeholderVariables(text: string, line: number): NonNullable<Outline["env"]> {
  const opened = [...text.matchAll(/\$\{(?:env:)?(\w+)([:}])/g)];
  return opened.flatMap(([, name = "", next]) =>
    VARIABLE_NAME.test(name) ? [[name, line, next === ":"] as const] : [],
  );
}

/** A key in the one form that all its spellings share: `context-path`, `contextPath` and `context_path`. */
export function settingKey(key: string): string {
  return key.toLowerCase().replace(/[-_]/g, "");
}
