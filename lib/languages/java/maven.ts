// Maven's pom.xml.
import { XMLParser, XMLValidator } from "fast-xml-parser";
import { type Facts, gapFacts } from "../../model/facts.ts";
import { tableOf } from "../shared/data-shapes.ts";
import { type Dependency, manifestFacts } from "../shared/manifest.ts";

/** The facts of a pom.xml. A version that is one of its own properties is filled in. */
export function pomFacts(text: string): Facts {
  const validity = XMLValidator.validate(text.trimStart());
  if (validity !== true) return gapFacts("not parsed: it is not valid XML", validity.err.line);
  const project = tableOf(new XMLParser({ parseTagValue: false }).parse(text).project);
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
    description: filled(project.description).replace(/\s+/g, " "),
    dependencies,
  });
}
