// React Router, from version 3 on: as a library, and in framework mode.

import type { Framework } from "../../../../analysis/index.ts";
import { JSX_PACKAGE } from "../../names.ts";
import { clientReader, framework } from "./client.ts";
import { readFiles } from "./config.ts";

/** The descriptor. */
export const reactRouter: Framework = {
  id: framework,
  provides: "pages",
  urlSyntax: { parameters: [":id"], ignoresCase: true },
  packages: new RegExp(
    `^(?:react-router(?:-dom|-native|-dom-v5-compat|/dom)?|@react-router/dev/routes|${JSX_PACKAGE})$`,
  ),
  names:
    /^(?:Routes?|Switch|useRoutes|create\w+Router|createRoutesFrom\w+|BrowserRouter|Route(?:Object|Config\w*)|route|\*)$/,
  evaluate: clientReader,
  readFiles,
};
