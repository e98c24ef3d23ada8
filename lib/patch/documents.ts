// Resolves the links of documents. They are kept out of the import graph: code does not depend on what describes it.
import { ancestorsOf, baseOf, childOf, dirOf, joinPath } from "../base/files/paths.ts";
import { isSecret } from "../base/files/secrets.ts";
import type { Link } from "../model/facts.ts";
import { EXTERNAL, MISSING } from "../model/modules.ts";
import type { Document, Gap } from "../model/project-map.ts";
import type { Sources } from "../model/sources.ts";

/** The file that a link leads to. It is `EXTERNAL` if it leads to a folder, or may be a URL of a site. */
type Target = string | typeof EXTERNAL | typeof MISSING;

const DOCUMENT_ENDINGS = ["", ".md", ".mdx", ".markdown"];
/** What a site adds to a page's URL to find its file. */
const PAGE_ENDINGS = [...DOCUMENT_ENDINGS, "/index.md", "/index.mdx", "/README.md"];
const FILE_EXTENSION = /\.(?!html?$|com$|org$|net$|io$|dev$)[a-z][a-z\d]{0,7}$/i;
const MEDIA = /\.(?:png|jpe?g|gif|svg|webp|avif|ico|mp[34]|webm|mov|pdf)$/i;

/** Wikis ignore case, and some write a space as a hyphen. */
function wikiName(path: string): string {
  return path.normalize().toLowerCase().replaceAll(" ", "-");
}

/** Returns the function that gives the file that a document's link leads to. */
export function linkResolver({ files, languages }: Sources): (from: string, link: Link) => Target {
  const paths = files.map(({ path }) => path);
  const byPath = new Map(paths.map((path) => [path.normalize(), path]));
  let names: Map<string, string[]> | undefined;
  const named = (path: string): string[] => {
    names ??= Map.groupBy(paths, (each) => wikiName(baseOf(each)));
    return names.get(wikiName(baseOf(path))) ?? [];
  };

  /** Among the files whose path ends in the name, the nearest. */
  const wikiTarget = (from: string, name: string): Target => {
    const wanted = /^\.\.?\//.test(name) ? joinPath(dirOf(from), name) : joinPath("", name);
    const found = DOCUMENT_ENDINGS.flatMap((ending) =>
      named(wanted + ending).filter((path) => wikiName(`/${path}`).endsWith(wikiName(`/${wanted}${ending}`))),
    ).sort((a, b) => a.split("/").length - b.split("/").length);
    const nearest = ancestorsOf(from).flatMap((dir) => found.filter((path) => path.startsWith(childOf(dir, ""))));
    return nearest[0] ?? MISSING;
  };

  return (from, [target, , kind]) => {
    if (kind === "wiki") return wikiTarget(from, target);
    // A site's root is not known, so a path from the root is tried in every folder above the document.
    const isRooted = target.startsWith("/");
    const bases = (isRooted ? ancestorsOf(from) : [dirOf(from)]).map((dir) => joinPath(dir.normalize(), target));
    for (const base of bases) {
      const [found] = PAGE_ENDINGS.flatMap(
        (ending) => byPath.get(joinPath("", base.replace(/\.html$/, "") + ending)) ?? byPath.get(base) ?? [],
      );
      if (found !== undefined) return found;
    }
    const [base = ""] = bases;
    const isDocument = languages.roleOf(target) === "document";
    if (!FILE_EXTENSION.test(target) || base.startsWith("../") || /[{}$*]/.test(target) || isSecret(base))
      return EXTERNAL;
    // A site serves pictures from a folder of its own choosing.
    if (isRooted ? !isDocument : MEDIA.test(target) && named(target).length > 0) return EXTERNAL;
    return paths.some((path) => path.startsWith(`${base}/`)) ? EXTERNAL : MISSING;
  };
}

/** The documents of a project, and a gap for each broken link. */
export function linkDocuments(sources: Sources): { documents: Document[]; gaps: Gap[] } {
  const gaps: Gap[] = [];
  let resolve: ReturnType<typeof linkResolver> | undefined;
  const documents = sources.having("document").map(({ path: file, outline }): Document => {
    const { title, summary, headings = [], links = [] } = outline.document ?? {};
    const targets = new Set<string>();
    for (const link of links) {
      resolve ??= linkResolver(sources);
      const target = resolve(file, link);
      const [written, line, kind] = link;
      if (typeof target === "string" && target !== file) targets.add(target);
      if (target !== MISSING || sources.languages.isTestCode(file)) continue;
      const name = kind === "wiki" ? `[[${written}]]` : JSON.stringify(written);
      gaps.push({ file, line, reason: `links to ${name}, which is not among the project's files` });
    }
    return {
      file,
      title: title ?? (headings[0]?.[1] === 1 ? headings[0][0] : null),
      ...(summary && { summary }),
      headings: headings.map(([name, depth, line]) => ({ name, depth, line })),
      links: [...targets].sort(),
    };
  });
  return { documents, gaps };
}
