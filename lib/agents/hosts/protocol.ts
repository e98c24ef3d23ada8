// From the text that a host sends to an event, and from context for the agent to the text that the host expects.
import { Failure } from "../../base/failure.ts";
import { type Host, type HostEvent, objectOf, type Payload, type Reply, textsOf } from "./event.ts";
import { HOSTS } from "./list.ts";

function payloadOf(text: string): Payload {
  try {
    return objectOf(JSON.parse(text));
  } catch {
    throw new Failure("bad_input", "Standard input is not the JSON of a host's event.");
  }
}

/** Reads an event. It is from the `expected` host, unless another one recognizes it as its own. */
export function parseEvent(expected: Host, text: string): HostEvent {
  const payload = payloadOf(text);
  const [name] = textsOf(payload.hook_event_name);
  const [id] = textsOf(payload.conversation_id, payload.session_id);
  if (name === undefined) throw new Failure("bad_input", 'The event has no "hook_event_name".');
  const host = HOSTS.find(({ borrows }) => borrows?.from === expected.id && borrows.sent(payload)) ?? expected;
  const happening = (Object.hasOwn(host.events, name) && host.events[name]?.(payload)) || {};
  const folders = Array.isArray(payload.workspace_roots) ? payload.workspace_roots.slice(0, 100) : [];
  const [cwd] = textsOf(payload.cwd);
  const roots = textsOf(...folders, cwd);
  // A subagent has a context of its own: it has not seen what its parent read, nor its parent what it writes.
  const session = [id, ...textsOf(payload.agent_id)].join("/");
  if (id !== undefined) return { ...happening, host, name, session, roots, cwd };
  if (happening.starts) return { starts: happening.starts, host, name, session, roots, cwd };
  throw new Failure("bad_input", 'The event has neither "session_id" nor "conversation_id".');
}

/** What to print for an event. */
export function formatAnswer({ host, name }: HostEvent, reply: Reply): string {
  const answer = host.answer(name, reply);
  return answer ? `${JSON.stringify(answer)}\n` : "";
}
