// A resident process of its own, which a hook starts and which ends by itself.
import { setTimeout } from "node:timers/promises";
import type { Main } from "../../base/io/command.ts";
import type { Project } from "../../base/io/project.ts";
import { statusOf } from "../../base/io/safe-path.ts";
import { Resident } from "./resident.ts";

const LOOK_MS = 250;

/** Answers until nothing has been asked for so long, its state folder is gone, another has taken over, or a signal. */
export async function resideUntilIdle(project: Project, main: Main, idleSeconds: number): Promise<void> {
  const identity = (): string => [project.root, project.stateDir].map((path) => statusOf(path)?.ino).join();
  const own = identity();
  // It must not keep a folder from being unmounted.
  process.chdir("/");
  const resident = await Resident.start(project, main);
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"] as const) process.once(name, () => resident.retire());
  const isWanted = (): boolean => performance.now() < resident.lastAsked + idleSeconds * 1000 && identity() === own;
  while (resident.isListening && isWanted()) await setTimeout(LOOK_MS);
  await resident.stop();
}
