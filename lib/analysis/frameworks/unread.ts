// Well-known frameworks that freshmap does not read. Using one is a gap that names it.

import type { Gap } from "../../model/project-map.ts";
import { dependencyOf } from "../resolve/packages.ts";
import type { Framework } from "./framework.ts";

/** That gap. */
export function unreadGap({ id, provides }: Framework, file: string): Gap {
  const reason = `uses ${id}, whose ${provides} are not read`;
  return { file, line: null, reason, unread: { kind: "framework", name: id } };
}

/** Frameworks by their names, each with a pattern for the imports that show its use. */
export function unreadPatterns(provides: Framework["provides"], imports: Record<string, RegExp>): Framework[] {
  return Object.entries(imports).map(([id, packages]) => ({ id, provides, packages }));
}

/** Frameworks by their names, each with a pattern for the dependency that shows its use in one kind of manifest. */
export function unreadModules(
  provides: Framework["provides"],
  manifest: RegExp,
  modules: Record<string, RegExp>,
): Framework[] {
  return Object.entries(modules).map(([id, pattern]) => ({
    id,
    provides,
    readFiles({ sources }, { gaps }) {
      for (const { path, outline } of sources.matching(manifest)) {
        const required = Object.keys(outline.package?.dependencies ?? {});
        if (required.some((name) => pattern.test(name)) && !sources.languages.isTestCode(path))
          gaps.push(unreadGap({ id, provides }, path));
      }
    },
  }));
}

/** Frameworks that are known by an import of one of these names, which white space separates. */
export function unreadImports(provides: Framework["provides"], names: string): Framework[] {
  return names.split(/\s+/).map((id) => ({ id, provides, packages: new RegExp(`^${id.replaceAll(".", "\\.")}$`) }));
}

/** Frameworks that are known by a manifest's dependency on one of these packages. */
export function unreadDependencies(provides: Framework["provides"], names: string): Framework[] {
  return names.split(/\s+/).map((id) => ({
    id,
    provides,
    readFiles({ modules, sources }, { gaps }) {
      for (const workspace of modules.packages.all) {
        if (dependencyOf(workspace, id) && !sources.languages.isTestCode(workspace.file))
          gaps.push(unreadGap({ id, provides }, workspace.file));
      }
    },
  }));
}
