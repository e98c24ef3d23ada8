// The diagrams as Mermaid, for READMEs and pull requests.

import type { ProjectMap } from "../../model/project-map.ts";
import type { View } from "../section.ts";
import { folderDiagram, type Graph } from "./folders.ts";
import { modelDiagram } from "./models.ts";

/** With more models than this, their columns would bury the relations. */
const MOST_MODELS_WITH_COLUMNS = 20;

/** The project's text as a Mermaid string. Whatever could be markup becomes an entity code. */
function quoted(text: string): string {
  return `"${text.replace(/[^\p{L}\p{M}\p{N} _.,/@()[\]-]/gu, (each) => `#${each.codePointAt(0)};`)}"`;
}

/** A column's name or type, which Mermaid takes only as a word. */
function word(text: string): string {
  const plain = text.replace(/\(.*|[?*]/g, "").replace(/[^\p{L}\p{N}_[\]]+/gu, "_");
  return /^(?!(?:pk|fk|uk)$)[\p{L}_]/iu.test(plain) ? plain : `_${plain}`;
}

/** The models and their relations. */
export function modelsAsMermaid(map: ProjectMap): string[] {
  const { nodes, edges } = modelDiagram(map);
  const ids = new Map(nodes.map((node, at) => [node, `m${at}`]));
  const entities = nodes.flatMap((node) => {
    const columns = nodes.length > MOST_MODELS_WITH_COLUMNS ? [] : node.columns;
    const head = `  ${ids.get(node)}[${quoted(node.label)}]`;
    return columns.length === 0
      ? [head]
      : [`${head} {`, ...columns.map(({ name, type }) => `    ${word(type)} ${word(name)}`), "  }"];
  });
  const relations = edges.map(
    ({ from, to, label, manyFrom, manyTo }) =>
      `  ${ids.get(from)} ${manyFrom ? "}o" : "|o"}--${manyTo ? "o{" : "o|"} ${ids.get(to)} : ${quoted(label)}`,
  );
  return ["erDiagram", ...entities, ...relations];
}

/** The packages or folders and their imports. */
export function foldersAsMermaid(map: View, { nodes, edges }: Graph = folderDiagram(map)): string[] {
  const ids = new Map(nodes.map((node, at) => [node, `f${at}`]));
  return [
    "flowchart LR",
    ...nodes.map((node) => `  ${ids.get(node)}[${quoted(node.label)}]`),
    ...edges.map(({ from, to, weight }) => `  ${ids.get(from)} -->|${weight}| ${ids.get(to)}`),
  ];
}
