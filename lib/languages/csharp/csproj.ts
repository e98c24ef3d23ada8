// A .csproj file: its packages, the projects that it refers to, and the usings that it gives to all its files.
import { XMLParser, XMLValidator } from "fast-xml-parser";
import { compact, type Facts, gapFacts } from "../../model/facts.ts";
import { tableOf } from "../shared/data-shapes.ts";
import { type Dependency, manifestFacts } from "../shared/manifest.ts";
import { globalUsing } from "./names.ts";
import { projectName } from "./projects.ts";

type Element = Record<string, unknown>;

function childrenNamed(parents: readonly Element[], name: string): Element[] {
  return parents.flatMap((parent) => [parent[name] ?? []].flat().map(tableOf));
}

function textOf(value: unknown): string {
  return typeof value === "string" ? value : "";
}

/** The facts of a project file. Others refer to a project by its file's name. */
export function csprojFacts(text: string, path: string): Facts {
  const validity = XMLValidator.validate(text.trimStart());
  if (validity !== true) return gapFacts("not parsed: it is not valid XML", validity.err.line);
  const parser = new XMLParser({ parseTagValue: false, ignoreAttributes: false, attributeNamePrefix: "" });
  const project = [tableOf(parser.parse(text).Project)];
  const items = (name: string): Element[] =>
    childrenNamed(childrenNamed(project, "ItemGroup"), name).filter(({ Include }) => textOf(Include) !== "");
  const dependencies = [
    ...items("PackageReference").map(
      ({ Include, Version, PrivateAssets }): Dependency => [
        textOf(Include),
        textOf(Version),
        textOf(PrivateAssets).toLowerCase() === "all",
      ],
    ),
    ...items("ProjectReference").map(({ Include }): Dependency => [projectName(textOf(Include)), ""]),
  ];
  const description = childrenNamed(project, "PropertyGroup").find((group) => group.Description)?.Description;
  const { outline } = manifestFacts({ name: projectName(path), description, dependencies });
  const declares = items("Using").map(({ Include, Alias }) => globalUsing(textOf(Include), textOf(Alias)));
  return { outline: compact({ ...outline, declares }), wiring: {} };
}
