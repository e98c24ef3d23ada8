// What ASP.NET Core and the usual mediators run by a name or a class: views, handlers, consumers and validators.
import { handlerOf, handles, sends } from "../../analysis/extract/signals.ts";
import { type Dispatch, type Place, TEMPLATE } from "../../model/dispatch.ts";

/** A view is looked for in its controller's folder, and then among the shared ones. An action's own has its name. */
function viewNames(written: string, { path, holder }: Place): string[] {
  const name = (written || holder.replace(/.*\.|Async$/g, "")).replace(/^.*\b(?:Views|Pages)\/|\.cshtml$/g, "");
  const folder = /(\w+)Controller\.[^.]*$/.exec(holder)?.[1] ?? /(?:Views|Pages)\/(.*)\//.exec(path)?.[1];
  const component = /(\w+?)(?:ViewComponent)?\.Invoke/.exec(holder)?.[1];
  if (component) return [`Components/${component}/${written || "Default"}`];
  return [...(folder ? [`${folder}/${name}`] : []), `Shared/${name}`, name];
}

/** The rows. */
export const dispatch: Dispatch = {
  loading: "use",
  signals: [
    sends(
      TEMPLATE,
      /(?:\b(?:(?:Partial)?View|(?:Render)?Partial(?:Async)?)\(\s*|<partial name=|\bLayout = )"([\w~/.-]+)"/g,
      { names: viewNames },
    ),
    sends(TEMPLATE, /(?<![\w.])(?:Partial)?View\((?!\s*")(?:nameof\((\w+)\))?/g, {
      files: /\.cs$/,
      names: viewNames,
      guessed: true,
    }),
    // A page, or a component, runs with the class that is named after it.
    sends(TEMPLATE, /\bclass \w/g, {
      files: /\.(?:cshtml|razor)\.cs$/,
      names: (_, { path }) => [path.slice(0, -3)],
      guessed: true,
    }),
    sends(TEMPLATE, /(?<![\w>])<([A-Z]\w*)[\s/>]|\bRender(?:Component)?<(\w+)>/g, {
      files: /\.razor$|Tests?\.cs$/,
      guessed: true,
    }),

    handlerOf(/\b(?:Handle|HandleAsync|Consume|OnEvent)\(\s*(?:ConsumeContext<)?([A-Z][\w.]*)(?:>)? \w/g),
    handlerOf(/\bclass \w+(?=[^{;]{0,300}?\bAbstractValidator<([\w.]+)>)/g),

    // What the host runs around requests, or beside them, runs for every test that starts the application.
    handles(
      "context",
      /\bclass \w+(?=[^{;]{0,300}?[:,]\s*(?:I?Authorization(?:Handler|PolicyProvider)|AuthenticationHandler|IMiddleware|I(?:Async)?(?:Action|Exception|Result|Resource|Authorization)Filter|IStartupFilter|IExceptionHandler|IPipelineBehavior|IHostedService|BackgroundService|IClaimsTransformation)\b)|\bInvoke(?:Async)?\(\s*HttpContext\b/g,
      { names: () => ["host"] },
    ),
    sends("context", /\b(?:WebApplicationFactory<|new TestServer\()/g, { names: () => ["host"] }),

    // xUnit gives a collection's fixtures to the tests that name it.
    handles("collection", /\[CollectionDefinition\((?:"([^"\n]+)"|nameof\((\w+))/g),
    sends("collection", /\[Collection\((?:"([^"\n]+)"|nameof\((\w+))/g),
  ],
  files: [
    {
      channel: TEMPLATE,
      files: /(?:^|\/)(?:Views|Pages)\/(.*)\.cshtml$/,
      names: ([, name = ""]) => [name, name.replace(/.*\/(?=Components\/)/, "")],
      fallbacks: ([, name = ""]) => [name.replace(/.*\//, "")],
    },
    {
      channel: TEMPLATE,
      files: /^(?:.*\/)?([^/]+)\.(?:cshtml|razor)$/,
      names: ([path, name = ""]) => (path.endsWith(".razor") ? [path, name] : [path]),
    },
  ],
};
