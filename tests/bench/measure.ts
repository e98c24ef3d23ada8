// Times jobs, and finds their peak memory. A job is a `command` to run as a process, or a function to `call`.
import { spawn, spawnSync } from "node:child_process";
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

/** Runs a job, and returns the most megabytes that its processes were seen to hold together. */
async function peakMegabytes(job) {
  if (job.call) return void (await timeOnce(job));
  await job.before?.();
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

/**
 * Each job's median time and its peak memory. A first round warms the caches and watches the memory. In the timed
 * rounds the jobs take turns, so that a busy moment costs them all alike.
 */
export async function measure(jobs, rounds) {
  const runs = [];
  for (const [name, job] of Object.entries(jobs)) runs.push({ name, job, mb: await peakMegabytes(job), times: [] });
  for (let round = 0; round < rounds; round++) for (const { job, times } of runs) times.push(await timeOnce(job));
  return Object.fromEntries(
    runs.map(({ name, mb, times }) => [name, { mb, ms: times.sort((a, b) => a - b)[times.length >> 1] }]),
  );
}
