// The facts and the symbols of a Markdown document.

import { maskPhrase } from "../../base/mask.ts";
import { ANCHOR, type Signal } from "../../model/dispatch.ts";
import { compact, type Facts, type Heading, type Link } from "../../model/facts.ts";
import type { Definition, FileSymbols } from "../../model/symbols.ts";
import { type Blocks, blocksOf } from "./blocks.ts";
import { anchoredLinksIn, linksIn, plainText } from "./inline.ts";
import { firstSentence } from "./summary.ts";

const TITLE = /^title[ \t]*[:=][ \t]*(["']?)([^\s>|].{0,200}?)\1[ \t]*$/m;

function headingsOf({ headings }: Blocks): Heading[] {
  return headings
    .map(({ source, depth, line }): Heading => [maskPhrase(plainText(source)), depth, line])
    .filter(([text]) => text !== "");
}

/** A document's title from its front matter, its headings, and the first of its links to each target. */
export function markdownFacts(text: string, path = ""): Facts {
  const blocks = blocksOf(text);
  const links = Map.groupBy(
    blocks.prose.flatMap(([prose, line]) => linksIn(prose, line)),
    ([target, , kind]) => `${kind} ${target}`,
  );
  const title = TITLE.exec(blocks.frontMatter)?.[2]?.normalize();
  const summary = /(?:^|\/)readme\.\w+$/i.test(path) ? firstSentence(blocks) : undefined;
  const document = compact({
    ...(title && { title }),
    ...(summary && { summary }),
    headings: headingsOf(blocks),
    links: [...links.values()].flatMap((same): Link[] => same.slice(0, 1)),
  });
  return { outline: { document }, wiring: {} };
}

/** The links to anchors, and the anchors that are given outright: `{#name}`, or an element's `id` or `name`. */
function anchorSignals({ prose }: Blocks): Signal[] {
  return prose.flatMap(([text, line]) => {
    const given = [...text.matchAll(/(?:\{(?:\/\*|:)? ?#|\s(?:id|name)=["']?)([\p{L}\d_.:-]+)/gu)].map(
      ([, id = ""]) => id,
    );
    const signals: Signal[] = [
      { role: "sends", channel: ANCHOR, names: anchoredLinksIn(text), line },
      { role: "handles", channel: ANCHOR, names: given, line },
    ];
    return signals.filter(({ names }) => names.length > 0);
  });
}

/** The headings. Each spans its section, up to the next one of its depth or above. */
export function markdownSymbols(text: string): FileSymbols {
  const [lines, blocks] = [text.split("\n"), blocksOf(text)];
  const definitions: Definition[] = [];
  const open: { depth: number; index: number; definition: Definition }[] = [];
  const close = (depth: number, nextLine: number): void => {
    let endLine = nextLine - 1;
    while (lines[endLine - 1]?.trim() === "") endLine--;
    for (let last = open.at(-1); last && last.depth >= depth; last = open.at(-1)) {
      last.definition.endLine = endLine;
      open.pop();
    }
  };
  for (const [name, depth, line] of headingsOf(blocks)) {
    close(depth, line);
    const parent = open.at(-1)?.index;
    const signature = `${"#".repeat(depth)} ${name}`;
    const definition: Definition = {
      name,
      kind: "heading",
      line,
      endLine: line,
      signature,
      ...(parent !== undefined && { parent }),
    };
    open.push({ depth, definition, index: definitions.push(definition) - 1 });
  }
  close(0, lines.length + 1);
  return { definitions, references: [], ...compact({ signals: anchorSignals(blocks) }) };
}
