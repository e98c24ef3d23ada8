// Files with no extension, whose first line names their language.
import { expect, test } from "bun:test";
import { query } from "../../scripts/index.ts";
import { project, write } from "../support/project.ts";

const callers = async (root, text) => (await query({ root, kind: "callers", text })).matches.map(({ file }) => file);

test("a script is source in its interpreter's language, and in no other", async () => {
  const root = project({
    "kiln.py": "def fire(): pass\n",
    "kiln.js": "exports.cool = () => {};\n",
    "src/Glaze.php": "<?php\nnamespace Shop;\nclass Glaze { static function dip() {} }\n",
    heat: "#!/usr/bin/env -S uv run --script\r\nfrom kiln import fire\r\nfire()\r\n",
    "bin/cool": '#!/usr/local/bin/node\nrequire("../kiln.js").cool();\n',
    console: "#!/usr/bin/env php\n<?php\n\\Shop\\Glaze::dip();\n",
    "bin/setup": "#!/bin/sh\nfire\ncool\n",
    firmware: Buffer.alloc(3 << 20),
  });
  expect([await callers(root, "fire"), await callers(root, "cool"), await callers(root, "Glaze.dip")]).toEqual([
    ["heat"],
    ["bin/cool"],
    ["console"],
  ]);
  expect((await query({ root, kind: "callers", text: "fire" })).caveats).toEqual([]);
  expect((await query({ root, kind: "outline", text: "bin/setup" })).caveats).not.toEqual([]);
});

test("a new first line brings a new language into the map", async () => {
  const root = project({ serve: "#!/bin/sh\n", "a.js": "" });
  const urls = async () => (await query({ root, kind: "route", text: "/*" })).matches.map(({ url }) => url);
  expect(await urls()).toEqual([]);
  write(root, {
    serve: '#!/usr/bin/python3\nfrom flask import Flask\napp = Flask("a")\n@app.get("/pots")\ndef pots(): pass\n',
  });
  expect(await urls()).toEqual(["/pots"]);
});
