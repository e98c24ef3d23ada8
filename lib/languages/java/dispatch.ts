// What Spring and CDI run by a name or a class: views, event listeners, messages, and the context that a test starts.
import { handlerOf, handles, lastPart, ownClass, sends, uses } from "../../analysis/extract/signals.ts";
import { type Dispatch, MENTIONED, TEMPLATE } from "../../model/dispatch.ts";

/** The rows. */
export const dispatch: Dispatch = {
  loading: "use",
  signals: [
    sends(
      TEMPLATE,
      /\b(?:new ModelAndView|setViewName|[eE]ngine\.process)\(\s*"\/?([\w/-]+)(?:\.html)?(?: ::[^"]*)?"(?!\s*\+)/g,
    ),
    // Any string that a controller returns may be a view's name.
    sends(TEMPLATE, /(?:\breturn|\bString [A-Z_]+ =|[?:]) "\/?([\w/-]+)(?:\.html)?(?: ::[^"]*)?"/g, {
      files: /\.java$/,
      guessed: true,
    }),
    sends(
      TEMPLATE,
      /\b(?:th[:-](?:insert|replace|include)|layout:decorate)="(?:~\{)?\/?(?!this\b)([\w/-]+)(?:\.html)?\s*(?:::|[}"])/g,
    ),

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
    uses(/(?<=["({! ])@([a-z]\w*\.\w+)\((?=[^\n]{0,200}")/g, {
      names: (call) => [call.replace(/^./, (first) => first.toUpperCase())],
    }),
    handles("message", /@(?:Kafka|Rabbit|Jms)Listener\([^)]{0,200}?\b(?:topics|queues|destination) = \{?"([\w.-]+)"/g),
    sends("message", /\.(?:send|convertAndSend)\(\s*"([\w.-]+)"/g),

    handles(
      "context",
      /^@(?:(?:Auto|Test)?Configuration|SpringBootApplication|(?:Rest)?ControllerAdvice|Aspect|Provider|WebFilter)\b|^@(?:Component|Service)\b(?=[^{]{0,400}?\b(?:extends|implements)\b[^{]{0,200}?(?:Runner|Filter|InitializingBean|PostProcessor|Lifecycle)\b)/gm,
      { names: () => ["application"] },
    ),
    handles("context", /@PostConstruct\b/g, { names: () => ["beans"] }),
    sends("context", /^@(?:SpringBoot|Quarkus|Micronaut)Test\b/gm, { names: () => ["beans"] }),
    sends("context", /^@(?:SpringBoot|WebMvc|WebFlux|DataJpa|Quarkus|Micronaut)Test\b/gm, {
      names: () => ["application"],
    }),

    // JUnit takes a test's arguments from a method that a string names.
    uses(/(?:@MethodSource\(\s*\{?|\bClass\.forName\()"([\w.#]+)"/g, {
      names: (given) => lastPart(given).map((name) => name.replace("#", ".")),
    }),
    sends(MENTIONED, /(?:getResource(?:AsStream)?\(|ClassPathResource\(|resources = )"(?:[\w./-]*\/)?([\w.-]+)"/g, {
      guessed: true,
    }),
  ],
  files: [{ channel: TEMPLATE, files: /\/resources\/templates\/(.*)\.html$/, names: ([, name = ""]) => [name] }],
};
