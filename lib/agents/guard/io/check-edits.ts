// What an agent's own edits in a turn have broken: `check`, against the project as it is with those edits undone.
import type { Project } from "../../../base/io/project.ts";
import { printable } from "../../../base/text.ts";
import { findingLine } from "../../../check/formats/text.ts";
import { runCheck } from "../../../check/io/check.ts";
import { bareRows } from "../../../query/impact/lines.ts";
import { clipped } from "../../../render/lists.ts";
import { isText } from "../../../validate/content.ts";
import { undone } from "../lines.ts";
import { MESSAGES } from "../messages.ts";
import { plainText } from "../text.ts";
import { type Agent, withAgent } from "./agent.ts";

const MAX_FINDINGS = 8;
const FINDING_WIDTH = 300;
const MAX_COMMANDS_LENGTH = 600;
const MANY_TESTS = "freshmap check --only commands --raw | sh -e";

/** A file as it would be without the agent's edits, but with everyone else's. Null is no file. */
function withoutEdits(agent: Agent, path: string, now: Buffer | null): Buffer | null {
  return (agent.notes.edits.get(path) ?? []).reduceRight((current, versions) => {
    const [before, after] = versions.map((id) => (id === null ? null : agent.copy(id)));
    if (before === undefined || after === undefined) return current;
    if (current && after ? current.equals(after) : current === after) return before;
    if (!current || !after || ![current, after].every(isText)) return current;
    return Buffer.from(undone(plainText(current), plainText(before ?? ""), plainText(after)));
  }, now);
}

/** The errors that the agent's edits have caused, with the commands for their tests, or "" if there are none. */
export async function brokenBy(project: Project, session: string): Promise<string> {
  const before = await withAgent(project, { session, check: true }, async (agent) => {
    const contents = new Map<string, Buffer | null>();
    for (const path of agent.notes.edits.keys()) {
      const current = await agent.current(path).catch(() => undefined);
      if (current?.bytes || current?.hex === "") contents.set(path, withoutEdits(agent, path, current.bytes ?? null));
    }
    return contents;
  });
  // Finding the tests takes longer than the rules do, and most turns break nothing.
  const { data } = await runCheck({ root: project.root, stateDir: project.stateDir, before, tests: "errors" });
  const errors = data.findings.filter(({ severity }) => severity === "error");
  if (errors.length === 0) return "";
  const words = MESSAGES[project.lang];
  const commands = bareRows(data, "commands").map(printable).join("\n");
  return [
    words.broken,
    ...errors.slice(0, MAX_FINDINGS).map((error) => clipped(findingLine(error), FINDING_WIDTH)),
    ...(errors.length > MAX_FINDINGS ? [words.more(errors.length - MAX_FINDINGS)] : []),
    ...(commands === "" ? [] : [words.tests, commands.length > MAX_COMMANDS_LENGTH ? MANY_TESTS : commands]),
  ].join("\n");
}
