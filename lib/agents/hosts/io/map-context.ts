// The map's side of a hook: keep it current, and give it to a conversation that begins.
import { spawn } from "node:child_process";
import { Failure } from "../../../base/failure.ts";
import type { Project } from "../../../base/io/project.ts";
import { selfCommand } from "../../../base/io/runtime.ts";
import { pathFromRoot, statusOf } from "../../../base/io/safe-path.ts";
import type { Lang } from "../../../base/text.ts";
import { statePaths } from "../../../update/io/cache-file.ts";
import { documentOptions } from "../../../update/io/output.ts";
import { computeUpdate } from "../../../update/io/update.ts";
import { writeMap } from "../../../update/io/write-map.ts";
import type { HookOptions } from "./options.ts";

/** Another update is usually done within this. */
const LOCK_SECONDS = 0.5;
const BACKGROUND_LOCK_SECONDS = "300";

const INTRODUCTION: Readonly<Record<Lang, (path: string | undefined) => string>> = {
  en: (path) => `freshmap: the map of this project as it is now.${path ? ` The whole map is kept in ${path}` : ""}`,
  ko: (path) => `freshmap: 이 프로젝트의 현재 구조맵입니다.${path ? ` 전체 구조맵: ${path}` : ""}`,
};

/** Updates the map, and returns its path. If another process holds the lock, the update waits its turn in the background. */
export async function refreshMap(project: Project, { output }: HookOptions): Promise<string | undefined> {
  const { root, stateDir } = project;
  // An incremental update with no cache would remark on it.
  const incremental = statusOf(statePaths(project).cache) !== undefined;
  try {
    return (await writeMap({ root, stateDir, output, incremental, lockTimeout: LOCK_SECONDS })).data.output;
  } catch (error) {
    if (!(error instanceof Failure && error.code === "lock_timeout")) throw error;
    const [program, ...launcher] = selfCommand("scripts/freshmap");
    const flags = ["--state-dir", stateDir, "--lock-timeout", BACKGROUND_LOCK_SECONDS];
    const args = [...launcher, "map", root, "--incremental", ...flags, ...(output ? ["--output", output] : [])];
    spawn(program, args, { detached: true, stdio: "ignore" }).unref();
    return undefined;
  }
}

/** The map in at most `limit` characters. It takes no lock and writes nothing, so it is current even if `refreshMap` failed. */
export async function mapContext(
  project: Project,
  { budget }: HookOptions,
  written: string | undefined,
  limit: number,
): Promise<string> {
  const [{ mapOf }, { renderDocument }, update] = await Promise.all([
    import("../../../update/snapshot.ts"),
    import("../../../render/document.ts"),
    computeUpdate(project, { scan: "sweep" }),
  ]);
  const introduction = `${INTRODUCTION[project.lang](written && (pathFromRoot(project.root, written) ?? written))}\n\n`;
  const how = { ...documentOptions(project, { budget }, "markdown"), maxCharacters: limit - introduction.length };
  return introduction + (await renderDocument(mapOf(await update.snapshot()), how));
}
