// Each Python fixture is loaded with the real framework, and the map must list exactly what that serves.
import { expect, test } from "bun:test";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { FIXTURES, fixture, mapOf, routeLines } from "../../../support/link.ts";

const MODULES = {
  django: ["django", "rest_framework"],
  flask: ["flask", "flask_restful"],
  fastapi: ["fastapi", "httpx"],
  starlette: ["starlette"],
};

/** A Python that has these modules. Debian's packages are seen only by its own. */
function pythonWith(modules) {
  const check = `import importlib.util as u, sys; sys.exit(not all(map(u.find_spec, ${JSON.stringify(modules)})))`;
  return ["python3", "/usr/bin/python3"].find((python) => spawnSync(python, ["-c", check]).status === 0);
}

/** Without converters, which Django does not print for a regular expression, and without HEAD, which GET implies. */
function comparable(lines) {
  const kept = lines.filter((line) => !line.startsWith("HEAD "));
  return [...new Set(kept.map((line) => line.replace(/<\w+:/g, "<")))].sort();
}

for (const [framework, modules] of Object.entries(MODULES)) {
  const python = pythonWith(modules);
  if (!python) console.warn(`No Python has ${modules.join(" and ")}: the comparison with ${framework} is skipped.`);

  test.skipIf(!python)(
    `the map lists what ${framework} serves`,
    async () => {
      const options = { cwd: join(FIXTURES, framework), encoding: "utf8" };
      const run = spawnSync(python, ["-B", join(import.meta.dirname, "served.py"), framework], options);
      expect(run.status, run.stderr).toBe(0);
      const served = JSON.parse(run.stdout);
      const map = await mapOf(fixture(framework));
      expect(served.routes.length).toBeGreaterThan(5);
      expect(comparable(routeLines(map))).toEqual(comparable(served.routes));
      const models = map.models.map(({ name, table, fields }) => [name, table, fields.toSorted()]);
      expect(models.sort()).toEqual(served.models.sort());
    },
    60_000,
  );
}
