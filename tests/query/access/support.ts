// In these tests each URL says what its access is: it has `open`, `shut` or `unsure` in it.
import { asking } from "../../support/symbols.ts";

const ACCESS = { open: "public", shut: "protected", unsure: "unknown" };

/** The routes of `{path: content}`, with their access. */
export async function accessIn(files) {
  const { matches } = await (await asking(files))("route", "/*", { access: "protected,public,unknown" });
  return matches.filter(({ kind }) => kind !== "page");
}

/** The routes whose access is not what their URL says. */
export async function misjudged(files) {
  const routes = (await accessIn(files)).filter(({ url }) => /open|shut|unsure/.test(url));
  if (routes.length === 0) return ["no route was found"];
  return routes
    .filter(({ url, access }) => access !== ACCESS[/open|shut|unsure/.exec(url)[0]])
    .map(({ method, url, access, undecided }) => `${method} ${url} ${access} ${undecided[0]?.reason ?? ""}`);
}
