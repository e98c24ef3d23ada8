// Decides on a write that an agent is about to make.
import { caller } from "../../../base/io/caller.ts";
import type { Project } from "../../../base/io/project.ts";
import { printable } from "../../../base/text.ts";
import { type Agent, withAgent } from "../../guard/io/agent.ts";
import { protectedAmong } from "../../guard/io/protected.ts";
import { tell } from "../../guard/io/tell.ts";
import { beginWrites, claimOn, type SymbolTest, staleFiles } from "../../guard/io/writes.ts";
import { MESSAGES } from "../../guard/messages.ts";
import type { HostEvent, Reply } from "../event.ts";
import { agentName } from "../news.ts";
import { follow, newsFor, observe, type Words } from "./follow.ts";
import { attempt } from "./options.ts";

/** Another agent's write usually ends within this. */
const CLAIM_WAIT_MS = 2000;
const POLL_MS = 25;

/** A write goes unchecked if the lock cannot be had, so it is waited for longer than at other events. */
const LOCK_WAIT_SECONDS = 8;

/** How often the symbols are compared again, if the file keeps changing meanwhile. */
const MAX_PARSES = 3;

/** What must be done outside the lock before a decision is tried again. */
type Wait = () => Promise<unknown>;

/** A test of symbols that answers only from memory. `parse` does the work for the questions that it could not answer. */
function deferredSymbolTest(): { test: SymbolTest; parse(): Wait | undefined } {
  const answers = new Map<string, boolean>();
  const open: Parameters<SymbolTest>[] = [];
  let parses = 0;
  const work = async (): Promise<void> => {
    const { sharesSymbol } = await import("../../guard/io/symbols.ts");
    for (const question of open.splice(0)) {
      answers.set(JSON.stringify(question), (await attempt(() => sharesSymbol(...question))) ?? false);
    }
  };
  return {
    test(...question) {
      const answer = answers.get(JSON.stringify(question));
      if (answer === undefined) open.push(question);
      return answer ?? false;
    },
    parse: () => (open.length > 0 && parses++ < MAX_PARSES ? work : undefined),
  };
}

/** Checks the write against the record, and claims its files if it may go on. With `question`, the user is asked first. */
async function guard(project: Project, event: HostEvent, words: Words, question: string | undefined): Promise<Reply> {
  const writes = event.editing ?? [];
  const deadline = performance.now() + CLAIM_WAIT_MS;
  const symbols = deferredSymbolTest();
  const decide = async (agent: Agent): Promise<Reply | Wait> => {
    const claim = claimOn(agent, writes);
    // In a resident process, waiting would hold up the very hook that ends the claim.
    if (claim) caller()?.decline();
    if (claim && performance.now() < deadline) return () => new Promise((resolve) => setTimeout(resolve, POLL_MS));
    await observe(agent, event);
    if (claim) {
      const reason = MESSAGES[(await words()).lang].claimed(printable(claim.path), agentName(claim));
      return { verdict: "deny", text: `${reason}\n\n${await newsFor(agent, event, words)}`.trim() };
    }
    const stale = await staleFiles(agent, writes, symbols.test);
    const parse = symbols.parse();
    if (parse) return parse;
    if (stale.length > 0)
      return { verdict: "deny", text: await tell(agent, stale, await words(), "shown", { refusal: true }) };
    await beginWrites(agent, event, writes);
    return question ? { verdict: "ask", text: question } : { text: await newsFor(agent, event, words) };
  };
  for (;;) {
    const outcome = await withAgent(project, { session: event.session, lockTimeout: LOCK_WAIT_SECONDS }, decide);
    if (typeof outcome !== "function") return outcome;
    await outcome();
  }
}

/**
 * The answer to the event before a write. `paths` are the files as the host named them, in the project or not.
 * If the state cannot be written the write goes on, since nothing that the agent did could then lift a refusal.
 */
export async function beforeWrite(project: Project, event: HostEvent, paths: string[], words: Words): Promise<Reply> {
  const guarded = printable(((await attempt(() => protectedAmong(project, paths))) ?? []).join(", "));
  const messages = guarded === "" ? undefined : MESSAGES[(await words()).lang];
  if (messages && !event.host.canAsk) return { verdict: "deny", text: messages.protected(guarded) };
  const question = messages?.ask(guarded);
  const reply = event.editing?.length ? await attempt(() => guard(project, event, words, question)) : undefined;
  if (reply) return reply;
  if (question) return { verdict: "ask", text: question };
  return { text: await follow(project, event, words) };
}
