// Plans, experts and projects for the tests of orchestrate.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { project, read } from "../support/project.ts";
import { bin, run, start, until } from "../support/run.ts";

export const PHRASE = "I understand the risk and approve this change.";
export const KOREAN_PHRASE = "위험을 인지하고 수정을 승인합니다.";
export const RULES = ".cursor/core/rules.md";

/** A shell command that prints a success envelope. */
export const succeed = (data = {}) => `echo '${JSON.stringify({ status: "success", data, error_message: null })}'`;

/** A step that runs a shell script. */
export const sh = (name, script, fields = {}) => ({ name, run: ["sh", "-c", script], ...fields });

/** A step that saves its input as NAME.in, adds its name to the file `order`, and returns the data. */
export const noting = (name, data = { from: name }, fields = {}) =>
  sh(name, `cat > ${name}.in; echo ${name} >> order; ${succeed(data)}`, fields);

/** A step that fails until the file `go` exists. */
export const blocked = (name) =>
  sh(name, `test -e go || exit 3; cat > ${name}.in; echo ${name} >> order; ${succeed()}`);

/** A step that, unless the file `go` exists, starts a child, writes both process ids to `pids`, and waits. */
export const hanging = (name, prelude = "", fields = {}) =>
  sh(name, `test -e go || { ${prelude} sleep 300 & echo $$ $! > p; mv p pids; wait; }; ${succeed()}`, fields);

/** A declared edit of the core rules. */
export const edit = (fields = {}) => sh("edit", `echo new > ${RULES}; ${succeed()}`, { modifies: [RULES], ...fields });

function isRunning(pid) {
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

/** A project with core rules and plan.json, and the ways to run orchestrate in it and to see what it did. */
export function planned(plan, { runtime, files } = {}) {
  const root = project({ [RULES]: "old\n", "plan.json": Array.isArray(plan) ? { steps: plan } : plan, ...files });
  const has = (path) => existsSync(join(root, path));
  const orchestrate = (...args) => run(["orchestrate", ...args], { cwd: root, runtime });
  const pids = () => read(root, "pids").trim().split(" ");
  return {
    root,
    has,
    orchestrate,
    read: (path) => read(root, path),
    json: (path) => JSON.parse(read(root, path)),
    order: () => (has("order") ? read(root, "order").trim().split("\n") : []),
    start: (...args) => start([...bin(runtime), "orchestrate", ...args], { cwd: root }),
    runId: () => readdirSync(join(root, ".freshmap/runs")).sort().at(-1),
    untilHanging: () => until(() => has("pids"), "the step to start"),
    untilEnded: () => until(() => !pids().some(isRunning), "the step's processes to end"),
    async approved(...args) {
      const { data } = await orchestrate(...args);
      return orchestrate(...args, "--approve", data.plan_digest, "--confirm", PHRASE);
    },
  };
}

/** The status of each step of a result. */
export const statuses = ({ data }) => data.steps.map(({ status }) => status);
