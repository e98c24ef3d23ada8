// What the view classes of Django, REST framework and a few well-known packages define.
import type { External } from "../../../../analysis/index.ts";

const CRUD = "list create retrieve update partial_update destroy";

/** The first row that matches a class's name gives its methods. */
const VIEWS: readonly [name: RegExp, methods: string][] = [
  [/^(?:View|APIView|GenericAPIView|(?:Generic)?ViewSet|ViewSetMixin)$/, ""],
  [/ReadOnlyModelViewSet$/, "list retrieve"],
  [/ModelViewSet$/, CRUD],
  [/^(?:Base)?DeleteView$/, "get post delete"],
  [/^DeletionMixin$/, "post delete"],
  [/^RedirectView$/, "get post put patch delete"],
  [/^(?:(?:Base|Process)?(?:Form|Create|Update)|Login|Password(?:Change|Reset|ResetConfirm))View$/, "get post put"],
  [
    /^(?:Base)?(?:Template|List|Detail|DateDetail|\w*Archive\w*|Filter|SingleTable|Password\w+(?:Done|Complete))View$/,
    "get",
  ],
  [/^(?:JavaScriptCatalog|JSONCatalog|APIRootView|Spectacular\w+View)$/, "get"],
  [/^(?:LogoutView|ObtainAuthToken|Token(?:Obtain\w*|Refresh\w*|Verify|Blacklist)View|TokenViewBase)$/, "post"],
  [/GraphQLView$/, "get post"],
];

const AUTH_API = /^(?:Login|Logout(?:All)?|SocialLogin|Register|Password\w+)View$/;

/** The words of which the names of REST framework's generic views and mixins are made. */
const WORDS: readonly [word: string, actions: string, verbs: string][] = [
  ["List", "list", "get"],
  ["Create", "create", "post"],
  ["Retrieve", "retrieve", "get"],
  ["Update", "update partial_update", "put patch"],
  ["Destroy", "destroy", "delete"],
];
const GENERIC = /^(?:List|Create|Retrieve|Update|Destroy)+(APIView|ModelMixin)$/;

/** The handlers and actions that a package's class has; undefined if that is not known. */
export function libraryMethods({ name, package: from }: External): string[] | undefined {
  const generic = GENERIC.exec(name)?.[1];
  const words = WORDS.filter(([word]) => generic && name.includes(word));
  const made = words.map(([, actions, verbs]) => (generic === "APIView" ? `${actions} ${verbs}` : actions)).join(" ");
  // These packages name their views as Django does, but serve only what an API needs.
  if (/^(?:dj_)?rest_auth|^knox/.test(from) && AUTH_API.test(name)) return ["post"];
  const listed = made || VIEWS.find(([pattern]) => pattern.test(name))?.[1];
  if (listed !== undefined) return listed.split(" ").filter(Boolean);
  const isView = /View(?:Set)?(?:Base)?$/.test(name) && !/^(?:typing|abc)$/.test(from);
  return isView ? undefined : [];
}

/** Whether a package's class is one of REST framework's views, to which its default permissions apply. */
export function isApiView({ name, package: from }: External): boolean {
  return from.startsWith("rest_framework") && /API(?:Root)?View$|ViewSet$/.test(name);
}
