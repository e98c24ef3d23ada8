// What rendering needs to know of the languages.
import type { FileKinds } from "../render/section.ts";
import { classify, isTestCode, LANGUAGES } from "./list.ts";

/** It is handed to `render`, which imports no language. */
export const FILE_KINDS: FileKinds = {
  isTest: isTestCode,
  roleOf: (path) => classify(path)?.kind.role,
  libraries: () => LANGUAGES.flatMap(({ libraries = "" }) => libraries.match(/\S+/g) ?? []),
};
