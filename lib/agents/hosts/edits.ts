// What an edit tool's input says that it will write.
import { objectOf, type Payload, type Replacement, textsOf, type Write } from "./event.ts";

const FILE_HEADER = /^\*\*\* (Add File|Update File|Delete File|Move to): (.+)$/;

function withLf(text: unknown): string | undefined {
  return typeof text === "string" ? text.replaceAll("\r\n", "\n") : undefined;
}

/** The replacements in an input that holds one, or a list of them under `edits`. */
export function replacementsIn(input: Payload): Replacement[] {
  return (Array.isArray(input.edits) ? input.edits.map(objectOf) : [input]).flatMap((edit) => {
    const before = withLf(edit.old_string ?? edit.old_str ?? edit.oldString);
    const after = withLf(edit.new_string ?? edit.new_str ?? edit.newString) ?? "";
    const everywhere =
      edit.replace_all || edit.replaceAll || edit.allow_multiple || Number(edit.expected_replacements) > 1;
    return before ? { before, after, everywhere: Boolean(everywhere) } : [];
  });
}

/** The hunks of one file in a patch. Each begins with `@@`, which may name a line above it. */
function replacementsOf(lines: readonly string[]): Replacement[] {
  const hunks = [{ below: "", lines: [] as string[] }];
  for (const line of lines) {
    if (line.startsWith("@@")) hunks.push({ below: line.slice(2).trim(), lines: [] });
    else if (!line.startsWith("*** ")) hunks.at(-1)?.lines.push(line);
  }
  return hunks.flatMap(({ below, lines: body }) => {
    const side = (other: string): string =>
      body.flatMap((line) => (line.startsWith(other) ? [] : line.slice(1))).join("\n");
    return body.length > 0 ? { before: side("+"), after: side("-"), below } : [];
  });
}

/** The writes of a patch in the format of `apply_patch`. A file that is moved is edited, and replaces its target. */
function patchWrites(patch: string): Write[] {
  const files: { action: string; path: string; lines: string[] }[] = [];
  const [body = ""] = patch.split(/^\*\*\* End Patch/m);
  for (const line of body.trimEnd().split(/\r?\n/)) {
    const [, action, path] = FILE_HEADER.exec(line) ?? [];
    if (action && path) files.push({ action, path: path.trim(), lines: [] });
    else files.findLast((file) => file.action !== "Move to")?.lines.push(line);
  }
  return files.map(({ action, path, lines }) => ({
    path,
    replacements: action === "Update File" ? replacementsOf(lines) : undefined,
  }));
}

/** The file that a tool's input names. */
export function fileIn(input: Payload): string | undefined {
  return textsOf(input.file_path, input.notebook_path, input.filePath, input.path)[0];
}

/** The writes of an edit tool. With `overwrites`, it is one that replaces or deletes a file. */
export function writesIn(given: unknown, overwrites: boolean): Write[] {
  const input = objectOf(given);
  const path = fileIn(input);
  if (path === undefined)
    return patchWrites(textsOf(given, input.command, input.input, input.patch, input.patchText)[0] ?? "");
  const replacements = replacementsIn(input);
  // An edit of no old text creates the file.
  const creates = input.command === "create" || (input.old_string ?? input.oldString) === "";
  return [{ path, replacements: (overwrites && replacements.length === 0) || creates ? undefined : replacements }];
}
