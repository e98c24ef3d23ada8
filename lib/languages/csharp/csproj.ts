// A .csproj file: its packages, the projects that it refers to, and the usings that it gives to all its files.

import { tableOf } from "../../analysis/manifests/data-shapes.ts";
import { type Dependency, manifestFacts } from "../../analysis/manifests/manifest.ts";
import { WITH_ATTRIBUTES, xmlFacts } from "../../analysis/manifests/xml.ts";
import { compact, type Facts } from "../../model/facts.ts";
import { globalUsing } from "./names.ts";
import { projectName } from "./projects.ts";

type Element = Record<string, unknown>;

function childrenNamed(parents: readonly Element[], name: string): Element[] {
  return parents.flatMap((parent) => [parent[name] ?? []].flat().map(tableOf));
}

function textOf(value: unknown): string {
  return typeof value === "string" ? value : "";
}

function factsOf(document: Element, path: string): Facts {
  const project = [tableOf(document.Project)];
  const items = (name: string): Element[] =>
    childrenNamed(childrenNamed(project, "ItemGroup"), name).filter(({ Include }) => textOf(Include) !== "");
  const isWeb = textOf(project[0]?.Sdk) === "Microsoft.NET.Sdk.Web";
  const dependencies: Dependency[] = [
    ...(isWeb ? [["Microsoft.AspNetCore.App", ""] as Dependency] : []),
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
  const scopes = items("Using").map(({ Include, Alias }) => globalUsing(textOf(Include), textOf(Alias)));
  return { outline: compact({ ...outline, scopes }), wiring: {} };
}

/** The facts of a project file. Others refer to a project by its file's name. */
export function csprojFacts(text: string, path: string): Facts {
  return xmlFacts(text, (document) => factsOf(document, path), WITH_ATTRIBUTES);
}
