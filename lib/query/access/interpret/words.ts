// What the names in libraries mean. A library's code is not there to read, but libraries name these things much alike.
// Each pattern is for a name in lower case with only its letters and digits: see `plain`.
import { memoized, weaklyMemoized } from "../../../base/memoized.ts";
import { type Flow, textOf, walk } from "../../../model/flow.ts";

/** Anything longer is the text of an expression, which is seldom met twice. */
const MAX_NAME_LENGTH = 40;
const stripped = (text: string): string => text.toLowerCase().replace(/[^a-z\d]/g, "");
const plainName = memoized(stripped);

/** A name without case, separators or sigils: `current_user?` and `$currentUser` are `currentuser`. */
export function plain(name: string): string {
  return name.length > MAX_NAME_LENGTH ? stripped(name) : plainName(name);
}

function words(list: string): RegExp {
  return new RegExp(`^(?:${list.trim().split(/\s+/).join("|")})$`);
}

/** The request, or something that carries it. */
export const REQUEST = words(`
  r req request res response w rw writer reply c ctx context event g current locals server parts
  (?:http|servlet|execution|action|request|security|user|api|gin|echo|web|container)+(?:context|request|response|event|ctx)(?:accessor|holder)?
  exchange scope websocket connection`);

/** The parts of a request that hold more of it. */
export const CARRIER = words(
  `
  (?:get|to|switchto)?(?:req|request|raw|node|context|http|httpcontext|headers?|cookies?|signedcookies|signed|encrypted|permanent|
  state|locals|var|vars|extensions|extensionsmut|meta|env|environ|items|attributes|url|nexturl|uri|scope|event|ctx|clone|response|res|writer|cookiestore|cookiejar)`.replace(
    /\|\s+/g,
    "|",
  ),
);

/** What a caller is free to choose. */
export const INPUT = words(
  `
  (?:get|read|should|must)?(?:validated)?(?:body|params?|parameter|query|querystring|queryparams?|searchparams|form|formdata|formvalue|postform|
  postformvalue|json|text|data|args|files?|inputs?|post|values|payload|validated?|valid|all|only|pathparams|pathvalue|routerparams?|
  urlparam|defaultquery|bind\\w*|bodyparser|parsebody|viewargs|matchinfo|string|boolean|integer)`.replace(
    /\|\s+/g,
    "|",
  ),
);

/** The request's path and method. */
export const PATH = words("(?:get)?(?:path|pathname|pathinfo|originalurl|fullpath|requesturi|servletpath|requestpath)");
export const METHOD = words("(?:get)?(?:method|requestmethod)");

/** What differs from one route to the next. */
export const OF_ROUTE =
  /endpoint|route|handler|^(?:get)?(?:action|controller|view|class|blueprint|resolvermatch|baseurl|is$)/;

/** What any caller can send, or that says nothing of who it is. */
export const HARMLESS =
  /csrf|xsrf|captcha|turnstile|nonce|agent|origin|refer|host|accept|contenttype|contentlength|forwarded|locale|lang|flash|ajax|xhr|json$|format|^(?:get)?(?:client|remote)?(?:ip|addr|address)$|protocol|secure$|scheme|state$|verifier|redirect|returnto/;

const WHO = "user|account|member|admin|staff|viewer|doer|actor|principal|identity|person|customer";

/** The caller, or a test that there is one, as a member of the request or a name that a library gives. */
export const CALLER = words(
  `
  (?:get|require|try)?(?:current|logged(?:in)?|signedin|authenticated|authed|auth|session|request|login|local|true)(?:api)?(?:${WHO})(?:id|view|info|details)?
  (?:get)?(?:user|userid|uid|userprincipal|remoteuser|principal|identity|auth|authentication|authorization|claims|jwt|jwtpayload|
  bearertoken|basicauth|doer|viewer|oidc|passport|apikey|accesstoken|authtoken|authinfo|authdata|authcontext|doorkeepertoken|currentresourceowner)
  (?:is|has)?(?:${WHO})?(?:authenticated|loggedin|signedin|signed|logged|login)`.replace(/\|\s+/g, "|"),
);

/** Those of the names for the caller and the session that other things have too, as in `post.user` and `db.session`. */
export const AMBIGUOUS = words(
  "(?:get)?(?:user|userid|uid|identity|auth|authorization|claims|jwt|viewer|apikey|accesstoken|authtoken|session|login|signed)",
);

/** What holds the caller under such a name. */
export const HOLDS_CALLER =
  /auth|current|context|ctx|session|security|request|passport|warden|flask|locals|^(?:g|c|this|self|cls|helpers)$/;

/** One of the project's classes that is named for a context, and not for the request or for who makes it. */
export const MAY_HOLD_CALLER = /^(?!.*(?:auth|current|session|security|request|user|http)).*(?:context|ctx)/;

/** The caller's session. An anonymous caller has none, or an empty one. */
export const SESSION = words("(?:get|use)?(?:current|server|user|auth|iron)*session");

/** A function that gives the caller or the caller's credentials. */
export const GIVES_CALLER = new RegExp(
  `^(?:safe|try|must)?(?:get|extract|read|retrieve|resolve|load|find|fetch|parse|verify|validate|check|lookup)?` +
    `(?:current|logged(?:in)?|authenticated|auth|server|session|request|context|ctx|access|bearer|optional|jwt|api|user|login|cookie)*` +
    `(?:${WHO}|session|auth|authentication|claims|token|jwt|apikey)(?:id|data|info|name|login|details|optional|ornull|ornil|lookup|cookie)?(?:from\\w+)?(?:async)?$`,
);

/** A function that gives the account which stands in for anonymous callers. */
export const GIVES_GUEST = /^(?:get|find|load|new|create)(?:guest|anonymous)(?:user|account)?$/;

/** A header, a cookie or a key under which credentials, or the caller, would be. */
export const CREDENTIAL = new RegExp(
  `${WHO}|auth|token|session|login|logged|signedin|jwt|apikey|accesskey|secret|signature|hmac|claims|role|bearer|password|^(?:x\\w*key|sid|uid|sub|cookie)$`,
);

/** Where in the caller's input a guard may look for them. */
export const CREDENTIAL_IN_URL = /token|(?:^|api|session|access|auth|share)key|secret|jwt|signature|^authorization/;

/** A test that is true of nothing. */
export const NEGATIVE = words(`
  (?:is)?(?:guest|anonymous|anon|unauthenticated|null|nil|none|empty|blank|err|zero|undefined|nullorempty|nullorwhitespace|notfound)(?:user)?
  errors? is(?:not(?!null|empty|blank)|un|in(?=valid))\\w+ not(?!null|empty|blank)\\w* cannot cant denies`);

/** A test of what someone may do. */
export const PERMITS = /^(?:can|may|has|is|allow|check|token)/;

/** A function whose result is nothing if it is given nothing. */
export const DERIVES =
  /^(?:get|find|load|read|fetch|lookup|first|where|filter|select|query|by|is|has|can|check)|^(?:to)?(?:lower|upper)(?:case)?$|parse|decode|decrypt|unsign|unseal|verif|valid|split|trim|strip|replace|compare|equal|hash|digest|contains|startswith|prefix|^(?:len|str|string|int|number|bool|boolean|from|of|ofnullable|tostring|atoi|count|strlen|substr|nonnull|notnull|bytes?|uint8array|encode|cut|fields|uuid|objectid)$/;

/** A call that reads or writes data. */
export const QUERIES = /^(?:find|query|where|select|insert|update|delete|create|list|get|exec|filter|save|eq)/;

/** Those that fail if they are given nothing. */
export const VERIFIES = /verif|^decode|decrypt|unseal|orfail|orthrow|orraise|^parse\w*(?:claims|jw|token)/;

/** Calls that answer a request, or make an answer. */
export const ANSWERS =
  /status|abort|respon|render|send|json|write|err|exception|reply|fail|halt|problem|result|throw|boom|^(?:head|code|end|text|html|string|nocontent|make|view|deny|reject)$/;

/** Calls that only record something. */
export const LOGS =
  /^(?:console|log|logger|logging|logrus|slog|zap|tracing|sentry|debug|warn|warning|info|print\w*|capture\w+|report)$/;

/** The calls, as they are written, that add a line to a log or leave work for after the answer. Their arguments are not run. */
export const CANNOT_REFUSE =
  /(?:^|\.)(?:waitUntil|setTimeout|setInterval|(?:console|[$@_s]?log(?:ger|ging)?)\.(?:log)?(?:trace|debug|info\w*|warn\w*|errorf?|))$/i;

/** A URL or a route's name at which one signs in. */
export const SIGN_IN =
  /log_?-?(?:in|on)|sign_?-?in|new_\w*session|sessions?\/new|(?:^|[/._])(?:auth|authenticate|sso|unauthori[sz]ed|forbidden|40[13])(?:$|[/?._])/i;

/** The last segment of a URL at which one signs in. */
export const LOGIN = /^(?:log|sign)in$/;

/** That of any URL which is there for callers who cannot yet sign in. */
export const ENTRANCE =
  /(?:log|sign)(?:in|out)|^(?:signup|register|registration|token|authenticate|auth|sessions?|callback|acs|verifyemail|(?:forgot|reset)password|passwordreset)$/;

/** A URL that only ends like one, since it is a part of a record: `/users/:id/token`. */
export const OF_RECORD = /[:{[<][\w:]*(?:id|pk)\b[^/]*\/(?:auth|token|sessions?|registration)\/?$/i;

/** The URL to which a provider of identities sends a caller back. */
export const CALLBACK = /(?:\/auth|oidc|sso|saml|login)\b.*\/(?:callback|acs)\/?$/i;

/** A call that signs a caller in, if it is given what the caller sent. */
export const SIGNS_IN =
  /^(?:attempt(?:login)?|(?:do|try|password)?(?:log|sign)in(?:user|async|with\w+)?|authenticate(?:user|async|by)?)$/;

/** The next step of a chain, or the function that a guard wraps. */
export const NEXT = words(`
  next\\w* done callnext getresponse resolve chain filterchain h f fn func function cb callback handler handlerfunc handle inner wrapped
  view viewfunc viewfunction endpoint original\\w* app pjp joinpoint point invocation`);

/** Something that may well check who the caller is. */
export const CHECKS_CALLER =
  /auth(?!or(?!i[sz]))|login|loggedin|signin|signedin|permission|(?<!xss|clickjacking|frame)(?:protect|guard)|jwt|bearer|apikey|token|role|admin|staff|acl|rbac|casbin|(?<!referrer|cache|retry|origin|resource|opener|embedder)polic(?:y|ies)|secured|security(?!header)|ability|access(?!log)|requireuser|scope|(?<!a)sso(?![rn])|oidc|saml|keycloak|clerk|granted/;

/** A guard that refuses some requests whoever makes them. */
export const SCREENS =
  /ratelimit|throttl|useragent|origin|cors|captcha|turnstile|maintenance|firewall|block(?:traffic|ip|by|route)|allowedhost/;

/** A call that by its name demands something of the caller. */
export const DEMANDS =
  /^(?:require|ensure|assert|check|must|enforce)\w*(?:auth|login|logged|signedin|user|admin|perm|session|role|access)|^authori[sz]e(?!d)|^authenticate(?!d)\w+/;

/** A call, as it is written, of an object that knows what the caller may do. */
export const ASKS_CHECKER =
  /(?:access|abilit(?:y|ies)|acl|auth\w*|guard|permissions?|polic(?:y|ies))\.(?:can|may|check|assert|require|ensure|enforce|verify|throw)\w*$/i;

/** Where settings are kept, and other things that have members named like the caller. */
export const SETTINGS = words(
  "env environ config configs? conf cfg settings? options opts getenv prisma db tx models? schema tables?",
);

const REFUSAL =
  /unauthori[sz]ed|unauthenticated|not(?:authenticated|authori[sz]ed|loggedin|signedin)|(?:authentication|auth|login)(?:required)?(?:exception|error|failed)|invalidcredential|securityexception|^challenge(?:result|async)?$|401/;
const FORBIDDEN = /forbid|(?:access|permission)denied|authorization(?:exception|error)|403/;
const FAILURE = /notfound|badrequest|unprocessable|toomanyrequests|conflict|(?:http|status)4\d\d/;

/** The HTTP status that the name of a constant, an exception or a helper stands for. */
export const statusNamed = memoized((name: string): number | undefined => {
  if (/^(?:is|has|handle|on)|(?:path|route|url|endpoint)s$/.test(name)) return undefined;
  if (/internalserver|serviceunavailable|(?:http|status)5\d\d/.test(name)) return 500;
  if (/methodnotallowed|(?:http|status)405/.test(name)) return 405;
  return REFUSAL.test(name) ? 401 : FORBIDDEN.test(name) ? 403 : FAILURE.test(name) ? 400 : undefined;
});

/** Whether some code has 401 or 403 in it, as a number or by a name. */
export const mentionsRefusal = weaklyMemoized((code: Flow): boolean => {
  let isFound = false;
  walk(code, (flow) => {
    const status = flow.kind === "name" || flow.kind === "get" ? statusNamed(plain(flow.name)) : Number(textOf(flow));
    isFound ||= status === 401 || status === 403;
  });
  return isFound;
});

/** What a setting is taken to be where it switches authentication: that is on, and the ways round it are off. */
export function usualSetting(name: string): boolean | undefined {
  if (
    /disable|skip|bypass|allow(?:unauth|anon|guest)|noauth|insecure|unsafe|isdemo|demomode|^(?:is)?(?:dev|development|debug|test|testing|demo|mock|e2e|none|off)(?:mode|env|user|auth)?$/.test(
      name,
    )
  )
    return false;
  return /auth\w*(?:enabled|provider)|(?:enable|use)d?auth|^(?:is)?prod(?:uction)?$/.test(name) ? true : undefined;
}

/** The methods that only read. */
export const SAFE_METHODS = ["GET", "HEAD", "OPTIONS"];

/** A base class whose instances know the request. */
export const SERVES = /Controller|Request|View|Handler|Middleware|Guard|Resource|Mixin|Endpoint|Hub/;
