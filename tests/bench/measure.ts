// Times jobs, and finds their peak memory. A job is a `command` to run as a process, or a function to `call`.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";

function start(run, { command: [program, ...args], cwd, env, input }) {
  return run(program, args, { cwd, env, input, stdio: [input === undefined ? "ignore" : "pipe", "ignore", "pipe"] });
}

/** Runs a job to its end, and returns how many milliseconds it took. */
export async function timeOnce(job) {
  await job.before?.();
  const began = performance.now();
  if (job.call) await job.call();
  else {
    const { status, stderr, error } = start(spawnSync, job);
    if (status !== 0) throw new Error(`${job.command.join(" ")} failed: ${error ?? stderr}`);
  }
  return performance.now() - began;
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

/** Runs a job while watching it, and returns its time and the most megabytes that its processes held together. */
async function watchOnce(job) {
  if (job.call) return { ms: await timeOnce(job) };
  await job.before?.();
  const began = performance.now();
  const child = start(spawn, job);
  child.stdin?.end(job.input);
  child.stderr.resume();
  const ended = once(child, "close");
  let peak = 0;
  while (child.exitCode === null && child.signalCode === null) {
    peak = Math.max(peak, residentKilobytes(child.pid));
    // Less often as it goes on, so that looking costs a long job next to nothing.
    await Promise.race([ended, Bun.sleep(Math.max(2, (performance.now() - began) / 100))]);
  }
  if (child.exitCode !== 0) throw new Error(`${job.command.join(" ")} failed.`);
  return { ms: performance.now() - began, mb: peak / 1024 };
}

/**
 * Each job's median time and its peak memory. A first round warms the caches and watches the memory; with no further
 * rounds, it gives the time too. The jobs take turns, so that a busy moment costs them all alike.
 */
export async function measure(jobs, rounds) {
  const runs = [];
  for (const [name, job] of Object.entries(jobs)) runs.push({ name, job, first: await watchOnce(job), times: [] });
  for (let round = 0; round < rounds; round++) for (const { job, times } of runs) times.push(await timeOnce(job));
  const median = (times) => times.sort((a, b) => a - b)[times.length >> 1];
  return Object.fromEntries(runs.map(({ name, first, times }) => [name, { ...first, ms: median(times) ?? first.ms }]));
}
