// C#'s tests in xUnit, NUnit and MSTest, which `dotnet test` runs by project and class.

import { baseOf, dirOf, operandFor } from "../../base/files/paths.ts";
import type { Runner, Testing } from "../../model/runners.ts";
import { tests } from "./tests.ts";

const DECLARES_TEST =
  /[[,]\s*(?:\w+\.)*(?:\w*(?:Fact|Theory|TestMethod)|Test(?:Case(?:Source)?)?)(?:Attribute)?\s*[\](,]/;

/** What runs once for all the tests of a project. */
const SETS_UP = /\[(?:SetUpFixture|Assembly(?:Initialize|Cleanup)|ModuleInitializer)\b/;

const dotnet: Runner = {
  id: "dotnet",
  invoke(test, project) {
    const [file] = project.above(test, /\.csproj$/);
    if (file === undefined) return undefined;
    return {
      cwd: dirOf(file),
      argv: ["dotnet", "test", operandFor("", baseOf(file))],
      selectors: project.testClasses(test, DECLARES_TEST),
      select: (classes) => ["--filter", classes.map((name) => `FullyQualifiedName~${name}`).join("|")],
    };
  },
};

/** The rows. */
export const testing: Testing = {
  isTest: (path, project) =>
    (tests.isTestCode(path) || /Test\.cs$|Specs?[/.]/.test(path)) &&
    project.testClasses(path, DECLARES_TEST).length > 0,
  setsUp: (path, project) =>
    tests.isTestCode(path) && SETS_UP.test(project.read(path))
      ? dirOf(project.above(path, /\.csproj$/)[0] ?? "")
      : undefined,
  isSetup: SETS_UP,
  runners: [dotnet],
};
