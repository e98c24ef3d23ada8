// Validates a question, and hands it to the descriptor of its kind.

import { Failure, quote } from "../base/failure.ts";
import type { Flags, FlagValues } from "../base/input/flags.ts";
import { printable } from "../base/text.ts";
import type { ProjectMap } from "../model/project-map.ts";
import { caveatsOf, gapsTouching } from "./caveats.ts";
import type { Asked, Counted, QueryContext, QueryKind } from "./kind.ts";
import { QUERY_KINDS } from "./kinds/list.ts";

type Listed = (typeof QUERY_KINDS)[number];
type AnswerOf<Kind> = Kind extends Listed ? { kind: Kind["name"] } & Awaited<ReturnType<Kind["answer"]>> : never;
type OptionsOf<List> = List extends readonly [{ flags?: infer F extends Flags }, ...infer Rest]
  ? { [Name in keyof F]?: FlagValues<F>[Name] | undefined } & OptionsOf<Rest>
  : unknown;

/** A kind, the text to look for, and any of that kind's flags. */
export type Question = { kind: Listed["name"] } & Asked & OptionsOf<typeof QUERY_KINDS>;

/** The answer to a question. */
export type Answer = AnswerOf<Listed> & { caveats: string[] };

/** The names of the kinds. */
export const KIND_NAMES = QUERY_KINDS.map(({ name }) => name);

/** The flags of all kinds. */
export const KIND_FLAGS: Flags = Object.assign({}, ...QUERY_KINDS.map(({ flags }) => flags));

const MAX_QUESTION_LENGTH = 4096;
const MAX_FREE_TEXT_LENGTH = 65_536;

/** The descriptor of a kind, or a usage failure. */
export function kindNamed(name: string): QueryKind {
  const kind = QUERY_KINDS.find((each) => each.name === name);
  if (!kind) throw new Failure("usage", `${quote(name)} is no kind of query. The kinds are ${KIND_NAMES.join(", ")}.`);
  return kind as QueryKind;
}

/** The question with its text trimmed and unquoted, or a usage failure. */
export function checkQuestion(asked: { kind: string } & Partial<Asked>): Question {
  const { name, flags = {}, textIsOptional, freeText, takesTargets } = kindNamed(asked.kind);
  const given = (asked.text ?? "").trim();
  const text = freeText ? given : given.replace(/^(["'`])(.+)\1$/s, "$2");
  const hasTargets = takesTargets && (asked.files !== undefined || Boolean(asked.targets?.length));
  const longest = freeText || takesTargets ? MAX_FREE_TEXT_LENGTH : MAX_QUESTION_LENGTH;
  if (text === "" && !textIsOptional && !hasTargets)
    throw new Failure("usage", `Say what to look for: query ${name} TEXT. See --help.`);
  if (text.length > longest && !hasTargets)
    throw new Failure("limit_exceeded", `The text of a query has at most ${longest} characters.`);
  for (const [flag, value] of Object.entries(asked)) {
    const owners = QUERY_KINDS.filter((kind) => flag in (kind.flags ?? {})).map((kind) => `\`query ${kind.name}\``);
    if (value && owners.length > 0 && !(flag in flags))
      throw new Failure("usage", `--${flag} is for ${owners.join(" and ")} only.`);
  }
  return { ...asked, text } as Question;
}

/** Answers a question from the sources in a context. */
export async function answerFrom(context: QueryContext, question: Question): Promise<Answer> {
  const kind = kindNamed(question.kind);
  const { subject, ...found } = await kind.answer(context, question as never);
  const files = [question.text, ...found.matches.map((match) => (match as { file?: string }).file ?? "")];
  const { project } = context;
  const all = kind.topics.length > 0 ? await (project?.gaps() ?? context.map().then((map) => map.gaps)) : [];
  const gaps = subject && project ? gapsTouching(all, subject, project.read) : all;
  const caveats = [...(found.caveats ?? []), ...caveatsOf({ gaps }, kind.topics, files)];
  if (kind.unseen && found.matches.length + caveats.length === 0) caveats.push(kind.unseen);
  return { kind: question.kind, ...found, caveats } as Answer;
}

/** Answers a question from a map. */
export function answer(map: ProjectMap, question: Question): Promise<Answer> {
  return answerFrom({ map: async () => map }, question);
}

/** An answer as lines of text, for a terminal or an agent. */
export function summarizeAnswer(found: Counted<Answer>): string {
  const kind = kindNamed(found.kind);
  const ofProject = found.caveats.filter((caveat) => caveat !== kind.unseen);
  const lines = [
    ...kind.lines({ ...found, caveats: ofProject }),
    ...found.caveats.map((caveat) => `Caveat: ${caveat}`),
  ];
  // Source code keeps its tabs.
  return lines.map((line) => line.split("\t").map(printable).join("\t")).join("\n");
}
