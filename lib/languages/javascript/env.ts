// Where JavaScript reads environment variables, and whether it gives them defaults. Values are never kept.
import type {
  CallExpression,
  Expression,
  HasSpan,
  Identifier,
  MemberExpression,
  Node,
  ObjectExpression,
  Param,
  Pattern,
  StringLiteral,
  VariableDeclarator,
} from "@swc/core";
import { couldNameVariable, EnvNotes, VARIABLE_NAME } from "../../analysis/extract/env.ts";
import { namePair, type Outline } from "../../model/facts.ts";
import { Defaults } from "./env-defaults.ts";
import type { Declared, Surface } from "./exports.ts";
import { defaultIn } from "./schemas.ts";
import {
  type AnyNode,
  dottedName,
  firstParameter,
  keyName,
  lastName,
  literalText,
  patternOf,
  type Script,
  unwrap,
} from "./syntax.ts";

const ENV_OBJECTS = ["process.env", "import.meta.env", "Bun.env", "globalThis.process.env"];
const ENV_GETTER = /^(?:Deno\.env\.get|(?:this\.)?_?config(?:Service)?\.get(?:OrThrow)?)$/;
// As a second argument, these are options or an error to throw.
const NO_DEFAULT = new Set(["ObjectExpression", "NewExpression"]);
// On Cloudflare Workers, a request's context carries the variables.
const CONTEXT_ENV = ["c.env", "ctx.env", "context.env"];
const WORKER_METHOD = /^(?:fetch|scheduled|queue|email)$/;
const OPTION_LIBRARY = /^(?:commander|@commander-js\/extra-typings|convict|@oclif\/core)$/;

/** Whether a call could read a variable in a file that never names the environment: through a helper, or a service. */
function mayRead({ callee, arguments: args }: CallExpression): boolean {
  const first = args[0]?.expression;
  if (callee.type === "Identifier")
    return first?.type === "StringLiteral" && couldNameVariable(callee.value, first.value);
  return isGetter(callee);
}

function isGetter(callee: Node): boolean {
  const method = lastName(unwrap(callee as Expression));
  return (method === "get" || method === "getOrThrow") && ENV_GETTER.test(dottedName(callee) ?? "");
}

/** The top-level function, such as `required(name)`, whose first parameter an identifier is. */
function helperAround(locals: Surface["locals"], { value, span }: Identifier): string | undefined {
  const holds = ({ name, node }: Declared): boolean => {
    const whole = (node as Partial<HasSpan> | undefined)?.span;
    return name !== "default" && !!whole && whole.start <= span.start && span.end <= whole.end;
  };
  return [...locals.values()].flat().find((each) => holds(each) && firstParameter(each.node) === value)?.name;
}

/** A file's reads, from the nodes that bear on them, outer ones first. Most files are seen to have none without those. */
export function envReadsOf(
  source: Script,
  surface: Surface,
  nodes: readonly AnyNode[],
  calls: readonly CallExpression[],
): EnvReads {
  // Every other way to a variable spells `env`, plainly or with an escape.
  if (!["env", "Env", "\\u", "\\x"].some((part) => source.text.includes(part)) && !calls.some(mayRead)) return NO_READS;
  const reads = new EnvReads(source, surface);
  for (const node of nodes) reads.note(node);
  return reads;
}

/** One file's reads. */
export class EnvReads extends EnvNotes<Identifier> {
  private readonly source: Script;
  private readonly objects = new Set(ENV_OBJECTS);
  /** The objects that hold variables among other things, and the functions that return the environment. */
  private readonly bindings = new Set(CONTEXT_ENV);
  private readonly getters = new Set<string>();
  private readonly constants = new Map<string, string>();
  private readonly defaults = new Defaults((node) => this.variableOf(node));
  private readonly notReads = new Set<Node>();
  private readonly schemaKeys: NonNullable<Outline["env"]> = [];
  private validated = false;
  /** The file imports a library whose options name the variables that fill them. */
  private readonly hasOptions: boolean;

  constructor(source: Script, { imports, locals }: Pick<Surface, "imports" | "locals">) {
    super((name) => helperAround(locals, name));
    this.source = source;
    this.hasOptions = imports.some(([specifier]) => OPTION_LIBRARY.test(specifier));
    for (const [specifier, line, names] of imports) {
      if (specifier === "cloudflare:workers") this.bindings.add("this.env");
      for (const [imported, local] of names.map(namePair)) {
        if (specifier === "hono/adapter" && imported === "env") this.getters.add(local);
        if (specifier.startsWith("$env/static/") && imported !== "*") this.reads.push([imported, line, false]);
        else if (
          imported === "env" &&
          /^(?:(?:node:)?process|bun|cloudflare:workers|\$env\/dynamic\/.*)$/.test(specifier)
        )
          this.objects.add(local);
      }
    }
  }

  note(node: AnyNode): void {
    switch (node.type) {
      case "CallExpression":
        this.noteCall(node);
        break;
      case "MemberExpression":
        this.noteMember(node);
        break;
      case "FunctionDeclaration":
      case "ArrowFunctionExpression":
        this.noteParameters(node.params);
        break;
      case "MethodProperty":
        this.noteParameters(node.params, keyName(node.key));
        break;
      case "VariableDeclarator":
        this.noteDeclarator(node);
        break;
      case "ObjectExpression":
        this.noteObject(node);
        break;
      case "BinaryExpression":
        if (node.operator === "||" || node.operator === "??") this.defaults.noteFallback(node, node.left, node.right);
        else if (node.operator === "in") this.noteTest(node.left, node.right);
        break;
      case "AssignmentExpression":
        if (node.operator === "=") this.notReads.add(node.left);
        else this.defaults.noteFallback(node, node.left as Expression, node.right);
        break;
      case "UnaryExpression":
        if (node.operator === "delete") this.notReads.add(node.argument);
        else if (node.operator === "!") this.defaults.noteCondition(node.argument);
        break;
      case "ConditionalExpression":
        this.defaults.noteChoice(node.test, node.consequent);
        this.defaults.noteCondition(node.test);
        break;
      case "IfStatement":
        this.defaults.noteCondition(node.test);
        break;
    }
  }

  /** Whether the expression is the environment itself. */
  isEnvObject(node: Expression): boolean {
    const inner = unwrap(node);
    if (inner.type === "Identifier") return this.objects.has(inner.value) || this.bindings.has(inner.value);
    if (inner.type === "CallExpression")
      return this.getters.size > 0 && this.getters.has(dottedName(inner.callee) ?? "");
    if (inner.type !== "MemberExpression" || keyName(inner.property) !== "env") return false;
    const name = dottedName(inner) ?? "";
    return this.objects.has(name) || this.bindings.has(name);
  }

  private textOf(node: Expression | undefined): string | undefined {
    return node?.type === "Identifier" ? this.constants.get(node.value) : literalText(node);
  }

  /** The variable that an expression reads directly, if it does. */
  variableOf(node: Expression): string | undefined {
    if (node.type === "MemberExpression" && this.isEnvObject(node.object)) {
      return node.property.type === "Computed" ? this.textOf(node.property.expression) : keyName(node.property);
    }
    if (node.type !== "CallExpression" || dottedName(node.callee) !== "Deno.env.get") return undefined;
    return this.textOf(node.arguments[0]?.expression);
  }

  /** A Worker's `fetch(request, env)`, or any function's `env: Env`. */
  private noteParameters(params: readonly (Param | Pattern)[], method = ""): void {
    for (const param of params) {
      const name = patternOf(param);
      if (name.type !== "Identifier" || name.value !== "env") continue;
      const type = "typeAnnotation" in name && name.typeAnnotation ? this.source.textOf(name.typeAnnotation) : "";
      if (WORKER_METHOD.test(method) || /(?:Env|Bindings)$/.test(type)) this.bindings.add("env");
    }
  }

  private noteMember(node: MemberExpression): void {
    if (!this.isEnvObject(node.object) || this.notReads.has(node)) return;
    const name = this.variableOf(node);
    const line = this.source.lineOf(node);
    // A Node.js server's context has `c.env.incoming`.
    if (this.bindings.has(dottedName(node.object) ?? "") && !VARIABLE_NAME.test(name ?? "")) return;
    if (name === undefined)
      this.noteComputed(node.property.type === "Computed" ? node.property.expression : node, line);
    else if (!(name in Object.prototype)) this.reads.push([name, line, this.defaults.has(node)]);
  }

  private noteComputed(key: Expression, line: number): void {
    const inner = unwrap(key);
    if (inner.type === "Identifier") this.lookedUp(inner);
    this.computed(line);
  }

  /** `"CI" in process.env`. */
  private noteTest(key: Expression, object: Expression): void {
    const name = this.isEnvObject(object) ? this.textOf(key) : undefined;
    if (name !== undefined && "span" in key) this.reads.push([name, this.source.lineOf(key), false]);
  }

  private noteCall(node: CallExpression): void {
    const method = lastName(unwrap(node.callee as Expression));
    const [first, second] = [node.arguments[0]?.expression, node.arguments[1]?.expression];
    const hasDefault = this.defaults.has(node) || (second !== undefined && !NO_DEFAULT.has(second.type));
    const callee = node.callee.type === "Identifier" ? node.callee.value : undefined;
    if (callee && first?.type === "Identifier") this.calledWithName(callee, first);
    else if (callee && first?.type === "StringLiteral" && couldNameVariable(callee, first.value))
      this.calls.push([callee, first.value, this.source.lineOf(node), hasDefault]);
    // commander's `new Option("--port").env("PORT")`.
    if (method === "env" && !second && this.hasOptions && VARIABLE_NAME.test(literalText(first) ?? ""))
      this.reads.push([
        literalText(first) ?? "",
        this.source.lineOf(node.arguments[0]?.expression as StringLiteral),
        true,
      ]);
    if (method === "createEnv" || (first && this.isEnvObject(first))) this.validated = true;
    if (!isGetter(node.callee)) return;
    const name = this.textOf(first);
    if (name !== undefined && (VARIABLE_NAME.test(name) || this.variableOf(node)))
      this.reads.push([name, this.source.lineOf(node), hasDefault]);
    else if (first && dottedName(node.callee) === "Deno.env.get") this.noteComputed(first, this.source.lineOf(node));
  }

  private noteDeclarator({ id, init }: VariableDeclarator): void {
    if (!init) return;
    if (id.type === "Identifier") {
      if (init.type === "StringLiteral") this.constants.set(id.value, init.value);
      else if (this.isEnvObject(init)) this.objects.add(id.value);
    } else if (id.type === "ObjectPattern") {
      const ofProcess = init.type === "Identifier" && init.value === "process";
      if (!ofProcess && !this.isEnvObject(init)) return;
      for (const property of id.properties) {
        if (property.type === "RestElement") continue;
        const name = keyName(property.key);
        const shorthand = property.type === "AssignmentPatternProperty";
        const hasDefault = shorthand ? Boolean(property.value) : property.value.type === "AssignmentPattern";
        const local = shorthand ? name : dottedName(property.value);
        if (ofProcess && name === "env" && local) this.objects.add(local);
        else if (!ofProcess && name) this.reads.push([name, this.source.lineOf(property.key), hasDefault]);
      }
    }
  }

  /** `{PORT: z.number().default(3000)}` declares a variable, if the file goes on to validate the environment. */
  private noteObject({ properties }: ObjectExpression): void {
    for (const property of properties) {
      if (property.type !== "KeyValueProperty") continue;
      // An option of convict or oclif: `{ env: "PORT", default: 80 }`.
      if (this.hasOptions && property.value.type === "StringLiteral" && keyName(property.key) === "env") {
        const isRequired = properties.some((each) => "key" in each && keyName(each.key) === "required");
        this.reads.push([property.value.value, this.source.lineOf(property.value), !isRequired]);
      }
      if (property.value.type !== "CallExpression") continue;
      const name = keyName(property.key);
      if (!name || !VARIABLE_NAME.test(name)) continue;
      const hasDefault = defaultIn(property.value) !== undefined;
      this.schemaKeys.push([name, this.source.lineOf(property.key), hasDefault]);
    }
  }

  /** Whether a schema of the environment in this file has the key. */
  declares(name: string): boolean {
    return this.validated && this.schemaKeys.some(([key]) => key === name);
  }

  /** Every direct read, in the order of the source. */
  all(): NonNullable<Outline["env"]> {
    return [...this.reads, ...(this.validated ? this.schemaKeys : [])].sort((a, b) => a[1] - b[1]);
  }
}

const NO_READS = new EnvReads({} as Script, { imports: [], locals: new Map() });
