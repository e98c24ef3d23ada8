// What the names of JavaScript's files and packages say.

/** Whether the name is that of a TypeScript or JavaScript project file. */
export function isTsconfigName(path: string): boolean {
  return /(?:^|\/)[tj]sconfig(?:[.-][^/]*)?\.json$/.test(path);
}

/** Whether the name is that of a JSON file in which a runtime or a build tool is given aliases. */
export function isBuildJson(path: string): boolean {
  return /(?:^|\/)(?:deno|import[_-]?map|\.babelrc|babel\.config|jest[\w.-]*)\.jsonc?$|(?:^|\/)\.(?:babel|swc)rc$/.test(
    path,
  );
}

/** Whether a script may configure a build tool, by its name or its folder. */
export function isBuildScript(path: string): boolean {
  const name =
    /(?:^|[/.-])(?:(?:vite(?:st)?|webpack|rspack|rollup|esbuild|build|gatsby-node|alias(?:es)?|babelrc|umirc|config-overrides)[.-])[^/]*$/;
  return name.test(path) || /\.conf(?:ig)?\.[^/]*$|(?:^|\/)(?:webpack|\.storybook|\.vitepress)\/[^/]*$/.test(path);
}

/** A package's usual name, where Deno's specifier has a registry or a version in it. */
export function packageNameOf(specifier: string): string {
  if (!specifier.includes(":") && !specifier.startsWith("@hono/hono")) return specifier;
  return specifier
    .replace(/^(?:npm:|jsr:|https:\/\/(?:esm\.sh|deno\.land\/x)\/)/, "")
    .replace(/(?<=\w)@[^/]*|\/mod\.ts$/g, "")
    .replace(/^@hono\/hono/, "hono");
}

/** The package that a JSX element is reduced to a call of. */
export const JSX_PACKAGE = "%jsx";
