// The result of `check` as SARIF 2.1.0, for code scanning and editors.
import type { Site } from "../../model/project-map.ts";
import { RULES } from "../rules/list.ts";
import type { Verdict } from "../verdict.ts";

/** One run's log. `prefix` leads from the repository's top to the project. */
export function checkSarif({ findings, unchecked }: Verdict, prefix: string, version: string): string {
  const location = ({ file, line }: Site): object => ({
    physicalLocation: {
      artifactLocation: { uri: (prefix + file).split("/").map(encodeURIComponent).join("/"), uriBaseId: "%SRCROOT%" },
      region: { startLine: line },
    },
  });
  const rules = RULES.map(({ name, description, severity }) => ({
    id: name,
    shortDescription: { text: description },
    defaultConfiguration: { level: severity },
  }));
  const results = findings.map((finding) => ({
    ruleId: finding.rule,
    ruleIndex: rules.findIndex(({ id }) => id === finding.rule),
    level: finding.severity,
    // In SARIF, square brackets make a link and braces a placeholder.
    message: { text: finding.message.replace(/[[\]]/g, "\\$&").replace(/[{}]/g, "$&$&") },
    locations: [location(finding)],
    ...(finding.cause && { relatedLocations: [{ ...location(finding.cause), message: { text: "The change" } }] }),
  }));
  const toolExecutionNotifications = unchecked.map((text) => ({ level: "note", message: { text } }));
  const run = {
    tool: { driver: { name: "freshmap", version, rules } },
    invocations: [{ executionSuccessful: true, toolExecutionNotifications }],
    results,
  };
  return JSON.stringify(
    { $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] },
    null,
    2,
  );
}
