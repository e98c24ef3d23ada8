// Simulated agents that read and write a few files at once, with or without the hooks, and are killed now and then.
// Each write adds one line to what its agent knows of the file, so a line that is missing at the end is a lost update.
// The choices are seeded; the order in which the agents meet is the scheduler's.
import { project, read, write } from "../../support/project.ts";
import { bin, start } from "../../support/run.ts";
import { agent, DIALECTS } from "./support.ts";

const HOSTS = Object.keys(DIALECTS);
const HEAD = "Notes";
/** An agent that is refused for this long is deadlocked: a claim lasts 15 s. */
const PATIENCE_MS = 120_000;

class Killed extends Error {}

function seeded(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

/** One agent's life. It knows only what it has read, or been shown in an answer that reached it. */
class Worker {
  known = new Map();
  lives = 0;

  constructor(world, index) {
    Object.assign(this, {
      world,
      index,
      host: HOSTS[index % HOSTS.length],
      random: seeded(world.seed * 7919 + index * 104729),
    });
    this.beginSession();
  }

  beginSession() {
    this.me = agent(this.world.root, this.host, `agent-${this.index}-${this.lives++}`);
    this.known.clear();
  }

  /** Time passes, in which the others act and this agent may die. */
  async pause() {
    await Bun.sleep(this.random() * 8);
    if (this.random() < this.world.killRate) throw new Killed();
  }

  /** Kills a real hook process at some point in its run, or just after it, along with the agent that waits for it. */
  async dieIn(name, fields) {
    const input = this.me.eventOf(name, fields);
    const { child, done } = start([...bin(), "hook", this.host], { cwd: this.world.root, input });
    const began = performance.now();
    const timer = setTimeout(() => child.kill("SIGKILL"), this.world.hookMs * (0.5 + this.random() * 0.7));
    const { signal } = await done;
    clearTimeout(timer);
    // Kills aim at the end of a hook's run, where it writes.
    this.world.hookMs = signal ? this.world.hookMs * 1.05 : performance.now() - began;
    if (signal) this.world.tally.killedHooks++;
    throw new Killed();
  }

  async send(name, fields) {
    if (!this.world.hooks) return { text: "" };
    if (this.random() < this.world.killRate) await this.dieIn(name, fields);
    const reply = await this.me.send(name, fields);
    let path;
    for (const line of reply.text.split("\n")) {
      path = /^- (\S+): /.exec(line)?.[1] ?? path;
      if (/^\+(?!\+\+ )/.test(line)) this.known.get(path)?.add(line.slice(1));
      // Claude Code shows these lines by itself.
      if (line.includes("unless another note")) this.learn(path, read(this.world.root, path));
      else if (line.includes("read it again")) this.known.delete(path);
    }
    return reply;
  }

  learn(path, text) {
    this.known.set(path, new Set(text.trimEnd().split("\n")));
  }

  async read(path) {
    const content = read(this.world.root, path);
    if (this.host === "cursor") await this.send("beforeReadFile", { file_path: path, content });
    await this.pause();
    const reply = await this.send("post", this.me.dialect.read(path, content));
    this.learn(
      path,
      content +
        (reply.text
          .split(/^- /m)
          .find((part) => part.startsWith(path))
          ?.match(/(?<=^\+)line .*\n/gm)
          ?.join("") ?? ""),
    );
    this.world.tally.reads++;
  }

  async write(path) {
    const { root, tally, written } = this.world;
    const line = `line ${this.index}.${this.lives}.${tally.writes}.${this.random().toFixed(6)}`;
    const isWhole = this.random() < 0.75;
    for (const began = performance.now(); ; tally.refusals++) {
      tally.longestWait = Math.max(tally.longestWait, performance.now() - began);
      if (performance.now() - began > PATIENCE_MS)
        throw new Error(`Deadlock: agent ${this.index} cannot write ${path}`);
      if (!this.known.has(path)) await this.read(path);
      const text = `${[...this.known.get(path), line].join("\n")}\n`;
      const call = isWhole ? this.me.dialect.write(path, text) : this.me.dialect.edit(path, HEAD, `${HEAD}\n${line}`);
      await this.pause();
      if ((await this.send("pre", call)).verdict) continue;
      // An edit tool reads the file, and writes it a moment later.
      const edited = read(root, path).replace(HEAD, `${HEAD}\n${line}`);
      await this.pause();
      write(root, { [path]: isWhole ? text : edited });
      written.push([path, line]);
      this.known.get(path)?.add(line);
      tally.writes++;
      await this.pause();
      return void (await this.send("post", call));
    }
  }

  async live() {
    const { tally, operations, paths } = this.world;
    for (let isResuming = false; tally.reads + tally.writes < operations; ) {
      try {
        if (isResuming) await this.send("start", { source: "resume" });
        isResuming = false;
        const [path, choice] = [paths[Math.floor(this.random() * paths.length)], this.random()];
        if (choice < 0.05) {
          await this.send("stop", {});
          await this.send("prompt", { prompt: "Go on" });
        } else await (choice < 0.5 ? this.read(path) : this.write(path));
      } catch (error) {
        if (!(error instanceof Killed)) throw error;
        tally.kills++;
        // Cursor has no event for a resumed conversation.
        isResuming = this.host !== "cursor" && this.random() < 0.8;
        if (!isResuming) this.beginSession();
      }
    }
  }
}

/** Runs the agents until they have made so many reads and writes, and counts what happened. */
export async function soak({ seed, operations, hooks, agents = 8, files = 12, killRate = 0.005 }) {
  const paths = Array.from({ length: files }, (_, index) => `notes-${index}.txt`);
  const root = project(Object.fromEntries(paths.map((path) => [path, `${HEAD}\n`])));
  const tally = { reads: 0, writes: 0, refusals: 0, kills: 0, killedHooks: 0, longestWait: 0 };
  const world = { root, paths, seed, operations, hooks, killRate, tally, written: [], hookMs: 200 };
  await Promise.all(Array.from({ length: agents }, (_, index) => new Worker(world, index).live()));
  const lost = world.written.filter(([path, line]) => !read(root, path).includes(`${line}\n`));
  return { ...tally, lost: lost.length };
}
