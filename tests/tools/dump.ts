// Prints what freshmap reads from a file: npm run dump -- FILE [facts] [program] [symbols]
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { VIEWS } from "./views.ts";

const [path, ...wanted] = process.argv.slice(2);
if (!path || wanted.some((name) => !Object.hasOwn(VIEWS, name))) {
  console.error(`Usage: npm run dump -- FILE [${Object.keys(VIEWS).join("] [")}]`);
  process.exit(2);
}
// The path counts as it is typed, since some facts depend on a file's folders.
const bytes = readFileSync(resolve(process.env.INIT_CWD ?? "", path));
for (const name of wanted.length > 0 ? wanted : Object.keys(VIEWS))
  console.log([`# ${name}`, ...(await VIEWS[name](path, bytes))].join("\n"));
