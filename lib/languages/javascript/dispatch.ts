// What emitters, queues, NestJS and Angular run by a name or a class.
import { handlerOf } from "../../analysis/extract/signals.ts";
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
    {
      role: "sends",
      channel: TEMPLATE,
      pattern: /\btemplateUrl:\s*["'`]([^"'`\n]+)/g,
      names: (name, { path }) => [joinPath(dirOf(path), name)],
    },
    {
      role: "sends",
      channel: TEMPLATE,
      pattern: /\b(?:res|response|reply|ctx)\.(?:render|view)\(\s*["']\/?([\w/-]+)|@Render\(["']([\w/-]+)/g,
      guessed: true,
    },
    {
      role: "handles",
      channel: "element",
      pattern:
        /@Component\(\{(?=[\s\S]{0,300}?\bselector:\s*["']([\w-]+)["'])|@Pipe\(\{(?=[\s\S]{0,100}?\bname:\s*["'](\w+))/g,
    },
    {
      role: "handles",
      channel: "element",
      pattern: /@Directive\(\{(?=[\s\S]{0,300}?\bselector:\s*["']\w*\[([\w-]+)\])/g,
    },
    {
      role: "sends",
      channel: "element",
      files: /\.html$|\.component\.ts$/,
      pattern: /(?<=\s[[*]?)([a-z]+[A-Z]\w*)(?=\]?=["']|\s*\/?>|\s+[\w[(*]+[\])]?=)/g,
    },
    {
      role: "sends",
      channel: "element",
      files: /\.html$|\.component\.ts$/,
      pattern: /<([a-z]\w*-[\w-]+)|[\w)] \| (\w+)/g,
    },

    {
      role: "sends",
      channel: "event",
      pattern: naming(String.raw`\.(?:emit|emitAsync|publish|trigger)`),
      names: sentEvent,
    },
    {
      role: "registers",
      channel: "event",
      pattern: naming(String.raw`\.(?:on|once|addListener|subscribe)`),
      names: eventName,
    },
    { role: "handles", channel: "event", pattern: naming("@(?:OnEvent|EventPattern)"), names: eventName },
    handlerOf(/@(?:Command|Query|Events)Handler\(([\w\s,]+)\)/g, { names: (given) => given.match(/\w+/g) ?? [] }),

    { role: "sends", channel: "queue", pattern: naming(String.raw`(?:\bnew Queue(?:<[^>(]*>)?|@InjectQueue)`) },
    { role: "registers", channel: "queue", pattern: naming(String.raw`\bnew Worker(?:<[^>(]*>)?`) },
    { role: "handles", channel: "queue", pattern: naming("@Processor") },

    // TypeORM's subscribers name their entity.
    handlerOf(/\bclass \w+(?= implements EntitySubscriberInterface<(\w+)>)/g),

    {
      role: "sends",
      channel: MODULES,
      pattern:
        /\b(?:import\.meta\.glob\w*(?:<[^(]*>)?|require\.context)\(\s*\[?\s*["'`](\.[^"'`\n]*)|\b(?:import|require)\(\s*`(\.[^`$\n]*)\$\{/g,
      names: (given, { path }, [call]) => {
        const folder = joinPath(
          dirOf(path),
          call.includes("context") ? given : given.replace(/[^/]*(?:[*{[].*)?$/, ""),
        );
        return [`${folder || "."}/${ANY_REST}`];
      },
    },

    // Mongoose hands out a model by the name that it was registered with.
    { role: "registers", channel: "model", pattern: /\bmodel(?:<[^>(]*>)?\(\s*["'](\w+)["']\s*,/g },
    { role: "sends", channel: "model", pattern: /\bmodel(?:<[^>(]*>)?\(\s*["'](\w+)["']\s*\)/g },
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
