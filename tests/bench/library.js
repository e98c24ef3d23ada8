// Calls the built library's operations, one for each line of standard input, and prints a line when each is done.
import { createInterface } from "node:readline";

const library = await import(new URL("../../dist/index.js", import.meta.url).href);
for await (const line of createInterface({ input: process.stdin })) {
  const [name, options] = JSON.parse(line);
  await library[name](options);
  console.log("done");
}
