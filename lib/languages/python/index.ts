// Python, with pyproject.toml.

import type { Language } from "../../analysis/language.ts";
import type { Spelling } from "../../analysis/spelling.ts";
import { sourceFiles, symbolsBy, tokensBy } from "../../analysis/tree-sitter/loaders.ts";
import { tests } from "./tests.ts";

const CODING_LINE = /^(?:[ \t\f]*(?:#.*)?\r?\n)??[ \t\f]*#.*?coding[:=][ \t]*([\w.-]+)/;

/** The language calls a special method without naming it. */
const spelling: Spelling = (name) => (/^__\w+__$/.test(name) ? undefined : name);

/** The encodings that Python and the web name differently, in more than their hyphens. */
const LABELS = new Map([
  ["cp932", "shift_jis"],
  ["cp936", "gbk"],
  ["cp949", "euc-kr"],
  ["cp950", "big5"],
  ["cp874", "windows-874"],
  ["latin9", "iso-8859-15"],
  ["macroman", "macintosh"],
  ["utf8sig", "utf-8"],
]);

/** The encoding that a comment in the first two lines declares. */
function encodingOf(head: string): string | undefined {
  const name = CODING_LINE.exec(head)?.[1]?.toLowerCase().replaceAll("_", "-");
  const bare = name?.replaceAll("-", "") ?? "";
  return LABELS.get(bare) ?? (/^(?:latin|cp)/.test(bare) ? bare : name);
}

/** The descriptor. */
export const python: Language = {
  id: "python",
  libraries: "fastapi flask django sqlalchemy sqlmodel alembic celery pydantic pytest",
  buildTools: [
    {
      file: /^(?:pyproject\.toml|requirements\.txt|setup\.py)$/,
      commands({ has, uses }) {
        const runner = has("uv.lock") ? "uv run " : has("poetry.lock") ? "poetry run " : "";
        return uses("pytest") || has("pytest.ini") || has("conftest.py") ? [`${runner}pytest`] : [];
      },
    },
    { file: /^manage\.py$/, commands: () => ["python manage.py runserver", "python manage.py test"] },
  ],
  files: [
    { ...sourceFiles([".py"], () => import("./facts.ts")), encodingOf, spelling },
    { role: "manifest", names: ["pyproject.toml"], load: async () => (await import("./pyproject.ts")).pyprojectFacts },
    {
      role: "data",
      names: [".txt"],
      matches: (path) => /(?:^|\/)(?:requirements\/[^/]+|(?:[^/]*[-_.])?requirements[^/]*)\.txt$/.test(path),
      load: async () => (await import("./pyproject.ts")).requirementsFacts,
    },
  ],
  interpreters: { ".py": /^(?:python|pypy)[\d.]*$|^uv$/ },
  vendored: /(?:^|\/)(?:(?:site|dist)-packages|__pypackages__|_vendor|_?vendored|\.eggs)\//,
  calledFrom: ["Cython", "Jupyter Notebook"],
  tests,
  isPackageIndex: (path) => path.endsWith("__init__.py"),
  builtInMembers: /^(?:__\w+__)$/,
  libraryNames:
    /^(?:aiter|anext|breakpoint|ExceptionGroup|(?:Timeout|Connection|Permission|FileNotFound|NotImplemented)Error)$/,
  makesNames: /\b(?:globals\(\)|setattr\()|^def __getattr__\b/,
  loadTokens: tokensBy(() => import("./syntax.ts")),
  loadOrms: async () => (await import("./orms.ts")).orms,
  loadAccess: async () => (await import("./access/index.ts")).loadAccess(),
  loadResolver: async () => (await import("./resolver.ts")).pythonResolver,
  loadFrameworks: async () => (await import("./frameworks/list.ts")).frameworks,
  loadSemantics: async () => (await import("./semantics/index.ts")).semantics,
  loadSymbols: symbolsBy(() => import("./symbols/index.ts")),
  loadTesting: async () => (await import("./runners.ts")).testing,
  loadDispatch: async () => (await import("./dispatch.ts")).dispatch,
  templates: {
    files: /\.(?:j2|jinja2?)$|(?<!\/resources)(?:^|\/)(?:templates|jinja2)\/.*(?<!\.component)\.(?:html?|txt)$/,
    loadSymbols: async () => (await import("./templates.ts")).templateSymbols,
  },
};
