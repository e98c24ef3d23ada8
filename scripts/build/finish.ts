// The last step of the build: stores the code's version, and keeps only the declarations that the library's types reach.
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { codeVersion } from "../../lib/base/io/code-version.ts";

writeFileSync("dist/code-version", codeVersion());

const reached = new Set(["dist/types/scripts/index.d.ts"]);
for (const file of reached) {
  for (const [, stem] of readFileSync(file, "utf8").matchAll(/(?:from |import\()"(\.[^"]*)\.ts"/g))
    reached.add(join(dirname(file), `${stem}.d.ts`));
}
for (const name of readdirSync("dist/types", { recursive: true, encoding: "utf8" }).sort().reverse()) {
  const path = join("dist/types", name);
  const isUnused = path.endsWith(".d.ts") ? !reached.has(path) : readdirSync(path).length === 0;
  if (isUnused) rmSync(path, { recursive: true });
}
