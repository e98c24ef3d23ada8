// The watcher on real files and the kernel's own events. Each test compares an update with the disk straight after a change.
import { describe, expect, test } from "bun:test";
import { closeSync, linkSync, openSync, rmSync, writeSync } from "node:fs";
import { join } from "node:path";
import { openInotify } from "../../lib/base/io/inotify.ts";
import { openProject } from "../../lib/base/io/project.ts";
import { Watcher } from "../../lib/patch/io/watch/watcher.ts";
import { project, write } from "../support/project.ts";
import { untilAged } from "../support/stamps.ts";

const FILES = { ".gitignore": "build\n", "build/x": "", "out/.gitignore": "*\n", "src/a.ts": "", "src/b.ts": "" };

/** A watched project. `changed` gives the paths that the next update would look at, or undefined for all. */
async function watched(adapt = (inotify) => inotify) {
  const root = project(FILES);
  const opened = await openProject({ root });
  const watcher = new Watcher(adapt(openInotify()));
  const known = { files: [], skipped: [] };
  const changed = () => {
    const look = watcher.look(opened, known, []);
    look.list({});
    look.settle(known);
    return look.within && [...look.within].sort();
  };
  /** Waits until no stamp is as new as its record. */
  const settle = async () => {
    for (let turn = 0; turn < 2; turn++) await untilAged(root).then(changed);
    expect(changed()).toEqual([]);
  };
  await settle();
  return { root, watcher, changed, settle, at: (path) => join(root, path) };
}

const FEW_WATCHES = (inotify) => ({ ...inotify, limit: 2 });
const NONE_LEFT = (inotify) => ({ ...inotify, add: (path) => (/\.\w+$/.test(path) ? -1 : inotify.add(path)) });

describe.if(process.platform === "linux").each([
  ["with a watch on each file", undefined],
  ["past its share of the watches", FEW_WATCHES],
  ["when the watches have run out", NONE_LEFT],
])("%s, it notices", (_, adapt) => {
  test.each(["src/twin.ts", "build/twin.ts", "../twin.ts"])("writes through the new name %s", async (twin) => {
    const { root, changed, settle, at } = await watched(adapt);
    linkSync(at("src/a.ts"), at(twin));
    write(root, { [twin]: "one" });
    expect(changed()).toContain("src/a.ts");
    await settle();
    write(root, { [twin]: "two" });
    expect(changed()).toContain("src/a.ts");
    expect(changed()).not.toContain("src/b.ts");
  });

  test("a write through a name that is gone again", async () => {
    const { changed, settle, at } = await watched(adapt);
    linkSync(at("src/a.ts"), at("../twin.ts"));
    const fd = openSync(at("../twin.ts"), "w");
    rmSync(at("../twin.ts"));
    await settle();
    writeSync(fd, "late");
    expect(changed()).toEqual(["src/a.ts"]);
    closeSync(fd);
  });

  test("new rules in an ignore file that ignores itself, written through another name", async () => {
    const { root, changed, at } = await watched(adapt);
    linkSync(at("out/.gitignore"), at("../rules"));
    write(root, { "../rules": "" });
    expect(changed()).toEqual(["out"]);
  });
});

test.if(process.platform === "linux")("a link that is made in the middle of a walk hides neither name", async () => {
  const { root, watcher, changed, settle, at } = await watched();
  const opened = await openProject({ root });
  write(root, { "lib/c.ts": "" });
  await settle();
  // The first file found gets a name in the folder that has not been read yet.
  let names;
  const found = (path) => {
    if (names || !path.endsWith(".ts")) return;
    names = [path, path.startsWith("src/") ? "lib/twin.ts" : "src/twin.ts"];
    linkSync(...names.map(at));
  };
  expect(watcher.folders.list(opened, undefined, { found }).files).toContain(names[1]);
  await settle();
  write(root, { [names[1]]: "new" });
  expect(changed()).toEqual(names.sort());
});
