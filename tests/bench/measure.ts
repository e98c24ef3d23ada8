// Times jobs, and finds their peak memory. A job is a `command` to run as a process, or a function to `call`. The CPU
// time and the memory of the process that it names as its `server` count too.
import { dlopen } from "bun:ffi";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";

const { symbols: libc } = dlopen("libc.so.6", {
  prctl: { args: ["i32", "u64"], returns: "i32" },
  waitpid: { args: ["i32", "ptr", "i32"], returns: "i32" },
  getrusage: { args: ["i32", "buffer"], returns: "i32" },
});

// freshmap does not wait for its parsers, so their time is counted only by whoever adopts them.
const [PR_SET_CHILD_SUBREAPER, RUSAGE_CHILDREN, WNOHANG] = [36, -1, 1];
libc.prctl(PR_SET_CHILD_SUBREAPER, 1);

/** What a file of /proc holds, or "" if the process has ended. */
function proc(path) {
  try {
    return readFileSync(`/proc/${path}`, "utf8");
  } catch {
    return "";
  }
}

function tasksOf(pid) {
  try {
    return readdirSync(`/proc/${pid}/task`).map((task) => `${pid}/task/${task}`);
  } catch {
    return [];
  }
}

const childrenOf = (pid) => tasksOf(pid).flatMap((task) => proc(`${task}/children`).match(/\d+/g) ?? []);
const family = (pid) => (pid ? [pid, ...childrenOf(pid).flatMap(family)] : []);
const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
const megabytes = (pid, field = /VmRSS:\s*(\d+)/) =>
  sum(family(pid).map((each) => Number(field.exec(proc(`${each}/status`))?.[1] ?? 0))) / 1024;

/** The CPU milliseconds so far of all ended children, and of a server's processes. */
function cpuTime(server) {
  const usage = new BigInt64Array(18);
  libc.getrusage(RUSAGE_CHILDREN, usage);
  const [userSeconds, userMicros, systemSeconds, systemMicros] = [...usage].map(Number);
  const running = family(server)
    .flatMap(tasksOf)
    .map((task) => Number.parseInt(proc(`${task}/schedstat`) || "0", 10) / 1e6);
  return (userSeconds + systemSeconds) * 1000 + (userMicros + systemMicros) / 1000 + sum(running);
}

/** Waits a moment for the processes that a job has killed and left behind. */
async function reap(others) {
  const deadline = performance.now() + 500;
  for (const pid of childrenOf(process.pid).filter((each) => !others.includes(each))) {
    while (libc.waitpid(Number(pid), null, WNOHANG) === 0 && performance.now() < deadline) await Bun.sleep(1);
  }
}

function start(run, { command: [program, ...args], cwd, env, input }) {
  return run(program, args, { cwd, env, input, stdio: [input === undefined ? "ignore" : "pipe", "ignore", "pipe"] });
}

/** Runs a command to its end. */
export function runOnce(job) {
  const { status, stderr, error } = start(spawnSync, job);
  if (status !== 0 && !job.mayFail) throw new Error(`${job.command.join(" ")} failed: ${error ?? stderr}`);
}

/** Runs a command, and returns the most megabytes that its processes held together. */
async function runWatched(job) {
  const began = performance.now();
  const child = start(spawn, job);
  child.stdin?.end(job.input);
  child.stderr.resume();
  const ended = once(child, "close");
  let peak = 0;
  while (child.exitCode === null && child.signalCode === null) {
    peak = Math.max(peak, megabytes(child.pid));
    // Less often as it goes on, so that looking costs a long job next to nothing.
    await Promise.race([ended, Bun.sleep(Math.max(2, (performance.now() - began) / 100))]);
  }
  if (child.exitCode !== 0 && !job.mayFail) throw new Error(`${job.command.join(" ")} failed.`);
  return peak;
}

async function timeOnce(job, run) {
  const others = childrenOf(process.pid);
  await job.before?.();
  await reap(others);
  const [cpu, began] = [cpuTime(job.server), performance.now()];
  const mb = await (job.call ? job.call().then(() => 0) : run(job));
  const ms = performance.now() - began;
  await reap(others);
  return { ms, cpu: cpuTime(job.server) - cpu, mb };
}

/**
 * Each job's median time and CPU time, and its peak memory. A first round warms the caches and watches the memory; with
 * no further rounds, it gives the times too. The jobs take turns, so that a busy moment costs them all alike.
 */
export async function measure(jobs, rounds) {
  const runs = [];
  for (const [name, job] of Object.entries(jobs))
    runs.push({ name, job, first: await timeOnce(job, runWatched), rest: [] });
  for (let round = 0; round < rounds; round++)
    for (const { job, rest } of runs) rest.push(await timeOnce(job, runOnce));
  const results = runs.map(({ name, job, first, rest }) => {
    const median = (field) => rest.map((each) => each[field]).sort((a, b) => a - b)[rest.length >> 1] ?? first[field];
    return [name, { ms: median("ms"), cpu: median("cpu"), mb: first.mb + megabytes(job.server, /VmHWM:\s*(\d+)/) }];
  });
  return Object.fromEntries(results);
}
