// A sweep that goes by folders' stamps lists what a walk lists.

import { expect, test } from "bun:test";
import { mkdirSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { openProject } from "../../lib/base/io/project.ts";
import { listProject } from "../../lib/hash/io/walk.ts";
import { analyser } from "../../lib/languages/io/analyser.ts";
import { cacheSettings, readBaseline } from "../../lib/patch/io/baseline.ts";
import { updateCache } from "../../lib/patch/io/current-map.ts";
import { lookByStamps } from "../../lib/patch/io/folder-stamps.ts";
import { git, repository, write } from "../support/project.ts";
import { untilAged } from "../support/stamps.ts";

/** The paths that the next update would look at, or undefined for all. */
function looked(project) {
  const { index } = readBaseline(project, cacheSettings(project, undefined));
  const { within } = lookByStamps(project, index, [], () => {});
  return within && [...within].sort();
}

/** Updates the cache, once its stamps will prove something. */
async function settle(project) {
  await untilAged(project.root);
  return updateCache(analyser, project, {}, "sweep");
}

test.if(process.platform === "linux")("it reads no folder that is as it was, and misses no change", async () => {
  const root = repository({ ".gitignore": "out\n", "a/b/c.txt": "", "a/d.txt": "", "out/e.txt": "", "z/y.txt": "" });
  write(root, { "cache/.gitignore": "*\n", "cache/f.txt": "" });
  mkdirSync(join(root, "a/empty"));
  mkdirSync(join(root, ".freshmap"));
  symlinkSync("../out/later.txt", join(root, "z/link.txt"));
  const project = await openProject({ root });
  const changes = [
    () => {},
    () => write(root, { "a/empty/g.txt": "" }),
    () => renameSync(join(root, "a/b"), join(root, "z/b")),
    () => write(root, { "cache/.gitignore": ".gitignore\n" }),
    () => write(root, { "out/later.txt": "" }),
    () => git(root, "add", "-f", "out/e.txt"),
    () => write(root, { ".git/info/exclude": "g.txt\n" }),
    () => write(root, { "z/pyvenv.cfg": "" }),
    () => rmSync(join(root, "z/pyvenv.cfg")),
    () => mkdirSync(join(root, "cache/.git")) ?? write(root, { "new.txt": "" }),
    () => write(root, { "cache/.git/HEAD": "" }),
  ];
  for (const change of changes) {
    change();
    const { files } = await settle(project);
    expect(files.map(({ path }) => path)).toEqual(listProject(project).files);
  }
  write(root, { "a/h.txt": "" });
  expect(looked(project)).toEqual(["a/h.txt", "cache"]);
});

test.if(process.platform === "linux")("a skipped link is listed again only once its reason has changed", async () => {
  const root = repository({ ".gitignore": "out\n", "a/b.txt": "", "out/c.txt": "" });
  symlinkSync("../out/target", join(root, "a/link"));
  mkdirSync(join(root, ".freshmap"));
  const project = await openProject({ root });
  const steps = [
    [() => {}, ["broken link"]],
    [() => mkdirSync(join(root, "out/target")), ["link to a folder, not followed"]],
    [() => write(root, { "a/.gitignore": "link\n" }), []],
    [() => rmSync(join(root, "a/.gitignore")), ["link to a folder, not followed"]],
    [() => rmSync(join(root, "a/link")), []],
  ];
  for (const [change, reasons] of steps) {
    change();
    await settle(project);
    const { index } = readBaseline(project, cacheSettings(project, undefined));
    expect(index.skipped.map(({ reason }) => reason)).toEqual(reasons);
    expect(looked(project)).toEqual([]);
  }
});

test.if(process.platform === "linux")(
  "after `git add`, a large project is walked once, under the same version",
  async () => {
    const root = repository(Object.fromEntries(Array.from({ length: 500 }, (_, at) => [`notes/${at}.txt`, ""])));
    write(root, { "new.txt": "" });
    mkdirSync(join(root, ".freshmap"));
    const project = await openProject({ root });
    const { version } = (await settle(project)).data;
    git(root, "add", "new.txt");
    expect(looked(project)).toBeUndefined();
    expect((await updateCache(analyser, project, {}, "sweep")).data.version).toBe(version);
    expect(looked(project)).toEqual([]);
  },
);
