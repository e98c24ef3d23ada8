// Variables that are declared to a library for flags or settings, which then reads them.
import { expect, test } from "bun:test";
import { mapOf } from "../support/link.ts";

test.each([
  [
    "a.py",
    '@click.option("--heat", envvar=["HEAT", "OLD"])\n@click.option("--id", envvar="ID", required=True)\ndef f(): pass',
    "HEAT? ID OLD?",
  ],
  [
    "a.rs",
    'struct A {\n#[arg(long, env, default_value = "1")]\n/// Doc\nmax_heat: u8 }\nfn f() { Arg::new("a").env("ID"); cmd.env("SET", "1"); }',
    "ID MAX_HEAT?",
  ],
  ["a.ts", 'import { Option } from "commander";\nnew Option("--heat").env("HEAT");', "HEAT?"],
  ["a.js", 'import convict from "convict";\nconvict({ heat: { env: "HEAT", default: 1 } });', "HEAT?"],
  ["b.js", 'export const stage = { env: "PROD" };', ""],
  ["A.java", 'class A { @Option(names = "-h", defaultValue = "${env:HEAT:-1}") int heat; }', "HEAT?"],
])("%s: %s", async (path, text, expected) => {
  const { env } = await mapOf({ [path]: text });
  expect(env.map(({ name, has_default }) => name + (has_default ? "?" : "")).join(" ")).toBe(expected);
});
