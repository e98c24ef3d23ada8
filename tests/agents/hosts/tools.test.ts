// Which files a command or a prompt shows to the agent, and which lines of one fit in an answer.
import { expect, test } from "bun:test";
import fc from "fast-check";
import { excerptOf } from "../../../lib/agents/hosts/excerpt.ts";
import { HOSTS } from "../../../lib/agents/hosts/list.ts";
import { formatAnswer, parseEvent } from "../../../lib/agents/hosts/protocol.ts";
import { attachedFiles, printedFiles } from "../../../lib/agents/hosts/shell.ts";
import { damagedJson, expectNamedOutcome } from "../../support/fuzz.ts";

test.each([
  ["cat a.ts 'b c.ts' \"한 글.md\" d\\ e.ts", ["/p/a.ts", "/p/b c.ts", "/p/한 글.md", "/p/d e.ts"]],
  ["cd src && head -5 'app/(shop)/[id].ts' | wc", ["/p/src/app/(shop)/[id].ts", "/p/app/(shop)/[id].ts"]],
  ["cat /q/a.ts > b.ts; rm c.ts\ntail d.ts", ["/q/a.ts", "/p/d.ts"]],
  ["echo 'cat a.ts'; sed -Ei s/a/b/ b.ts", []],
])("the command %j prints %j", (command, paths) => {
  expect(printedFiles(command, "/p")).toEqual(paths);
});

test("a prompt attaches what follows an @", () => {
  const paths = attachedFiles('See @a.ts, (@"b c.md") and @d.ts#L3-9. Ask me@e.ts', "/p");
  expect(paths).toEqual(["/p/a.ts,", "/p/a.ts", "/p/b c.md", "/p/d.ts#L3-9.", "/p/d.ts"]);
});

test("a damaged event gives an event or a named failure", async () => {
  const tool = {
    tool_name: "Bash",
    tool_input: { command: "cat a", file_path: "a", offset: 2 },
    tool_response: { file: {} },
  };
  const valid = { session_id: "s", cwd: "/p", workspace_roots: ["/p"], attachments: [{ type: "file" }], ...tool };
  const names = ["PostToolUse", "postToolUse", "UserPromptSubmit", "beforeSubmitPrompt"];
  const events = fc.oneof(...names.map((name) => damagedJson({ ...valid, hook_event_name: name })));
  const property = fc.asyncProperty(fc.constantFrom(...HOSTS), events, (host, text) =>
    expectNamedOutcome(() => JSON.parse(formatAnswer(parseEvent(host, text), { text: "news" })), ["bad_input"]),
  );
  await fc.assert(property, { seed: 6, numRuns: 1000 });
});

test("following the offsets gives the whole file back", () => {
  const lines = fc.array(fc.constantFrom("\n", "한글\r\n", "a longer line\n"), { maxLength: 30 });
  const property = fc.property(lines, fc.constantFrom("", "end"), (parts, end) => {
    const content = parts.join("") + end;
    let whole = "";
    for (let offset = 1; offset; ) {
      const { text, note } = excerptOf(content, { offset }, 20);
      expect(text.length).toBeLessThanOrEqual(20);
      whole += text;
      offset = Number(/offset (\d+)/.exec(note)?.[1]);
    }
    expect(whole).toBe(content);
  });
  fc.assert(property, { seed: 7 });
});

test("an endless line and a line past the end are owned up to", () => {
  expect(excerptOf("abcdef", {}, 3)).toEqual({ text: "abc", note: "lines 1-1 of 1; cut after 3 characters" });
  expect(excerptOf("a\n", { offset: 5 }, 3)).toEqual({ text: "", note: "there is no line 5: the last is 1" });
});
