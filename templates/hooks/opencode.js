// freshmap's plugin for OpenCode 1 and 2. OpenCode has no command hooks, so this hands its events to `freshmap hook`.
// It goes in .opencode/plugins/.
import { spawn } from "node:child_process";

const COMMAND = "freshmap hook opencode";
/** The arguments that start the MCP server, or null for none. */
const SERVER = null;

const EDITS = /^(?:edit|multiedit|write|patch|apply_patch)$/;
const TIMEOUT_MS = 120_000;

/** freshmap's answer, `{verdict, text}`. It is empty if anything goes wrong, so that no fault holds the agent up. */
function ask(cwd, event) {
  return new Promise((resolve) => {
    const child = spawn("sh", ["-c", COMMAND], { cwd, stdio: ["pipe", "pipe", "ignore"] });
    const chunks = [];
    const finish = () => {
      clearTimeout(timer);
      try {
        resolve(JSON.parse(Buffer.concat(chunks).toString()));
      } catch {
        resolve({});
      }
    };
    const timer = setTimeout(finish, TIMEOUT_MS);
    child.on("error", finish).on("close", finish);
    child.stdout.on("data", (chunk) => chunks.push(chunk));
    child.stdin.on("error", () => {}).end(JSON.stringify({ ...event, cwd }));
  });
}

/** What both versions do, for the project in a folder. Each function gives text for the model, if there is any. */
function events(cwd) {
  const send = (hook_event_name, session_id, fields) => ask(cwd, { hook_event_name, session_id, ...fields });
  const briefings = new Map();
  return {
    async briefing(session) {
      if (!briefings.has(session)) briefings.set(session, send("SessionStart", session));
      return (await briefings.get(session)).text;
    },
    async prompt(session, prompt) {
      await this.briefing(session);
      return (await send("UserPromptSubmit", session, { prompt })).text;
    },
    async before(session, tool_name, tool_input) {
      const { verdict, text } = EDITS.test(tool_name)
        ? await send("PreToolUse", session, { tool_name, tool_input })
        : {};
      if (verdict) throw new Error(text);
    },
    /** Without a `tool_response`, the call failed. */
    async after(session, tool_name, tool_input, tool_response) {
      const name = tool_response === undefined ? "PostToolUseFailure" : "PostToolUse";
      return (await send(name, session, { tool_name, tool_input, tool_response })).text;
    },
    stop: async (session, stop_hook_active) => (await send("Stop", session, { stop_hook_active })).text,
  };
}

const textOf = (parts) => parts.flatMap((part) => (part.type === "text" ? part.text : [])).join("\n");

/** OpenCode 1. */
async function server({ client, directory }) {
  const on = events(directory);
  const interrupted = new Set();
  return {
    async config(config) {
      if (SERVER) config.mcp = { freshmap: { type: "local", command: SERVER }, ...config.mcp };
    },
    async "experimental.chat.system.transform"({ sessionID }, { system }) {
      const text = sessionID && (await on.briefing(sessionID));
      if (text) system.push(text);
    },
    async "chat.message"({ sessionID }, { message, parts }) {
      const text = await on.prompt(sessionID, textOf(parts.filter((part) => !part.synthetic)));
      const id = `${parts.at(-1)?.id}-freshmap`;
      if (text) parts.push({ id, sessionID, messageID: message.id, type: "text", text, synthetic: true });
    },
    "tool.execute.before": ({ sessionID, tool }, { args }) => on.before(sessionID, tool, args),
    async "tool.execute.after"({ sessionID, tool, args }, result) {
      // The result of an MCP server's tool has `content` in place of `output`.
      const text = await on.after(sessionID, tool, args, result.output ?? textOf(result.content ?? []));
      if (text && result.output === undefined) result.content?.push({ type: "text", text });
      else if (text) result.output += `\n\n${text}`;
    },
    async event({ event: { type, properties } }) {
      const { sessionID, part } = properties ?? {};
      if (part?.state?.status === "error") await on.after(part.sessionID, part.tool, part.state.input);
      if (type === "session.error") interrupted.add(sessionID);
      const text = type === "session.idle" && (await on.stop(sessionID, interrupted.delete(sessionID)));
      if (text)
        await client.session.promptAsync({ path: { id: sessionID }, body: { parts: [{ type: "text", text }] } });
    },
  };
}

/** OpenCode 2. */
async function setup({ location, mcp, session, tool }) {
  if (!session || !tool) return;
  const on = events(location.directory);
  if (SERVER)
    await mcp.transform(
      (servers) => servers.get("freshmap") ?? servers.set("freshmap", { type: "local", command: SERVER }),
    );
  await session.hook("context", async ({ sessionID, system }) => {
    const text = await on.briefing(sessionID);
    if (text) system.push({ type: "text", text });
  });
  await session.hook("prompt", async ({ sessionID, prompt }) => {
    const text = await on.prompt(sessionID, prompt.text);
    if (text) prompt.text += `\n\n${text}`;
  });
  await tool.hook("execute.before", (call) => on.before(call.sessionID, call.tool, call.input));
  await tool.hook("execute.after", async (call) => {
    const { content = [] } = call.result ?? {};
    const parts = typeof content === "string" ? [{ type: "text", text: content }] : content;
    const text = await on.after(call.sessionID, call.tool, call.input, call.result && textOf(parts));
    if (text) call.result = { ...call.result, content: [...parts, { type: "text", text }] };
  });
  await session.hook("experimental.idle", async ({ sessionID }) => {
    const text = await on.stop(sessionID, false);
    if (text) await session.synthetic({ sessionID, text });
  });
}

export default { id: "freshmap", server, setup };
