// What Spring and CDI run by a name or a class: views, event listeners, messages, and the context that a test starts.
import { handlerOf, lastPart, ownClass } from "../../analysis/extract/signals.ts";
import { BY_SYMBOL, type Dispatch, MENTIONED, TEMPLATE } from "../../model/dispatch.ts";

/** The rows. */
export const dispatch: Dispatch = {
  loading: "use",
  signals: [
    {
      role: "sends",
      channel: TEMPLATE,
      pattern:
        /\b(?:new ModelAndView|setViewName|[eE]ngine\.process)\(\s*"\/?([\w/-]+)(?:\.html)?(?: ::[^"]*)?"(?!\s*\+)/g,
    },
    // Any string that a controller returns may be a view's name.
    {
      role: "sends",
      channel: TEMPLATE,
      files: /\.java$/,
      pattern: /(?:\breturn|\bString [A-Z_]+ =|[?:]) "\/?([\w/-]+)(?:\.html)?(?: ::[^"]*)?"/g,
      guessed: true,
    },
    {
      role: "sends",
      channel: TEMPLATE,
      pattern:
        /\b(?:th[:-](?:insert|replace|include)|layout:decorate)="(?:~\{)?\/?(?!this\b)([\w/-]+)(?:\.html)?\s*(?:::|[}"])/g,
    },

    handlerOf(
      /@(?:(?:Transactional)?EventListener|ApplicationModuleListener|Subscribe|(?:Event|Command|Query)Handler)\b(?:\([^)]{0,200}\))?(?:\s+@\w+(?:\([^)]{0,200}\))?)*[^(;{]{1,200}\(\s*(?:final\s+)?([A-Z][\w.]*)/g,
    ),
    handlerOf(/@(?:Transactional)?EventListener\(([^)]{1,200}\.class)/g, {
      names: (given) => given.match(/\w+(?=\.class)/g) ?? [],
    }),
    handlerOf(
      /\bonApplicationEvent\(\s*(?:final\s+)?([\w.]+)|@Observes(?:Async)?(?:\([^)]{0,80}\))?\s+(?:@\w+\s+)*([\w.]+)/g,
    ),
    handlerOf(/@(?:Pre|Post)(?:Persist|Update|Remove|Load)\b/g, { names: ownClass }),
    // An expression calls a bean by its name.
    {
      role: "uses",
      channel: BY_SYMBOL,
      pattern: /(?<=["({! ])@([a-z]\w*\.\w+)\((?=[^\n]{0,200}")/g,
      names: (call) => [call.replace(/^./, (first) => first.toUpperCase())],
    },
    {
      role: "handles",
      channel: "message",
      pattern: /@(?:Kafka|Rabbit|Jms)Listener\([^)]{0,200}?\b(?:topics|queues|destination) = \{?"([\w.-]+)"/g,
    },
    { role: "sends", channel: "message", pattern: /\.(?:send|convertAndSend)\(\s*"([\w.-]+)"/g },

    {
      role: "handles",
      channel: "context",
      pattern:
        /^@(?:(?:Auto|Test)?Configuration|SpringBootApplication|(?:Rest)?ControllerAdvice|Aspect|Provider|WebFilter)\b|^@(?:Component|Service)\b(?=[^{]{0,400}?\b(?:extends|implements)\b[^{]{0,200}?(?:Runner|Filter|InitializingBean|PostProcessor|Lifecycle)\b)/gm,
      names: () => ["application"],
    },
    { role: "handles", channel: "context", pattern: /@PostConstruct\b/g, names: () => ["beans"] },
    {
      role: "sends",
      channel: "context",
      pattern: /^@(?:SpringBoot|Quarkus|Micronaut)Test\b/gm,
      names: () => ["beans"],
    },
    {
      role: "sends",
      channel: "context",
      pattern: /^@(?:SpringBoot|WebMvc|WebFlux|DataJpa|Quarkus|Micronaut)Test\b/gm,
      names: () => ["application"],
    },

    // JUnit takes a test's arguments from a method that a string names.
    {
      role: "uses",
      channel: BY_SYMBOL,
      pattern: /(?:@MethodSource\(\s*\{?|\bClass\.forName\()"([\w.#]+)"/g,
      names: (given) => lastPart(given).map((name) => name.replace("#", ".")),
    },
    {
      role: "sends",
      channel: MENTIONED,
      pattern: /(?:getResource(?:AsStream)?\(|ClassPathResource\(|resources = )"(?:[\w./-]*\/)?([\w.-]+)"/g,
      guessed: true,
    },
  ],
  files: [{ channel: TEMPLATE, files: /\/resources\/templates\/(.*)\.html$/, names: ([, name = ""]) => [name] }],
};
