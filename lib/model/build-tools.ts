// What a language says of its build tools, for an agent's briefing.

/** What the folder of a build file has. */
export interface BuildFolder {
  /** Whether a file is in the folder or in one above it. */
  has(name: string): boolean;
  /** Whether its manifest depends on a package. */
  uses(name: string): boolean;
  scripts: Readonly<Record<string, string>>;
}

/** A tool, known by the name of its build file. */
export interface BuildTool {
  file: RegExp;
  /** What runs a script of the manifest, as `npm run` does. */
  scriptRunner?(folder: BuildFolder): string;
  /** Its usual commands to run and test a project. */
  commands?(folder: BuildFolder): string[];
}
