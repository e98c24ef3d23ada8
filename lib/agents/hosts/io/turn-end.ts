// Decides whether an agent may end its turn.
import type { Project } from "../../../base/io/project.ts";
import { readNotes, withAgent } from "../../guard/io/agent.ts";
import type { HostEvent, Reply } from "../event.ts";
import { settle } from "./follow.ts";

/** The answer to the end of a turn. */
export async function turnEnd(project: Project, event: HostEvent): Promise<Reply> {
  if (readNotes(project, event.session)) await withAgent(project, event, settle);
  return { text: "" };
}
