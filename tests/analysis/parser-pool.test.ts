// The evaluator waits for a parser without returning to the event loop, which each runtime allows in its own way.
import { expect, test } from "bun:test";
import { join } from "node:path";
import { project } from "../support/project.ts";
import { bin, checkout, RUNTIMES, start } from "../support/run.ts";

const SCRIPT = `import { ParserPool } from ${JSON.stringify(join(checkout, "lib/analysis/io/parser-pool.ts"))};
const pool = new ParserPool();
const encode = (text) => new TextEncoder().encode(text);
const small = encode("export const 값 = 1;");
const large = encode(Array.from({ length: 9000 }, (_, n) => \`export const name\${n} = "\${"x".repeat(20)}";\`).join("\\n"));
const deep = encode(\`x = \${"(".repeat(200_000)}1\${")".repeat(200_000)}\`);
const agrees = async (bytes) => pool.runNow("facts", "a.ts", bytes) === (await pool.run("facts", "a.ts", bytes));
const parser = () => [...pool.workers][0];
const seen = { fresh: await agrees(small) };
const first = parser();
seen.large = await agrees(large);
seen.sameParser = parser() === first;
first.child.kill();
seen.afterKill = await agrees(small);
seen.deep = pool.runNow("program", "a.ts", deep);
seen.afterCrash = await agrees(small);
pool.close();
console.log(JSON.stringify(seen));`;

test.each(RUNTIMES)("a parser that is waited for answers as any other, and may die (%s)", async (runtime) => {
  const cwd = project({ "ask.mjs": SCRIPT });
  const { stdout, stderr } = await start([...bin(runtime).slice(0, -1), "ask.mjs"], { cwd }).done;
  expect(stderr).toBe("");
  expect(JSON.parse(stdout)).toEqual({
    fresh: true,
    large: true,
    sameParser: true,
    afterKill: true,
    deep: { gap: expect.stringContaining("too deeply nested") },
    afterCrash: true,
  });
});
