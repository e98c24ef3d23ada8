// The environment variables that a file reads, in any language: directly, or through a helper that is given the name,
// as in `required("PORT")`. The linker pairs up helpers and their calls.
import type { Export, Import, NamingCall, Outline } from "../../model/facts.ts";

/** How environment variables are usually named. */
export const VARIABLE_NAME = /^[A-Z][A-Z0-9_]*$/;

/** The reason for a read whose name the source does not settle, as inside a helper. */
const COMPUTED_NAME = "reads an environment variable whose name is computed at run time";

const TAKES_SECRET =
  /^(?:sign|verify|cookieParser|createHmac|createCipheriv|createDecipheriv|encrypt|decrypt|hash|hashSync|login|SecretStr|Fernet)$/;

/** Whether a call's first argument could name a variable. It is stored with the facts, so it must not look like a key. */
export function couldNameVariable(callee: string, text: string): boolean {
  return VARIABLE_NAME.test(text) && !/[A-Z\d]{20}/.test(text) && !TAKES_SECRET.test(callee);
}

/** What a language finds in one file. A `Name` is an identifier in its syntax tree. */
export class EnvNotes<Name> {
  readonly reads: NonNullable<Outline["env"]> = [];
  readonly gaps: NonNullable<Outline["gaps"]> = [];
  /** The calls whose first argument `couldNameVariable`. */
  readonly calls: NamingCall[] = [];
  private readonly helpers = new Set<string>();
  private readonly passed: [callee: string, argument: Name][] = [];
  private readonly helperAround: (name: Name) => string | undefined;

  /** `helperAround` gives the function whose first parameter a name is. */
  constructor(helperAround: (name: Name) => string | undefined) {
    this.helperAround = helperAround;
  }

  /** A variable is looked up under a name. Returns whether that makes the function around it a helper. */
  lookedUp(key: Name): boolean {
    const helper = this.helperAround(key);
    if (helper) this.helpers.add(helper);
    return helper !== undefined;
  }

  computed(line: number): void {
    this.gaps.push([line, COMPUTED_NAME]);
  }

  /** A call whose first argument is a name, by which a helper may leave the reading to another. */
  calledWithName(callee: string, argument: Name): void {
    this.passed.push([callee, argument]);
  }

  /** The helpers under every name that they go by, and the calls under the name that their function was exported as. */
  helperFacts(imports: readonly Import[], exports: readonly Export[]): Pick<Outline, "envHelpers" | "namingCalls"> {
    const { helpers } = this;
    for (const helper of helpers) for (const [callee, name] of this.passed) if (callee === helper) this.lookedUp(name);
    const aliases = exports.filter(([name, , local, from]) => helpers.has(local) && !from && name !== "default");
    const importedAs = (local: string): string | undefined =>
      imports
        .flatMap(([, , names]) => names)
        .find((name) => Array.isArray(name) && name[1] === local && name[0] !== "default")?.[0];
    return {
      envHelpers: [...new Set([...helpers, ...aliases.map(([name]) => name)])],
      namingCalls: this.calls.map(([callee, ...rest]) => [importedAs(callee) ?? callee, ...rest]),
    };
  }
}
