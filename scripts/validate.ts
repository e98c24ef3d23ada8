// `validate`: compares files with a session's content cache, and resyncs what has changed.
import { Failure } from "../lib/base/failure.ts";
import { refuseTogether } from "../lib/base/input/flags.ts";
import { defineCommand, type Main } from "../lib/base/io/command.ts";
import { EXCLUDE_FLAG, NUL_FLAG, readRequest } from "../lib/base/io/input.ts";
import { openProject, type Project } from "../lib/base/io/project.ts";
import { withSession } from "../lib/validate/io/store.ts";
import { type ValidateOptions as VerifyOptions, verify } from "../lib/validate/io/verify.ts";
import { staleFailure } from "../lib/validate/messages.ts";
import { promptText, type Report, summaryText } from "../lib/validate/report.ts";

export { type CatchUpData, type ConversationOptions, catchUp, record } from "../lib/validate/io/conversation.ts";

/** What to verify, and what to return. */
export interface ValidateOptions extends Omit<VerifyOptions, "searched"> {
  /** Words to search for. The best matches are selected whole, within `budget` tokens. */
  search?: string | undefined;
  budget?: number | undefined;
}

async function search(project: Project, options: ValidateOptions): Promise<VerifyOptions["searched"]> {
  if (options.search === undefined) {
    if (options.budget !== undefined) throw new Failure("usage", "--budget limits --search. Give both.");
    return undefined;
  }
  const [{ query }, { selectBySearch }] = await Promise.all([
    import("./query.ts"),
    import("../lib/query/io/select-files.ts"),
  ]);
  const { root, stateDir, exclude, lockTimeout } = options;
  const { matches } = await query({ root, stateDir, exclude, lockTimeout, kind: "search", text: options.search });
  return selectBySearch(project, matches, options.budget);
}

/** The result of `validate`. */
export type ValidateData = Project["carried"] & Report;

/** Verifies files. It fails if one cannot be read, and under `check` if one is not `valid`. */
export async function validate(options: ValidateOptions = {}): Promise<ValidateData> {
  const project = await openProject(options);
  const searched = await search(project, options);
  const report = await withSession(project, options, (session) => verify(project, session, { ...options, searched }));
  const data = { ...project.carried, ...report };
  const stale = options.check ? data.files.filter(({ state }) => state !== "valid") : [];
  if (stale.length > 0) throw staleFailure(stale, data);
  return data;
}

/** The command. */
export const main: Main = defineCommand({
  name: "validate",
  description: "Compares files with a session's content cache, and resyncs what has changed.",
  usage: ["[PATH | FOLDER | GLOB | -]..."],
  examples: [
    "freshmap validate --session novel --raw chapters/03.md",
    'freshmap validate --session novel --content --query "Does outline.md agree with 03.md?"',
    "freshmap validate --session novel --diff --raw",
  ],
  flags: {
    session: { type: "string", value: "ID", help: "The conversation whose cache is used" },
    query: { type: "string", value: "TEXT", help: "Verify the files that this request mentions" },
    search: { type: "string", value: "WORDS", help: "Verify the files that best match these words" },
    budget: { type: "integer", value: "TOKENS", help: "The most that --search selects (default: 20000)" },
    content: { type: "boolean", help: "Return each file's verified content" },
    diff: { type: "boolean", help: "Return a unified diff for each file that has changed" },
    "word-diff": { type: "boolean", help: "Return diffs of words, which suit prose" },
    raw: { type: "boolean", help: "Print the contents (with --diff, the diffs) and the notice, for a prompt" },
    check: { type: "boolean", help: "Change nothing, and exit 1 if anything is stale" },
    paranoid: { type: "boolean", help: "Rehash every file, whatever its metadata says" },
    forget: { type: "list", value: "PATH", help: "Drop a file, folder or glob from the session (repeatable)" },
    reset: { type: "boolean", help: "Empty the session and clear its notice" },
    quiet: { type: "boolean", short: "q", help: "Log to the audit log only" },
    "lock-timeout": { type: "number", value: "SECONDS", help: "How long to wait for another call (default: 30)" },
    ...EXCLUDE_FLAG,
    ...NUL_FLAG,
  },
  async run(invocation) {
    const { flags } = invocation;
    refuseTogether(flags, "check", ["content", "raw", "forget", "reset", "search"]);
    const { project, named, piped } = await readRequest(invocation, true);
    const { scope, skipped, deleted_files } = piped;
    const files = piped.files ?? piped.changed_files ?? (deleted_files && []);
    const diff = flags.diff || flags["word-diff"];
    const data = await validate({
      ...flags,
      ...project,
      paths: named.length > 0 ? named : undefined,
      input: { scope, files, skipped },
      diff,
      wordDiff: flags["word-diff"],
      content: flags.content || (flags.raw && !diff),
      lockTimeout: flags["lock-timeout"],
    });
    const raw = flags.raw ? promptText(data) : undefined;
    return { data: { ...data, deleted_files }, raw, summary: () => summaryText(data) };
  },
});

if (import.meta.main) process.exit(await main(process.argv.slice(2)));
