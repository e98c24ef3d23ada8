// Times whole processes, and finds their peak memory.
import { spawn, spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";

function start(run, { command: [program, ...args], cwd, input }) {
  return run(program, args, { cwd, input, stdio: [input === undefined ? "ignore" : "pipe", "ignore", "pipe"] });
}

function timeOnce(job) {
  job.before?.();
  const began = performance.now();
  const { status, stderr, error } = start(spawnSync, job);
  if (status !== 0) throw new Error(`${job.command.join(" ")} failed: ${error ?? stderr}`);
  return performance.now() - began;
}

/** Each job's median in milliseconds. The jobs take turns, so that a busy moment costs them all alike. */
export function medians(jobs, rounds) {
  for (const job of Object.values(jobs)) timeOnce(job);
  const times = Object.keys(jobs).map((name) => [name, []]);
  for (let round = 0; round < rounds; round++) for (const [name, list] of times) list.push(timeOnce(jobs[name]));
  return Object.fromEntries(times.map(([name, list]) => [name, list.sort((a, b) => a - b)[list.length >> 1]]));
}

function residentKilobytes(pid) {
  try {
    const own = Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1] ?? 0);
    const children = readdirSync(`/proc/${pid}/task`).flatMap(
      (task) => readFileSync(`/proc/${pid}/task/${task}/children`, "utf8").match(/\d+/g) ?? [],
    );
    return children.reduce((sum, child) => sum + residentKilobytes(child), own);
  } catch {
    // It ended between two reads.
    return 0;
  }
}

/** The most megabytes that a job and its children were seen to hold together, in a run of its own. It needs /proc. */
export async function peakMegabytes(job) {
  if (!existsSync("/proc/self/status")) return Number.NaN;
  job.before?.();
  const child = start(spawn, job);
  child.stdin?.end(job.input);
  child.stderr.resume();
  let peak = 0;
  const timer = setInterval(() => {
    peak = Math.max(peak, residentKilobytes(child.pid));
  }, 2);
  await new Promise((resolve) => child.on("close", resolve));
  clearInterval(timer);
  return peak / 1024;
}
