// Maven's pom.xml.

import { tableOf } from "../../analysis/manifests/data-shapes.ts";
import { type Dependency, manifestFacts } from "../../analysis/manifests/manifest.ts";
import { xmlFacts } from "../../analysis/manifests/xml.ts";
import type { Facts } from "../../model/facts.ts";

function projectFacts(project: Record<string, unknown>): Facts {
  const properties = new Map(Object.entries(tableOf(project.properties)));
  const filled = (value: unknown): string =>
    typeof value === "string"
      ? value.replace(/\$\{([\w.-]*version)\}/gi, (whole, key) => String(properties.get(key) ?? whole))
      : "";
  const listed = [project.parent ?? [], tableOf(project.dependencies).dependency ?? []].flat().map(tableOf);
  const dependencies = listed.map(
    ({ groupId, artifactId, version, scope }): Dependency => [
      `${filled(groupId)}:${filled(artifactId)}`,
      filled(version),
      scope === "test",
    ],
  );
  return manifestFacts({
    name: project.artifactId,
    description: filled(project.description),
    dependencies,
  });
}

/** The facts of a pom.xml. A version that is one of its own properties is filled in. */
export function pomFacts(text: string): Facts {
  return xmlFacts(text, ({ project }) => projectFacts(tableOf(project)));
}
