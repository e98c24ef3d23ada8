// Finds the line that gives each part of a route's URL. The evaluator says which mount adds what. Within one mount or
// declaration, the parts are matched with the strings in it, in the blocks and the class around it, and in their constants.
import { baseOf, dirOf, isWithin } from "../base/files/paths.ts";
import { memoized } from "../base/memoized.ts";
import { isTestCode } from "../languages/list.ts";
import { type Flow, headOf, textOf, walk } from "../model/flow.ts";
import type { Route, Site, UrlPart } from "../model/project-map.ts";
import type { Code } from "./access/code.ts";
import type { RouteMatch } from "./routes.ts";
import { anchorOf } from "./symbols/handlers.ts";
import { isType } from "./symbols/table.ts";

/**
 * A part of a URL. It is `from` a string in the `code`, the `path` of its file, or a `setting` that has its text. If it is
 * `computed`, no string spells it, and its place is the statement that adds it.
 */
export interface Origin extends Site {
  text: string;
  from: "code" | "path" | "setting" | "computed";
}

/** A string that may be a part of a URL. */
interface Candidate extends Site {
  segments: string[];
}

const MAX_CONSTANTS_DEEP = 4;
const MAX_SETTINGS_READ = 200;
const MAX_REGISTRATIONS = 5;
const PARAMETER = ":";
const SETTINGS =
  /(?:^|\/)(?:[\w.-]*(?:config|settings|Provider)[\w.-]*|application[\w-]*\.\w+|routes\.\w+|web\.xml|tsoa\.json|bootstrap\/app\.php|config\/routes\/[^/]+)$/;

/** A path's segments, with every parameter spelt alike. */
function segmentsOf(path: string): string[] {
  return path
    .replace(/^[~^]|\$$/g, "")
    .split("/")
    .filter(Boolean)
    .map((segment) =>
      /^\[(?:controller|action|area)\]$/.test(segment)
        ? ""
        : /^[:*$]|[{<[(]/.test(segment)
          ? PARAMETER
          : segment.toLowerCase(),
    );
}

/** The strings in an expression, and in the constants that it names. A function is code, and no part of a URL. */
function stringsIn(code: Code, file: string, flow: Flow, depth = 0): Candidate[] {
  const within = (flows: readonly Flow[]): Candidate[] => flows.flatMap((each) => stringsIn(code, file, each, depth));
  switch (flow.kind) {
    case "literal":
      // A nested resource may be written `beds.plants`.
      return typeof flow.value === "string"
        ? [flow.value, ...(/^[\w-]+(?:\.[\w-]+)+$/.test(flow.value) ? flow.value.split(".") : [])].map((text) => ({
            segments: segmentsOf(text),
            file,
            line: flow.line,
          }))
        : [];
    case "call":
      return within([flow.callee, ...flow.args]);
    case "operation":
      return within(flow.operands);
    case "list":
    case "other":
      return within(flow.items);
    case "pair":
      return within(flow.key && /#/.test(textOf(flow.value) ?? "") ? [flow.key] : [flow.value]);
    case "name":
    case "get": {
      const named = depth < MAX_CONSTANTS_DEEP ? code.resolve({ file, flow }) : [];
      const own = named.flatMap((each) => stringsIn(code, each.file, each.flow, depth + 1));
      return own.length === 0 && flow.kind === "get" ? within([flow.of]) : own;
    }
    default:
      return [];
  }
}

/** The strings that bear on the statement on a line, outermost first. */
function candidatesAt(code: Code, { file, line }: Site): Candidate[] {
  const holders = new Set<Flow>();
  walk(code.flowOf(file), (flow, around) => {
    if (!("line" in flow) || flow.line !== line) return;
    for (const each of [...around, flow]) holders.add(each);
  });
  return [...holders].flatMap((flow) => {
    if (flow.kind === "function") return flow.decorators.flatMap((each) => stringsIn(code, file, each));
    if (flow.kind === "call") return headOf(flow) ? stringsIn(code, file, flow) : [];
    if (flow.kind !== "class") return [];
    return code
      .lineage({ file, flow })
      .flatMap((type) => type.flow.decorators.flatMap((each) => stringsIn(code, type.file, each)));
  });
}

/** Whether a string spells the next segments. Beside a segment that it does spell, a placeholder may stand for any. */
function fitsAt(segments: readonly string[], wanted: readonly string[]): boolean {
  const isAnchored = segments.some((each, at) => each !== PARAMETER && each === wanted[at]);
  const fits = (each: string, at: number): boolean =>
    each === "" || each === wanted[at] || (isAnchored && each === PARAMETER);
  return segments.length <= wanted.length && segments.every(fits);
}

/** Divides a part among the strings that spell it. Of two that fit, the longer is taken, and then the next in order. */
function divided(part: UrlPart, candidates: readonly Candidate[]): Origin[] {
  const pieces = part.text.match(/[(]?\/[^/(]*(?:\((?!\/)[^/]*)?|^[^/]+/g) ?? [];
  const wanted = pieces.map((piece) => segmentsOf(piece)[0] ?? "/");
  const origins: Origin[] = [];
  let unused = candidates.filter(({ segments }) => segments.length > 0);
  for (let at = 0; at < pieces.length; ) {
    const fits = unused.filter(({ segments }) => fitsAt(segments, wanted.slice(at)));
    const [best] = fits.toSorted((a, b) => b.segments.length - a.segments.length);
    const length = best?.segments.length ?? 1;
    const text = pieces.slice(at, at + length).join("");
    const last = origins.at(-1);
    // A resource's parameter, and a last slash, go with the string before them.
    const isTail = !best && (wanted[at] === PARAMETER || wanted[at] === "/" || last?.from === "computed");
    if (last && (isTail || (best && last.from === "code" && last.file === best.file && last.line === best.line)))
      last.text += text;
    else
      origins.push({
        text,
        file: (best ?? part).file,
        line: (best ?? part).line,
        from: best || wanted[at] === "/" ? "code" : "computed",
      });
    unused = unused.filter(
      (each) => each.line !== best?.line || each.file !== best.file || String(each.segments) !== String(best.segments),
    );
    at += length;
  }
  return origins;
}

/** The places that name the class of a route's handler, one of which may register it under a prefix. */
function registrationsOf({ uses }: Code, { handled_by }: RouteMatch): Site[] {
  const [symbol] = handled_by ? anchorOf(uses, handled_by).symbols : [];
  const type = [symbol, symbol?.parent].find((each) => each && isType(each));
  return (type ? uses.of(type) : [])
    .filter(({ file, reference }) => reference.use === "reference" && !isTestCode(file.path))
    .slice(0, MAX_REGISTRATIONS)
    .map(({ file, reference }) => ({ file: file.path, line: reference.line }));
}

/** Divides the URL of a route that a file's path gives into that and what stands before it. */
function ofFileRoute({ url, file, line = 1 }: RouteMatch): Origin[] | undefined {
  const names = file.toLowerCase().split(/[/.]/);
  const pieces = url.match(/\/[^/]*/g) ?? [];
  const isInPath = (piece: string): boolean => {
    const [segment = ""] = segmentsOf(piece);
    return segment === "" || segment === PARAMETER || segment.split(".").every((word) => names.includes(word));
  };
  const at = pieces.findIndex(isInPath);
  if (at < 0) return undefined;
  const base: Origin[] = at > 0 ? [{ text: pieces.slice(0, at).join(""), file, line, from: "computed" }] : [];
  return [...base, { text: pieces.slice(at).join(""), file, line, from: "path" }];
}

/** Returns the function that gives the parts of a route's URL. `evaluated` has the routes that code builds. */
export function originFinder(code: Code, evaluated: readonly Route[]): (route: RouteMatch) => Origin[] {
  const keyOf = ({ method, url, file, line }: Omit<RouteMatch, "kind">): string => `${method} ${url} ${file}:${line}`;
  const partsOf = new Map(evaluated.map((route) => [keyOf(route), route.parts]));
  const settings = code.paths.filter((path) => SETTINGS.test(path) && !isTestCode(path) && !/\.md$/.test(path));
  const linesOf = memoized((path: string) => code.read(path).split("\n"));

  /** The line of a settings file that has a prefix as a whole value, nearest to the route's file first. */
  const inSettings = (origin: Origin): Origin => {
    const bare = origin.text.replace(/^\/|\/$/g, "").replace(/\W/g, "\\$&");
    const value = new RegExp(
      `(?:prefix|path|base|root|mapping|scope|namespace)[^\\n]{0,40}?["'\`=:(>\\s]/?${bare}/?\\*?(?:["'\`<]|\\s*$)`,
      "i",
    );
    const nearness = (path: string): number => (isWithin(dirOf(path), origin.file) ? dirOf(path).length + 1 : 0);
    const near = settings.toSorted((a, b) => nearness(b) - nearness(a)).slice(0, MAX_SETTINGS_READ);
    const found = near.flatMap((file): Origin[] => {
      const lines = linesOf(file);
      const at = lines.findIndex((text) => !/^\s*(?:#|\/\/|\*)/.test(text) && value.test(text));
      return at < 0 ? [] : [{ text: origin.text, file, line: at + 1, from: "setting" }];
    });
    return found.find(({ file }) => code.read(file).includes(baseOf(origin.file))) ?? found[0] ?? origin;
  };

  return (route) => {
    const stated = partsOf.get(keyOf(route));
    const { url, file, line = 1 } = route;
    const parts = stated?.map(({ text }) => text).join("") === url ? stated : [{ text: url, file, line, via: [] }];
    const inCode = parts.flatMap((part) => {
      const own = candidatesAt(code, part);
      const near = divided(part, own);
      if (near.every(({ from }) => from === "code")) return near;
      const sites = [...part.via, ...(part === parts.at(-1) ? registrationsOf(code, route) : [])];
      return divided(part, [...own, ...sites.flatMap((site) => candidatesAt(code, site))]);
    });
    const isSpelt = stated !== undefined || inCode.at(-1)?.from === "code";
    const origins = isSpelt ? inCode : (ofFileRoute(route) ?? inCode);
    const placed = origins.flatMap((each, at): Origin[] => {
      if (each.from !== "computed") return [each];
      // A setting gives a prefix: all of a part that others follow, or else its first segment.
      const [whole, first = ""] = [
        at < origins.length - 1 ? inSettings(each) : each,
        /^\/[^/]+(?=\/.)/.exec(each.text)?.[0],
      ];
      const start = whole === each && first && at === 0 ? inSettings({ ...each, text: first }) : each;
      return start.from === "setting" ? [start, { ...each, text: each.text.slice(first.length) }] : [whole];
    });
    return placed.length > 0 ? placed : [{ text: url, file, line, from: "code" }];
  };
}
