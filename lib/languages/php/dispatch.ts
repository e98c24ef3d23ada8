// What Laravel and Symfony run by a name or a class: views, listeners, jobs, observers, policies, factories and commands.
import {
  defers,
  handlerOf,
  handles,
  lastPart,
  ownClass,
  registers,
  sends,
  upToComputed,
  uses,
  wordSet,
} from "../../analysis/extract/signals.ts";
import { NAMES_BRACED_TEMPLATE } from "../../analysis/extract/templates.ts";
import { ANY_REST, BY_SYMBOL, type Dispatch, type Place, TEMPLATE } from "../../model/dispatch.ts";

/** A name that is followed by a concatenation is computed from there on. */
function templateName(written: string, _: Place, match: RegExpExecArray): string[] {
  return [upToComputed(match[2] ? `${written}$` : written)];
}

/** A package's views, such as `mail::message`, may be replaced in `views/vendor`. */
const viewNames: typeof templateName = (...given) =>
  templateName(...given).map((name) => name.replaceAll("/", ".").replace(/^(.*)::/, "vendor.$1."));

const kebab = (name: string): string => name.replace(/(?<=[a-z\d])(?=[A-Z])/g, "-").toLowerCase();

/** The abilities that `authorizeResource` checks. */
const RESOURCE_ABILITIES = ["viewAny", "view", "create", "update", "delete"];

const KERNEL_EVENTS = ["request", "controller", "view", "response", "exception", "terminate"].flatMap((name) => [
  `kernel.${name}`,
  `KernelEvents::${name.toUpperCase()}`,
]);

/** The rows. */
export const dispatch: Dispatch = {
  commonMembers: wordSet(`
    all attach collect contains count create each exists fill first format fresh getId getKey getMessage getName id input isEmpty last
    load make merge name pluck put query refresh save select send sum toArray update user validate value where with`),
  hooks:
    /^(?:boot(?:ed|[A-Z]\w*)?|handle|rules|authorize|toArray|jsonSerialize|casts|register|render|getIterator|count|offset[A-Z]\w+)$/,
  loading: "use",
  signals: [
    sends(
      TEMPLATE,
      /(?:(?<!Route::)\b(?:view|markdown|loadView|View::make|view\(\)->make|Mail::(?:send|queue))\(\s*(?:view:\s*)?|\b(?:view|markdown):\s*|\$view\s*=\s*|Route::view\([^,\n]*,\s*|@(?:extends|include|component|each)\(\s*)["']([^"'\s]+)["'](\s*\.)?/g,
      { names: viewNames },
    ),
    sends(
      TEMPLATE,
      /(?:@include(?:If\(|(?:When|Unless)\([^\n]{0,200}?,|First\(\[)|\b(?:text|html|layout)(?:\(|:)|#\[Layout\()\s*["']([\w.:/-]+)["']/g,
      { names: viewNames, guessed: true },
    ),
    // A component is a view, or a class that renders one.
    sends(TEMPLATE, /<x-([\w.-]+)(?![\w:.-])|<livewire:([\w.-]+)|@livewire\(["']([\w.-]+)/g, {
      names: (name, _, match) => [`${match[1] ? "components" : "livewire"}.${name}`],
      guessed: true,
    }),
    handles(TEMPLATE, /^(?:final )?class /gm, {
      files: /\/(?:View\/Components|Livewire)\/.*\.php$/,
      names: (_, { path }) => [kebab(path.replace(/.*\/(?=Components\/|Livewire\/)|\.php$/g, "")).replaceAll("/", ".")],
    }),
    sends(TEMPLATE, /["']([\w/.$-]+\.twig)["']|["']([\w/-]+\/)["']\s*\.[^;\n]{0,80}\.twig/g, {
      names: (name, _, match) => [match[2] ? name + ANY_REST : upToComputed(name)],
    }),
    sends(TEMPLATE, NAMES_BRACED_TEMPLATE, {
      files: /\.twig$/,
      names: (...given) => (given[0].endsWith(".twig") ? [] : templateName(...given)),
    }),
    registers("twig", /\b(?:new |As)Twig(?:Function|Filter)\(\s*["'](\w+)/g),
    sends("twig", /\|\s*(\w+)|(?<![\w.])(\w+)\(/g, { files: /\.twig$/ }),

    // A listener, an observer or a message's handler names what it handles by its first parameter.
    handlerOf(/\bpublic function (?!__construct)\w+\(\s*\\?([A-Z][\w\\]*)[ |]/g, {
      files: /(?:Listener|Observer|Subscriber|Handler)s?(?:\/|\.php$)/,
    }),
    handlerOf(/#\[As(?:EventListener|MessageHandler)\b[^;]{0,400}?function (?!__construct)\w+\(\s*\\?([A-Z][\w\\]*) /g),
    handlerOf(/\b(?:Event::listen|events->listen)\(\s*(?:(?:static )?(?:function|fn) ?\()?\\?([A-Z][\w\\]*)/g, {
      role: "registers",
    }),
    // A provider's table may be all that joins an event with its listeners.
    defers(BY_SYMBOL, /^[ \t]*\\?([A-Z][\w\\]*)::class\s*=>\s*\[[^\]]{0,2000}\]/gm, {
      files: /\/Providers\//,
      names: lastPart,
      spans: true,
    }),
    // Symfony's subscribers list their events, and a constraint's validator is named after it.
    ...[BY_SYMBOL, "event"].map((channel) =>
      handles(
        channel,
        /\bclass \w+(?=[^{]{0,200}\bEventSubscriberInterface\b[\s\S]{0,20000}?getSubscribedEvents([^}]{0,2000}))/g,
        {
          names: (table) =>
            table.match(
              channel === "event" ? /(?<=["'])[\w.:-]+(?=["']\s*=>)|\w+::[A-Z_]+(?=\s*=>)/g : /\w+(?=::class\s*=>)/g,
            ) ?? [],
        },
      ),
    ),
    handlerOf(/\bclass (\w+)Validator extends ConstraintValidator\b/g),
    // A job, a mail or a notification runs for whoever makes or dispatches it.
    handlerOf(/\bfunction (?:handle|failed|middleware|via|to[A-Z]\w+|build|content|envelope|attachments)\(/g, {
      files: /\/(?:Jobs|Mail|Notifications)\//,
      names: ownClass,
    }),
    sends("event", /\b(?:event|dispatch)\((?:[^;\n]{0,120}, )?["']([\w.:-]+)["']/g),
    sends("event", /\bdispatch\([^;\n]{0,120}, (\w+::[A-Z_]+)\)/g),
    // The framework sends its own for every request.
    sends("event", /\bcreateClient\(/g, { names: () => KERNEL_EVENTS }),
    registers("event", /\b(?:listen|addListener)\(\s*["']([\w.:*-]+)["']/g),

    sends(
      "ability",
      /(?:(?:\b(?:authorize(?:ForUser)?|can|cannot|cant|canAny|allows|denies|inspect)|Gate::(?:check|any))\(\s*(?:\$\w+,\s*)?\[?["']|["']can:)([\w.-]+)/g,
      { names: (name) => [name, name.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase())] },
    ),
    sends("ability", /\bauthorizeResource\(/g, { names: () => RESOURCE_ABILITIES }),
    handles("ability", /\bpublic function (\w+)\(/g, {
      files: /Policy\.php$/,
      names: (name) => (name === "before" ? RESOURCE_ABILITIES : [name]),
    }),
    defers("ability", /\bGate::define\(\s*["']([\w.-]+)/g),
    sends("vote", /\b(?:denyAccessUnlessGranted|[iI]sGranted|is_granted)\(\s*(?:["']([\w.-]+)|\w+::(\w+))/g),
    handles("vote", /\bclass \w+(?=([\s\S]{0,4000}))/g, {
      files: /Voter\.php$/,
      names: (text) =>
        [...text.matchAll(/const (?:string )?(\w+) = ["']([\w.-]+)/g)].flatMap((match) => match.slice(1)),
    }),

    defers("dataset", /^dataset\(\s*["']([^"'\n]+)/gm),
    sends("dataset", /\)->with\(\s*["']([^"'\n]+)["']\s*\)/g, { files: /[tT]ests?\// }),

    sends("factory", /\b([A-Z]\w*)::factory\(|\bfactory\(\\?(?:\w+\\)*(\w+)::class/g),
    handles("factory", /\bfunction (?:definition|configure)\(/g, {
      names: (...given) => ownClass(given[0], given[1]).map((name) => name.replace(/Factory$/, "")),
    }),

    sends(
      "command",
      /(?:->artisan|\bartisan|Artisan::(?:call|queue)|\$this->call(?:Silently)?|\$application->find)\(\s*["']([\w:-]+)/g,
    ),
    handles(
      "command",
      /^(?:#\[AsCommand\(\s*(?:name:\s*)?["']([\w:-]+)[\s\S]{0,400}?\bclass |(?:final )?class (?=[\s\S]{0,2000}?\$signature\s*=\s*["']([\w:-]+)))/gm,
    ),

    uses(/["']\\{0,2}((?:[A-Z]\w*\\{1,2})+[A-Z]\w*)(?:(?:@|::)(\w+))?["']/g, {
      names: (type, _, match) => lastPart(type).map((name) => (match[2] ? `${name}.${match[2]}` : name)),
    }),
  ],
  files: [
    {
      channel: TEMPLATE,
      files: /(?:^|\/)(?:views|themes\/[^/]+)\/(.*?)(?:(?:\.blade)?\.php|\.twig)$/,
      names: ([, path = ""]) =>
        [...new Set([path, path.replace(/\/index$/, "")])].map((each) => each.replaceAll("/", ".")),
    },
    { channel: TEMPLATE, files: /(?:^|\/)(?:templates|views)\/(.*\.twig)$/, names: ([, name = ""]) => [name] },
  ],
};
