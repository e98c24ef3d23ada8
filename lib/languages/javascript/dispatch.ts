// What emitters, queues, NestJS and Angular run by a name or a class.
import { handlerOf, handles, registers, sends } from "../../analysis/extract/signals.ts";
import { dirOf, joinPath } from "../../base/files/paths.ts";
import { ANY_REST, type Dispatch, MODULES, TEMPLATE } from "../../model/dispatch.ts";

/** An event's name in quotes, or the constant that holds it. */
const NAME = String.raw`\(\s*(?:["'\x60]([\w.:/*-]+)["'\x60]|((?:[A-Za-z]\w*\.)*[A-Z]\w*(?:\.\w+)?)\s*[,)])`;
const naming = (callee: string): RegExp => new RegExp(callee + NAME, "g");

/** The events of streams, processes and pages, which join code that has nothing else in common. */
const COMMON_EVENT =
  /^(?:error|data|end|close|open|message|finish|exit|ready|change|input|click|submit|cancel|update:.*)$/;

/** Stands for a listener's wildcard. */
const ANY_EVENT = "(any)";
const eventName = (name: string): string[] => (COMMON_EVENT.test(name) ? [] : [name.replace(/\*.*/, ANY_EVENT)]);

/** An event is sent to the wildcard of each of its prefixes too. */
const sentEvent = (name: string): string[] => [
  ...eventName(name),
  ...[...name.matchAll(/[.:]/g)].map(({ index }) => name.slice(0, index + 1) + ANY_EVENT),
];

/** The rows. */
export const dispatch: Dispatch = {
  erasesTypes: true,
  layouts: /(?:^|\/)(?:(?:layout|template|_app|_document)\.[jt]sx?|\+layout[^/]*)$/,
  signals: [
    sends(TEMPLATE, /\btemplateUrl:\s*["'`]([^"'`\n]+)/g, { names: (name, { path }) => [joinPath(dirOf(path), name)] }),
    sends(TEMPLATE, /\b(?:res|response|reply|ctx)\.(?:render|view)\(\s*["']\/?([\w/-]+)|@Render\(["']([\w/-]+)/g, {
      guessed: true,
    }),
    handles(
      "element",
      /@Component\(\{(?=[\s\S]{0,300}?\bselector:\s*["']([\w-]+)["'])|@Pipe\(\{(?=[\s\S]{0,100}?\bname:\s*["'](\w+))/g,
    ),
    handles("element", /@Directive\(\{(?=[\s\S]{0,300}?\bselector:\s*["']\w*\[([\w-]+)\])/g),
    sends("element", /(?<=\s[[*]?)([a-z]+[A-Z]\w*)(?=\]?=["']|\s*\/?>|\s+[\w[(*]+[\])]?=)/g, {
      files: /\.html$|\.component\.ts$/,
    }),
    sends("element", /<([a-z]\w*-[\w-]+)|[\w)] \| (\w+)/g, { files: /\.html$|\.component\.ts$/ }),

    sends("event", naming(String.raw`\.(?:emit|emitAsync|publish|trigger)`), { names: sentEvent }),
    registers("event", naming(String.raw`\.(?:on|once|addListener|subscribe)`), { names: eventName }),
    handles("event", naming("@(?:OnEvent|EventPattern)"), { names: eventName }),
    handlerOf(/@(?:Command|Query|Events)Handler\(([\w\s,]+)\)/g, { names: (given) => given.match(/\w+/g) ?? [] }),

    sends("queue", naming(String.raw`(?:\bnew Queue(?:<[^>(]*>)?|@InjectQueue)`)),
    registers("queue", naming(String.raw`\bnew Worker(?:<[^>(]*>)?`)),
    handles("queue", naming("@Processor")),

    // TypeORM's subscribers name their entity.
    handlerOf(/\bclass \w+(?= implements EntitySubscriberInterface<(\w+)>)/g),

    sends(
      MODULES,
      /\b(?:import\.meta\.glob\w*(?:<[^(]*>)?|require\.context)\(\s*\[?\s*["'`](\.[^"'`\n]*)|\b(?:import|require)\(\s*`(\.[^`$\n]*)\$\{/g,
      {
        names: (given, { path }, [call]) => {
          const folder = joinPath(
            dirOf(path),
            call.includes("context") ? given : given.replace(/[^/]*(?:[*{[].*)?$/, ""),
          );
          return [`${folder || "."}/${ANY_REST}`];
        },
      },
    ),

    // Mongoose hands out a model by the name that it was registered with.
    registers("model", /\bmodel(?:<[^>(]*>)?\(\s*["'](\w+)["']\s*,/g),
    sends("model", /\bmodel(?:<[^>(]*>)?\(\s*["'](\w+)["']\s*\)/g),
  ],
  files: [
    { channel: TEMPLATE, files: /^.*\.html$/, names: ([path]) => [path] },
    {
      channel: TEMPLATE,
      files: /(?:^|\/)views\/(.*)\.(?:ejs|pug|hbs|handlebars|njk)$/,
      names: ([, name = ""]) => [name],
    },
  ],
};
