// Tests start real processes, so they get more time than Bun's default, and their folders are removed at the end.
import { afterAll } from "bun:test";
import { readFileSync } from "node:fs";
import { removeScratch, scratch } from "./project.ts";

// Bun resets the default timeout for each test file, and bunfig.toml has no key for it. So each file gets this call,
// on its first line, which keeps the line numbers.
const SET_TIMEOUT = 'import { setDefaultTimeout as allowTime } from "bun:test"; allowTime(120_000);';

Bun.plugin({
  name: "timeout",
  setup(build) {
    build.onLoad({ filter: /\.test\.ts$/ }, ({ path }) => ({
      contents: SET_TIMEOUT + readFileSync(path, "utf8"),
      loader: "ts",
    }));
  },
});

// Library calls keep their key where the commands do, and not in the home of whoever runs the tests.
process.env.XDG_STATE_HOME = `${scratch}/.local/state`;

afterAll(removeScratch, 120_000);
