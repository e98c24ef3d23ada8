// The command line of `orchestrate`: its flags, and which go with which action.
import { Failure, quote } from "../../base/failure.ts";
import { type Flags, refuseTogether } from "../../base/input/flags.ts";
import { MAX_INPUT_BYTES } from "../../base/input/limits.ts";
import type { Invocation } from "../../base/io/command.ts";
import { NUL_FLAG, projectOptions } from "../../base/io/input.ts";
import { readDocument } from "../../base/io/read.ts";
import { readStdin } from "../../base/io/stdio.ts";
import { decode } from "../../base/text.ts";
import { parseInput } from "../input.ts";
import { parsePlan } from "../read.ts";
import type { OrchestrateOptions } from "./context.ts";

/** The flags of `orchestrate`. */
export const ORCHESTRATE_FLAGS = {
  input: {
    type: "string",
    value: "FILE",
    help: 'The first step\'s input: JSON or a list of paths ("-": standard input)',
  },
  ...NUL_FLAG,
  goal: { type: "string", value: "TEXT", help: "What the planner is to achieve" },
  planner: { type: "string", value: "COMMAND", help: "A shell command that reads the goal as JSON and prints a plan" },
  plan: { type: "string", value: "FILE", help: "resume: go on with this edited plan" },
  from: { type: "string", value: "STEP", help: "resume: run this step and all after it again" },
  approve: { type: "string", value: "DIGEST", help: "First act of approval: the plan_digest that plan gave" },
  confirm: { type: "string", value: "PHRASE", help: "Second act of approval: the phrase" },
  raw: { type: "boolean", help: "plan, status: print the bare plan" },
} as const satisfies Flags;

type FlagName = keyof typeof ORCHESTRATE_FLAGS;

const SOURCE: FlagName[] = ["input", "null", "goal", "planner"];
const TAKES: Readonly<Record<OrchestrateOptions["action"], FlagName[]>> = {
  plan: [...SOURCE, "raw"],
  run: [...SOURCE, "approve", "confirm"],
  resume: [...SOURCE, "approve", "confirm", "plan", "from"],
  status: ["raw"],
  cancel: [],
};

function isAction(word: string): word is OrchestrateOptions["action"] {
  return Object.hasOwn(TAKES, word);
}

/** Turns a command line into options, reading standard input where `-` asks for it. */
export function readArguments({ flags, operands }: Invocation<typeof ORCHESTRATE_FLAGS>): OrchestrateOptions {
  const [action = "", subject, ...extra] = operands;
  if (!isAction(action)) {
    const problem = action === "" ? "Name an action" : `${quote(action)} is not an action`;
    throw new Failure("usage", `${problem}. The actions are ${Object.keys(TAKES).join(", ")}. See --help.`);
  }
  const names = Object.keys(ORCHESTRATE_FLAGS) as FlagName[];
  const stray = names.find((name) => flags[name] !== undefined && !TAKES[action].includes(name));
  if (stray) throw new Failure("usage", `--${stray} does not go with "${action}". See --help.`);
  refuseTogether(flags, "plan", ["planner"]);
  const dash = extra[0] === "-" && flags.input === undefined && TAKES[action].includes("input");
  const unexpected = extra[dash ? 1 : 0];
  if (unexpected !== undefined) throw new Failure("usage", `Unexpected argument ${quote(unexpected)}. See --help.`);

  const subjectIsPlan = action === "run" || (action === "plan" && flags.planner === undefined);
  const planFile = subjectIsPlan ? subject : flags.plan;
  const inputFile = dash ? "-" : flags.input;
  if (planFile === "-" && inputFile === "-")
    throw new Failure("usage", "Standard input is the plan or its input, not both.");
  if (flags.null && inputFile === undefined) throw new Failure("usage", "-z describes a list of paths: add --input.");
  const label = (file: string): string => (file === "-" ? "Standard input" : quote(file));
  const read = (file: string): string => (file === "-" ? decode(readStdin()) : readDocument(file, MAX_INPUT_BYTES));
  const given =
    inputFile === undefined ? undefined : parseInput(read(inputFile), label(inputFile), flags.null === true);
  const { goal, planner, from, approve, confirm } = flags;
  const repeated = (["plan", "from"] as const).flatMap((name) => (flags[name] ? [`--${name}=${flags[name]}`] : []));
  return {
    ...projectOptions(flags, given?.piped),
    action,
    run: subjectIsPlan ? undefined : subject,
    plan: planFile === "-" ? parsePlan(read(planFile), label(planFile)) : planFile,
    input: given?.data,
    ...{ goal, planner, from, approve, confirm },
    sourceArgs: [
      ...(subjectIsPlan && subject !== undefined ? [subject.replace(/^-./, "./$&")] : []),
      ...(inputFile === undefined ? [] : [`--input=${inputFile}`, ...(flags.null ? ["-z"] : [])]),
      ...repeated,
    ],
  };
}
