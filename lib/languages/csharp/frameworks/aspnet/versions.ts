// API versions, which fill the parameter `{version:apiVersion}` of a template.
import { is, nameOf, type Value } from "../../../../analysis/index.ts";

const PARAMETER = /\{\w+:apiVersion\}/gi;

/** A version as a URL has it, from `"1.0"`, `1, 0` or `new ApiVersion(1, 0)`. The list is empty if it is not known. */
export function versionFrom(args: readonly Value[]): string[] {
  const [first] = args;
  if (is("external", first)) return versionFrom(first.call?.args ?? []);
  const parts = args.slice(0, 2).map(nameOf);
  return parts.length === 0 || parts.includes(undefined) ? [] : [parts.join(".").replace(/\.0$/, "")];
}

/** The path at each version. With none that is known, the parameter stays. */
export function atVersions(path: string, versions: readonly string[]): string[] {
  return versions.length === 0 ? [path] : [...new Set(versions.map((version) => path.replace(PARAMETER, version)))];
}
