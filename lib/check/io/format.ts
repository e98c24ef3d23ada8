// The result of `check` in the format that is asked for.
import { repositoryAround } from "../../base/io/repository.ts";
import { ownVersion } from "../../base/io/runtime.ts";
import { pathFromRoot } from "../../base/io/safe-path.ts";
import { checkText } from "../formats/text.ts";
import type { CheckData } from "./check.ts";

/** The formats. */
export const FORMATS = ["text", "markdown", "github", "sarif"] as const;

/** The document, without a final line break. */
export async function formatted(data: CheckData, format: (typeof FORMATS)[number]): Promise<string> {
  if (format === "text") return checkText(data);
  if (format === "markdown") return (await import("../formats/markdown.ts")).checkMarkdown(data);
  const folder = pathFromRoot(repositoryAround(data.root)?.top ?? data.root, data.root);
  const prefix = folder ? `${folder}/` : "";
  if (format === "github") return (await import("../formats/github.ts")).checkAnnotations(data, prefix);
  return (await import("../formats/sarif.ts")).checkSarif(data, prefix, ownVersion());
}
