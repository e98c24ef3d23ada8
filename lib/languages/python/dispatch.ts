// What Django, Flask, SQLAlchemy and Celery run by a name: templates, signals, tasks, commands and dotted paths.
import {
  defers,
  handlerOf,
  handles,
  lastPart,
  ownClass,
  sends,
  upToComputed,
  uses,
  wordSet,
} from "../../analysis/extract/signals.ts";
import { NAMES_BRACED_TEMPLATE } from "../../analysis/extract/templates.ts";
import { ACTION, type Dispatch, SCRIPT, TEMPLATE } from "../../model/dispatch.ts";

const CODE = /\.py$/;

/** The model that a signal is connected for, or else the signal. */
const senderOrSignal = (signal: string, _: unknown, match: RegExpExecArray): string[] => lastPart(match[2] ?? signal);

/** The rows. */
export const dispatch: Dispatch = {
  commonMembers: wordSet(`
    all commit copy count create decode dict encode execute exists extend first format index info insert lower name open read
    run save send start stop strip update value write`),
  hooks:
    /^(?:save|delete|clean(?:_\w+)?|validate(?:_\w+)?|create|update|to_representation|get_absolute_url|run|setUp\w*|tearDown\w*)$/,
  signals: [
    defers(SCRIPT, /^if __name__ == ["'](__main__)["']:.*(?:\n+[ \t].*)*/gm, { spans: true }),
    sends(
      TEMPLATE,
      /(?:\b(?:render|TemplateResponse)\(\s*(?:[\w.]*request(?:=\w+)?,\s*)(?:name=)?|\b(?:render_template|stream_template|render_to_string|get_template|TemplateResponse|inclusion_tag)\(\s*|\btemplate_name\s*=\s*)f?["']([^"'\s]+)["'](\s*[+%])?/g,
      { files: CODE, names: (name, _, match) => [upToComputed(match[2] ? `${name}%` : name)] },
    ),
    sends(TEMPLATE, /["']([\w/{}%.-]{1,150}\.(?:html?|txt|xml|j2|jinja2?))["']/g, {
      files: CODE,
      names: (name) => [upToComputed(name)],
      guessed: true,
    }),
    sends(TEMPLATE, NAMES_BRACED_TEMPLATE, { names: (name, _, match) => [upToComputed(match[2] ? `${name}%` : name)] }),
    // Django's generic views render a template that is named after their model.
    sends(
      TEMPLATE,
      /^class \w+\([^)]*?(List|Detail|Create|Update|Delete)View\b(?=[\s\S]{0,600}?\b(?:model|queryset) = (?:\w+\.)??([A-Z]\w*))/gm,
      {
        names: (kind, _, match) => [
          `${match[2]}_${kind.replace(/Create|Update/, "form").replace("Delete", "confirm_delete")}.html`.toLowerCase(),
        ],
        guessed: true,
      },
    ),

    handlerOf(/^[ \t]*@receiver\(\s*\[?([\w.]+)(?:[^)]{0,200}?\bsender=["']?([\w.]+))?/gm, { names: senderOrSignal }),
    handlerOf(
      /\b([\w.]{1,80})\.connect\(\s*(?:receiver=)?[\w.]+(?:\s*,\s*(?:sender=)?["']?([A-Z][\w.]*|\w+\.[A-Z]\w*))?/g,
      { role: "registers", names: senderOrSignal },
    ),
    handlerOf(/^[ \t]*@([\w.]+)\.connect(?:_via)?\b|^[ \t]*@(?:\w+\.)*listens_for\(\s*([A-Z]\w*)/gm),
    handlerOf(/\bevent\.listen\(\s*([A-Z]\w*)/g, { role: "registers" }),
    handlerOf(/^[ \t]+@(?:\w+\.)?(?:validates|reconstructor)\b/gm, { names: ownClass }),

    // A filter or a tag may be registered under another name than its function's.
    handles(
      "filter",
      /^@\w+\.(?:(?:app_)?template_(?:filter|global|test)|filter|(?:simple_)?tag)\((?:[^)]{0,80}\bname=)?["'](\w+)/gm,
    ),
    sends("filter", /[\w)\]"'] ?\| ?(\w+)|\{%-? ?(\w+)|\{\{-? ?(\w+)\(/g, { files: /(?<!\.py)$/ }),

    sends("task", /\b(?:send_task|signature|enqueue(?:_job)?|async_task)\(\s*["']([\w.]+)/g, { names: lastPart }),
    handles("task", /^[ \t]*@(?:\w+\.)*(?:shared_)?task\b(?:\([^)]{0,200}?\bname=["']([\w.]+))?/gm, {
      names: (name, { holder }) => lastPart(name || holder),
    }),
    // A test may hand a route's name, with its namespace, to a helper that reverses it.
    sends(ACTION, /["'](?:[\w-]+:)+([\w.-]+)["']/g, { files: /test/, guessed: true }),
    sends("command", /\bcall_command\(\s*["'](\w+)/g),
    handles("command", /^class Command\b/gm, {
      files: /management\/commands\/\w+\.py$/,
      names: (_, { path }) => [path.replace(/.*\/|\.py$/g, "")],
    }),

    uses(
      /\b(?:get_model|import_string|import_module|swappable_dependency|(?:Sub|Related)Factory|baker\.(?:make|prepare))\(\s*(?:["']\w+["'],\s*)?["']([\w.:]+)["']|\bmodel = ["'](\w+\.\w+)["']/g,
      { names: lastPart },
    ),
    // A test cannot patch what is not there.
    uses(/\bpatch\(\s*["']((?:\w+\.)+\w+)["']/g, { names: lastPart }),
    // Settings name middleware, backends and the like by their dotted paths.
    uses(/["']((?:[a-z_]\w*\.){2,9}\w+)["']/g, { files: /settings/, names: lastPart }),
  ],
  files: [
    {
      channel: TEMPLATE,
      files: /(?:^|\/)(?:templates|jinja2)\/(.+)$|([^/]+\.(?:j2|jinja2?))$/,
      names: ([, name, bare]) => [name ?? bare ?? ""],
      fallbacks: ([path]) => [path.replace(/.*\//, "")],
    },
  ],
};
