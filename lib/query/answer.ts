// Checks a question and answers it from a map. Only the code for its kind is loaded.
import { Failure, quote } from "../base/failure.ts";
import type { ProjectMap } from "../model/project-map.ts";
import { type Answer, QUERY_KINDS, type QueryKind } from "./kinds.ts";

/** A question to the map. */
export interface Question {
  kind: QueryKind;
  /** A request, a name, or for `importers` a file or folder relative to the root. */
  text: string;
  /** For `importers`: follow the imports all the way, and say which routes, pages and tests they reach. */
  transitive?: boolean | undefined;
}

/** The longest text that can be asked about. */
const MAX_QUESTION_LENGTH = 4096;

/** The question with its text tidied, or a usage failure. */
export function checkQuestion(asked: Omit<Question, "kind"> & { kind: string }): Question {
  const kind = QUERY_KINDS.find((each) => each === asked.kind);
  if (!kind)
    throw new Failure("usage", `${quote(asked.kind)} is no kind of query. The kinds are ${QUERY_KINDS.join(", ")}.`);
  const text = asked.text.trim().replace(/^(["'`])(.+)\1$/s, "$2");
  if (text === "") throw new Failure("usage", `Say what to look for: query ${kind} TEXT. See --help.`);
  if (text.length > MAX_QUESTION_LENGTH)
    throw new Failure("limit_exceeded", `The text of a query has at most ${MAX_QUESTION_LENGTH} characters.`);
  if (asked.transitive && kind !== "importers")
    throw new Failure("usage", "--transitive is for `query importers` only.");
  return { kind, text, transitive: asked.transitive };
}

/** Answers a question. */
export async function answer(map: ProjectMap, { kind, text, transitive = false }: Question): Promise<Answer> {
  if (kind === "route") return { kind, ...(await import("./routes.ts")).findRoutes(map, text) };
  if (kind === "importers") return { kind, ...(await import("./importers.ts")).findImporters(map, text, transitive) };
  const { findEnv, findModels, findSymbols } = await import("./names.ts");
  const name = text.normalize();
  if (kind === "symbol") return { kind, ...findSymbols(map, name) };
  return kind === "model" ? { kind, ...findModels(map, name) } : { kind, ...findEnv(map, name) };
}
