// The routes that a resource or a singleton stands for.
import pluralize from "pluralize";
import { flatten, nameOf, optionOf, textOf, type Value } from "../../../../analysis/index.ts";

/** One route of a resource. */
export interface ResourceRoute {
  action: string;
  methods: readonly string[];
  path: string;
  name: string;
}

/** What an application says of the paths of all its resources. */
export interface Wording {
  /** Other words for `create` and `edit`. */
  verbs?: Value;
  /** The names of parameters, by resource. */
  parameters?: Value;
  singular?: Value;
}

/** Each action with its methods, whether it is about one item, and the end of its path. */
const ACTIONS: [action: string, methods: string[], ofItem: boolean, suffix: string][] = [
  ["index", ["GET"], false, ""],
  ["create", ["GET"], false, "create"],
  ["store", ["POST"], false, ""],
  ["show", ["GET"], true, ""],
  ["edit", ["GET"], true, "edit"],
  ["update", ["PUT", "PATCH"], true, ""],
  ["destroy", ["DELETE"], true, ""],
];

function actionsOf(kind: string, options: ReadonlyMap<string, Value>): string[] {
  const listed = (key: string): string[] => flatten(options.get(key)).flatMap((each) => nameOf(each) ?? []);
  const ofSingleton = [
    ...["show", "edit", "update"],
    ...(options.has("creatable") ? ["create", "store", "destroy"] : options.has("destroyable") ? ["destroy"] : []),
  ];
  return (/singleton/i.test(kind) ? ofSingleton : ACTIONS.map(([action]) => action))
    .filter((action) =>
      options.has("only")
        ? listed("only").includes(action)
        : !(kind.startsWith("api") && /^(?:create|edit)$/.test(action)),
    )
    .filter((action) => !listed("except").includes(action));
}

/** The routes for a name such as `admin/photos.comments`. `kind` is the method that was called: `apiResource`, for one. */
export function resourceRoutes(
  kind: string,
  name: string,
  options: ReadonlyMap<string, Value>,
  { verbs, parameters, singular }: Wording,
): ResourceRoute[] {
  const [, folder = "", dotted = ""] = /^(.*\/)?(.*)$/s.exec(name.replace(/\/$/, "")) ?? [];
  const renamed = options.get("parameters");
  const parameterOf = (segment: string): string => {
    const given = nameOf(optionOf(renamed, segment)) ?? nameOf(optionOf(parameters, segment));
    return `{${(given ?? (singular === false ? segment : pluralize.singular(segment))).replaceAll("-", "_")}}`;
  };
  const parents = dotted.split(".");
  const own = parents.pop() ?? "";
  const collection = folder + [...parents.flatMap((each) => [each, parameterOf(each)]), own].join("/");
  const base = options.has("shallow") ? folder + own : collection;
  const item = /singleton/i.test(kind) ? collection : `${base}/${parameterOf(own)}`;
  const wanted = actionsOf(kind, options);
  return ACTIONS.filter(([action]) => wanted.includes(action)).map(([action, methods, ofItem, suffix]) => ({
    action,
    methods,
    name:
      nameOf(optionOf(options.get("names"), action)) ??
      `${nameOf(options.get("names")) ?? (ofItem && options.has("shallow") ? own : dotted)}.${action}`,
    path: (ofItem ? item : collection) + (suffix && `/${textOf(optionOf(verbs, suffix) ?? suffix)}`),
  }));
}
