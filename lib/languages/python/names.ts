// The dotted names of modules.

/** What a relative name such as `..users` means in a package. */
export function absoluteName(relative: string, base: string): string {
  const rest = relative.replace(/^\.+/, "");
  const parts = base.split(".");
  const above = parts.slice(0, parts.length + 1 - (relative.length - rest.length));
  return [...above, rest].filter(Boolean).join(".");
}
