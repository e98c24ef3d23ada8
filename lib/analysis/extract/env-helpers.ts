// What a file knows of variables that are named through a helper, as in `required("PORT")`. The linker pairs them up.
import type { Export, Import, NamingCall, Outline } from "../../model/facts.ts";

/** How environment variables are usually named. */
export const VARIABLE_NAME = /^[A-Z][A-Z0-9_]*$/;

/** The reason for a read whose name the source does not settle, as inside a helper. */
export const COMPUTED_NAME = "reads an environment variable whose name is computed at run time";

const TAKES_SECRET =
  /^(?:sign|verify|cookieParser|createHmac|createCipheriv|createDecipheriv|encrypt|decrypt|hash|hashSync|login|SecretStr|Fernet)$/;

/** Whether a call's first argument could name a variable. It is stored with the facts, so it must not look like a key. */
export function couldNameVariable(callee: string, text: string): boolean {
  return VARIABLE_NAME.test(text) && !/[A-Z\d]{20}/.test(text) && !TAKES_SECRET.test(callee);
}

/** The helpers under every name that they go by, and the calls under the name that their function was exported as. */
export function helperFacts(
  helpers: ReadonlySet<string>,
  calls: readonly NamingCall[],
  imports: readonly Import[],
  exports: readonly Export[],
): Pick<Outline, "envHelpers" | "namingCalls"> {
  const aliases = exports.filter(([name, , local, from]) => helpers.has(local) && !from && name !== "default");
  const importedAs = (local: string): string | undefined =>
    imports
      .flatMap(([, , names]) => names)
      .find((name) => Array.isArray(name) && name[1] === local && name[0] !== "default")?.[0];
  return {
    envHelpers: [...new Set([...helpers, ...aliases.map(([name]) => name)])],
    namingCalls: calls.map(([callee, ...rest]) => [importedAs(callee) ?? callee, ...rest]),
  };
}
