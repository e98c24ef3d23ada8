// Gradle's build scripts. They are programs, so only what is written in the usual way is read.

import { type Dependency, manifestFacts } from "../../analysis/manifests/manifest.ts";
import { baseOf, dirOf } from "../../base/files/paths.ts";
import type { Facts } from "../../model/facts.ts";

const CONFIGURATION = /^\s*(\w*(?:[iI]mplementation|[aA]pi|[cC]ompile|Only|[aA]nnotationProcessor))\b[\s(]+(.*)/;

/** `"group:name:version"`, `group: "…", name: "…"`, or an entry of the version catalog such as `libs.guava`. */
function coordinatesOf(text: string): string[] {
  const named = ["group", "name", "version"].map(
    (key) => new RegExp(`\\b${key}\\s*[:=]\\s*["']([^"']*)`).exec(text)?.[1],
  );
  if (named[0] && named[1]) return named.map((part) => part ?? "");
  return /["']([\w.-]+:[^"']+)["']/.exec(text)?.[1]?.split(":") ?? /\blibs\.[\w.]+/.exec(text) ?? [];
}

/** The facts of a build.gradle or a build.gradle.kts. Gradle names a project after its folder. */
export function gradleFacts(text: string, path: string): Facts {
  const dependencies = text.split("\n").flatMap((line): Dependency[] => {
    const [, configuration = "", rest = ""] = CONFIGURATION.exec(line) ?? [];
    const [group, name, version = ""] = coordinatesOf(rest);
    return group ? [[name ? `${group}:${name}` : group, version, /test|development/i.test(configuration)]] : [];
  });
  const description = /^description\s*=\s*["'](.*)["']/m.exec(text)?.[1];
  return manifestFacts({ name: baseOf(dirOf(path)), description, dependencies });
}
