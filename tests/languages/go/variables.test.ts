import { expect, test } from "bun:test";
import { mapOf } from "../../support/link.ts";

async function read(body) {
  const { env, gaps } = await mapOf({ "main.go": `package main\nfunc main() {\n${body}\n}\n` });
  return [...env.map(({ name, has_default }) => name + (has_default ? "?" : "")), ...gaps.map(({ line }) => line)];
}

test.each([
  ['f := cli.StringFlag{Name: "a", EnvVar: "HEAT, OLD_HEAT"}', ["HEAT?", "OLD_HEAT?"]],
  ['f := &cli.StringFlag{EnvVars: []string{"HEAT"}, Usage: "NOT_ONE", Required: true}', ["HEAT"]],
  [
    'f := &cli.IntFlag{Sources: cli.NewValueSourceChain(cli.EnvVar("HEAT"), cli.EnvVars("no_proxy"))}',
    ["HEAT?", "no_proxy?"],
  ],
  ['heat := kingpin.Flag("heat", "").Envar("HEAT").Required().Int()', ["HEAT"]],
  [
    'v.SetEnvPrefix("kiln")\nv.BindEnv("heat")\nv.BindEnv("db.url", "DB_URL")\nv.GetInt("unbound")',
    ["DB_URL", "KILN_HEAT"],
  ],
  [
    'viper.AutomaticEnv()\nviper.SetEnvKeyReplacer(strings.NewReplacer(".", "_"))\nviper.SetDefault("db.port", 1)\nviper.GetString("db.host")',
    ["DB_HOST", "DB_PORT?", 3],
  ],
  ['k.Load(env.Provider("KILN_", ".", nil), nil)\nfile.Provider("a")', [3]],
])("%s", async (body, expected) => expect(await read(body)).toEqual(expected));
