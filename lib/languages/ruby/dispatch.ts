// What Rails, RSpec and the usual gems run by a name: views, policies, notifications, factories, fixtures, shared examples.
import {
  defers,
  handles,
  lastPart,
  registers,
  sends,
  upToComputed,
  uses,
  wordSet,
} from "../../analysis/extract/signals.ts";
import { ACTION, ANY_REST, type Dispatch, type Place, QUEUED, TEMPLATE, WRITTEN } from "../../model/dispatch.ts";
import { camelize, pluralize, singularize, underscore } from "./inflections.ts";

const RENDERERS = /_(?:controller|mailer)\.rb$/;
const MODELS = /(?:^|\/)models\//;
const TESTS = /(?:^|\/)(?:spec|test)\//;

const BUILT_IN_CHECK =
  /^(?:presence|absence|uniqueness|numericality|length|format|(?:in|ex)clusion|acceptance|confirmation|comparison|allow_\w+|only_integer|strict)$/;

/** The folder of the views that a controller, a mailer or a view names bare. */
function viewFolder(path: string): string | undefined {
  return (/(?:controllers|mailers)\/(.*?)(?:_controller)?\.rb$/.exec(path) ?? /views\/(.*)\/[^/]*$/.exec(path))?.[1];
}

/** A view goes by its path without its extensions, or the underscore of a partial. */
function viewNames(written: string, { path }: Place): string[] {
  const name = upToComputed(written.replace(/^\//, "")).replace(/(?<![^/])_(?=[^/]*$)|\.[^/]*$/g, "");
  const folder = viewFolder(path);
  if (name.includes("/")) return [name];
  // A concern, a base class or a partial renders for whichever controller runs it.
  const isShared = !/(?<!base|application)_controller\.rb$/.test(path);
  return [...(folder ? [`${folder}/${name}`] : []), `application/${name}`, ...(isShared ? [name] : [])];
}

/** The controller that a test is named after. */
function testedAction(action: string, { path }: Place): string[] {
  const controller = /([^/]*_controller)_(?:spec|test)\.rb$/.exec(path)?.[1];
  return [`${controller === undefined ? "" : camelize(controller)}.${action}`];
}

/** Pundit finds the policy by the record's class, which is usually the controller's, and its method by the action. */
function policyMethods(record: string, { path, holder }: Place, match: RegExpExecArray): string[] {
  const models = [underscore(record), singularize(/(\w+)_controller/.exec(path)?.[1] ?? "")];
  const action = holder.replace(/.*\./, "");
  const query = match[2] ?? (/^(?:authorize|set|find|load)/.test(action) ? ANY_REST : action);
  return [...models, "application"].map((model) => `${model}.${query}`);
}

/** The rows. */
export const dispatch: Dispatch = {
  commonMembers: wordSet(`
    all any? blank? build call class clone compact concat count create create! date default destroy destroy! dig downcase dup each
    each_value empty? errors exists? fetch find_by first flatten floor ceil format freeze group hash id include? index inspect key key? last
    limit lstrip max merge message min name new next nil? none order parse perform pluck prepend present? read reject reload reverse round rstrip
    sample save save! select shift status strip sum times to_a to_f to_h to_i to_s type uniq upcase update update! valid? value where write`),
  hooks:
    /^(?:to_param|to_partial_path|as_json|serializable_hash|call|render\?|before_render|validate(?:_each)?|cache_key|setup|teardown|inherited|included)$/,
  loading: "use",
  writers: {
    save: wordSet(`
      new build create create! save save! update update! update_attribute update_attribute! valid? invalid? validate! touch toggle! <<
      find_or_create_by find_or_create_by! create_or_find_by create_or_find_by! first_or_create first_or_create! find_or_initialize_by`),
    destroy: wordSet("destroy destroy! destroy_all destroy_by"),
  },
  signals: [
    defers(
      WRITTEN,
      /^[ \t]*(?:(?:before|after|around)_(?:validation|save|create|update|touch)\w*|validate\w*|(?:before|after|around)_(destroy)\w*|after_(commit|rollback))\b(?=[ (][ :{dA-Z-])/gm,
      { files: MODELS, names: (kind) => (kind === "" ? ["save"] : kind === "destroy" ? [kind] : ["save", "destroy"]) },
    ),
    registers(
      WRITTEN,
      /^[ \t]*(?:has_\w+|belongs_to|delegated_type) (?=(?:[^\n]|(?<=,)\n){0,400}dependent: :destroy)/gm,
      { files: MODELS, names: () => ["destroy"] },
    ),
    registers(WRITTEN, /^[ \t]*(?:accepts_nested_attributes_for\b|\w+ (?=[^\n]{0,300}\b(?:autosave|touch): true))/gm, {
      files: MODELS,
      names: () => ["save"],
    }),

    sends(QUEUED, /\.perform_(?:later|async|in|at)\b/g, { names: () => ["job", "perform"] }),
    sends(
      QUEUED,
      /\b(?:perform_enqueued_jobs|assert_performed_\w+|have_been_performed|have_performed_job|drain(?:_all)?|inline_jobs|sidekiq_inline)\b|\bsidekiq: :inline|\binline!(?= (?:do|\{))/g,
      { files: TESTS, names: () => ["run"] },
    ),
    sends(QUEUED, /\bqueue_adapter = :inline|\binline!$|sidekiq\/testing\/inline|perform_enqueued_jobs = true/gm, {
      names: (_, { path }) => (/_(?:spec|test)\.rb$|development|production/.test(path) ? ["run"] : ["always"]),
    }),

    sends(
      TEMPLATE,
      /(?:\b(?:render(?:_to_string)?|partial!)[ (]\s{0,80}(?:(?:action|layout):\s*)?|\b(?:partial|template|template_name|spacer_template):\s*)(?:["']([\w/.#{}@-]+)[^\n]{0,80}?["']|:(\w+))/g,
      { names: viewNames },
    ),
    sends(TEMPLATE, /\b(?:render|replace|append|prepend|update)[ (](?:[\w.]+\.|@)?([a-z_]+)\b(?!:)/g, {
      names: (records) => [`${pluralize(records)}/${singularize(records)}`],
      guessed: true,
    }),
    // An action renders the view of its name, and a controller the layout of its.
    sends(TEMPLATE, /\bdef (\w+)/g, {
      files: RENDERERS,
      names: (name, { path }) => [`${viewFolder(path)}/${name}`],
      guessed: true,
    }),
    sends(TEMPLATE, /^[ \t]*class /gm, {
      files: RENDERERS,
      names: (_, { path }) => [`layouts/${viewFolder(path)}`, `views of ${viewFolder(path)}`],
      guessed: true,
    }),
    sends(TEMPLATE, /\blayout:? ["']([\w/]+)["']/g, { names: (name) => [`layouts/${name}`, name], guessed: true }),
    // A view's own test is named after it.
    sends(TEMPLATE, /\bdescribe[ (]+["']([\w/.]+)["']/g, {
      files: /(?:^|\/)spec\/views\//,
      names: viewNames,
      guessed: true,
    }),
    // A component's template runs for whoever uses its class.
    sends(TEMPLATE, /^[ \t]*class /gm, {
      files: /(?:^|\/)components\/.*\.rb$/,
      names: (_, { path }) => [path.slice(0, -3)],
      guessed: true,
    }),

    sends(ACTION, /\b(?:get|post|put|patch|delete|head|process)[ (]+(?::(\w+)|["'](\w+)["'])/g, {
      files: TESTS,
      names: testedAction,
    }),

    sends("policy", /\b(?:authorize!?|policy|allowed_to\?)[ (]+\[?[@:]?(\w+)[^\n:]{0,60}(?::(\w+)\?)?/g, {
      names: policyMethods,
    }),
    handles("policy", /\bdef (\w+)\?/g, {
      files: /_policy\.rb$/,
      names: (name, { path }) => [`${/(\w+)_policy\.rb$/.exec(path)?.[1]}.${name}`],
    }),
    uses(/\b(?:(?:load_and_)?authorize_resource|accessible_by)\b|\b(?:authorize!|can\?|cannot\?)[ (]+:/g, {
      names: () => ["Ability"],
    }),
    sends("policy", /\bpolicy_scope\b/g, { names: () => ["scope"] }),
    handles("policy", /\bdef resolve\b/g, { files: /_policy\.rb$/, names: () => ["scope"] }),

    sends("event", /\b(?:instrument|publish|broadcast)[ (]+["':]([\w.]+)/g),
    registers("event", /\b(?:subscribe|on)[ (]+["':]([\w.]+)/g),

    defers("examples", /\bshared_(?:examples(?:_for)?|context)[ (]+(?:"([^"\n]+)"|'([^'\n]+)'|:(\w+))/g),
    sends(
      "examples",
      /\b(?:it_(?:behaves|should_behave)_like|include_(?:examples|context))[ (]+(?:"([^"\n]+)"|'([^'\n]+)'|:(\w+))/g,
    ),
    // RSpec's settings may include a context into every group that has some metadata.
    defers("examples", /\.include_context[ (]+["'][^"'\n]+["'], :?(\w+)/g),
    sends("examples", /\b(?:describe|context|it)\b[^\n,]{0,200}(,[^\n]{1,200}) do$/gm, {
      files: /_spec\.rb$/,
      names: (given) => given.match(/(?<=, :?)\w+/g) ?? [],
    }),
    defers("examples", /\b(?:Matchers\.define|matcher)[ (]+:(\w+)/g),
    sends("examples", /\.(?:to|not_to|to_not|and|or)[ (]+(?!eq\b|be\b)(\w+)/g, { files: TESTS }),

    defers("task", /\btask[ (]+:?["']?(\w+)/g, { files: /\.rake$|Rakefile$/ }),
    sends("task", /\bRake(?:::Task|\.application)\[["':]+([\w:]+)/g, { names: lastPart }),

    // `validates :size, depth: true` runs `DepthValidator`.
    uses(/\bvalidates[ (]+:\w+((?:[^\n]|(?<=,)\n){1,300})/g, {
      names: (given) =>
        (given.match(/\w+(?=: (?:true|\{))/g) ?? []).flatMap((key) =>
          BUILT_IN_CHECK.test(key) ? [] : `${camelize(key)}Validator`,
        ),
    }),

    defers("factory", /\b(?:factory|Fabricator)[ (]+:(\w+)/g),
    sends(
      "factory",
      /\b(?:(?:create|build|build_stubbed|attributes_for)(?:_list|_pair)?|Fabricate(?:\.\w+)?|association|factory:|parent:|from:)[ (]+:(\w+)/g,
    ),
    // A bare name in a factory is an association.
    sends("factory", /^[ \t]+(?!end$)([a-z_]+)$/gm, { files: /factor(?:y|ies)/ }),
    uses(/\b(?:factory|Fabricator)[ (]+:(\w+)/g, { names: (name) => [camelize(name)] }),

    uses(/\bclass:\s*["']([A-Z][\w:]*)["']|["']([A-Z][\w:]*)["']\.(?:safe_)?constantize/g, {
      files: /\.rb$/,
      names: lastPart,
    }),
  ],
  files: [
    {
      channel: TEMPLATE,
      files: /(?:^|\/)views\/(?:(.*)\/)?_?([^/.]+)\.[^/]*$/,
      names: ([, folder, name]) => [folder ? `${folder}/${name}` : `${name}`],
      fallbacks: ([, folder, name = ""]) => [name, `views of ${folder}`],
    },
    {
      channel: TEMPLATE,
      files: /^((?:.*\/)?components\/.*?)\.[^/]*(?:erb|haml|slim)$/,
      names: ([, name = ""]) => [name, name.replace(/\/[^/]*$/, "")],
    },
  ],
};
