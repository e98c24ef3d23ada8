// Plays a host: sends events in its documented format, and returns what it would add to the agent's context.
import { expect } from "bun:test";
import { join } from "node:path";
import { run } from "../../support/run.ts";

/** A Next.js route and a Prisma model. */
export const APP = {
  "package.json": { name: "shop", dependencies: { next: "15.0.0" } },
  "app/api/links/[id]/route.ts": 'import "../../../../lib/db";\nexport function POST() {}\n',
  "lib/db.ts": "export type Client = { url: string };\nexport const url = process.env.DATABASE_URL;\n",
  "prisma/schema.prisma": "model Link {\n  id String @id\n}\n",
  "a.md": "one\n",
  "b.md": "first\n",
};

function conversation(host, root, common, { args = [], ...options }, contextOf) {
  const send = async (name, fields = {}) => {
    const input = { ...common, hook_event_name: name, ...fields };
    const { code, stdout, stderr } = await run(["hook", host, ...args], { cwd: root, input, ...options });
    expect([code, stderr]).toEqual([0, ""]);
    return stdout === "" ? "" : contextOf(JSON.parse(stdout), name);
  };
  const after = common.cursor_version ? "postToolUse" : host === "gemini" ? "AfterTool" : "PostToolUse";
  const tool = (tool_name, tool_input, fields) => send(after, { tool_name, tool_input, ...fields });
  const onFile = (name) => (path, input, fields) => tool(name, { file_path: join(root, path), ...input }, fields);
  return { send, tool, read: onFile("Read"), wrote: onFile("Write") };
}

/** A conversation in Claude Code, or `via` a host with its format. Options: `runtime`, `args`, `env`, and `fields` for every event. */
export function claude(root, { fields, via = "claude", ...options } = {}) {
  const common = { session_id: "one", cwd: root, transcript_path: "/dev/null", ...fields };
  const host = conversation(via, root, common, options, (answer, hookEventName) => {
    expect(answer).toEqual({ hookSpecificOutput: { hookEventName, additionalContext: expect.anything() } });
    return answer.hookSpecificOutput.additionalContext;
  });
  return { ...host, prompt: (prompt = "Go on") => host.send("UserPromptSubmit", { prompt }) };
}

/** A conversation in Cursor. `via` is the host that the hook was set up for. */
export function cursor(root, { fields, via = "cursor", ...options } = {}) {
  const common = { conversation_id: "one", cursor_version: "3.0.0", workspace_roots: [root], ...fields };
  const host = conversation(via, root, common, options, (answer) => answer.additional_context ?? answer);
  return { ...host, prompt: (attachments = []) => host.send("beforeSubmitPrompt", { prompt: "Go on", attachments }) };
}

/** A conversation in Copilot CLI. `via` is the host that the hook was set up for. */
export function copilot(root, { via = "copilot", ...options } = {}) {
  const common = { session_id: "one", cwd: root, timestamp: "2026-01-01T00:00:00.000Z" };
  const host = conversation(via, root, common, options, (answer) => answer.additionalContext);
  return { ...host, prompt: (prompt = "Go on") => host.send("UserPromptSubmit", { prompt }) };
}
