// Decides whether an agent may end its turn.
import type { Project } from "../../../base/io/project.ts";
import { readNotes, withAgent } from "../../guard/io/agent.ts";
import type { HostEvent, Reply } from "../event.ts";
import { type Configured, changedCallees, settle } from "./follow.ts";
import { attempt } from "./options.ts";

/** Sends the agent back if its edits have broken something, or call what has changed since. It does so once in a turn. */
export async function endOfTurn(project: Project, event: HostEvent, configured: Configured): Promise<Reply> {
  const notes = readNotes(project, event.session);
  if (!notes) return { text: "" };
  const judges = event.ends === "first" && !notes.sentBack;
  const opened = judges && notes.edits.size > 0 ? await configured() : undefined;
  const check = async (it: Project) => (await import("../../guard/io/check-edits.ts")).brokenBy(it, event.session);
  const broken = opened && opened.settings.hook_check !== false ? await attempt(() => check(opened)) : undefined;
  const callees = judges ? await changedCallees(project, event, configured) : undefined;
  const text = [broken, callees].filter(Boolean).join("\n\n");
  // If this cannot be stored it throws, and the turn ends: nothing could then stop a loop.
  await withAgent(project, event, async (agent) => {
    await settle(agent);
    // Edits that nothing has judged, because the user interrupted or another hook sent the agent back, wait for the next turn's end.
    if (judges || notes.sentBack) agent.notes.edits.clear();
    agent.notes.sentBack = text !== "";
  });
  return text === "" ? { text } : { verdict: "continue", text };
}
