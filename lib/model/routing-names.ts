// The packages and calls that make a file worth evaluating. What they mean is in lib/link/frameworks/.

const PACKAGES: readonly (readonly [framework: string, pattern: RegExp])[] = [
  ["express", /^(?:express|express-promise-router|router)$/],
  ["hono", /^(?:hono(?:\/(?:tiny|quick|factory))?|@hono\/zod-openapi)$/],
  [
    "fastify",
    /^(?:fastify|fastify-plugin|@fastify\/(?:autoload|type-provider-.+)|fastify-(?:autoload|type-provider-zod))$/,
  ],
  ["elysia", /^elysia$/],
  ["nestjs", /^@nestjs\/(?:core|common|config)$/],
  ["fastapi", /^fastapi(?:\.(?:routing|applications))?$/],
  [
    "flask",
    /^(?:(?:apiflask|flask|flask_restful|flask_restx|flask_smorest)(?:\.(?:views|blueprints|app))?|werkzeug\.middleware\.dispatcher)$/,
  ],
  ["drizzle", /^drizzle-orm(?:\/\w+-core)?$/],
  ["typeorm", /^typeorm$/],
  ["mongoose", /^(?:mongoose|@nestjs\/mongoose)$/],
  ["sqlalchemy", /^(?:sqlalchemy|flask_sqlalchemy|sqlmodel)(?:\.|$)/],
];

const UNSUPPORTED_SERVERS = new Set(
  `koa @koa/router koa-router @hapi/hapi restify polka itty-router @trpc/server @orpc/server routing-controllers tsoa
  @adonisjs/core @feathersjs/feathers @oak/oak @tsed/schema @overnightjs/core inversify-express-utils
  express-file-routing @ts-rest/express @ts-rest/fastify @ts-rest/nest @nestjsx/crud @dataui/crud fastify-decorators
  elysia-autoload elysia-autoroutes honox/server Bun.serve django.urls aiohttp.web sanic litestar tornado.web bottle
  falcon quart starlette.applications connexion flask_classful flask_restplus flask_appbuilder`.split(/\s+/),
);

const UNSUPPORTED_ORMS =
  /^(?:sequelize|sequelize-typescript|@mikro-orm\/core|@typegoose\/typegoose|objection|django\.db|peewee|tortoise|mongoengine|beanie)$/;

const ORMS = new Set(["drizzle", "typeorm", "mongoose", "sqlalchemy"]);

const known = new Map<string, string | undefined>();

/** A package's usual name, where Deno's specifier has a registry or a version in it. */
export function packageNameOf(specifier: string): string {
  if (!specifier.includes(":") && !specifier.startsWith("@hono/hono")) return specifier;
  return specifier
    .replace(/^(?:npm:|jsr:|https:\/\/(?:esm\.sh|deno\.land\/x)\/)/, "")
    .replace(/(?<=\w)@[^/]*|\/mod\.ts$/g, "")
    .replace(/^@hono\/hono/, "hono");
}

/** The framework that a package or Python module belongs to, if freshmap understands it. */
export function frameworkOf(specifier: string): string | undefined {
  if (!known.has(specifier))
    known.set(specifier, PACKAGES.find(([, pattern]) => pattern.test(packageNameOf(specifier)))?.[0]);
  return known.get(specifier);
}

/** The outline's facts about the frameworks among a file's imports. */
export function frameworksIn(specifiers: readonly string[]): string[] {
  return [...new Set(specifiers.flatMap((each) => frameworkOf(each) ?? (unreadOf(each) ? each : [])))];
}

/** What freshmap cannot read of an entry of `Outline.frameworks`; undefined for a framework that it understands. */
export function unreadOf(name: string): "routes" | "models" | undefined {
  return UNSUPPORTED_SERVERS.has(name) ? "routes" : UNSUPPORTED_ORMS.test(name) ? "models" : undefined;
}

/** Whether an entry of `Outline.frameworks` is a server whose routes freshmap reads. */
export function isServer(name: string): boolean {
  return !ORMS.has(name) && !unreadOf(name);
}

/** The HTTP methods, in the order in which routes are listed. */
export const HTTP_METHODS = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"] as const;

/** Methods that add a route when given a path and a handler. They are also the names of much else, such as `Map.get`. */
export const VERBS: ReadonlySet<string> = new Set([...HTTP_METHODS.map((method) => method.toLowerCase()), "all", "on"]);

/** Methods that mount, configure or start a router. */
export const WIRING_CALLS: ReadonlySet<string> = new Set([
  ...[
    "use",
    "route",
    "register",
    "basePath",
    "openapi",
    "doc",
    "doc31",
    "openapiRoutes",
    "group",
    "guard",
    "mount",
    "listen",
    "ws",
  ],
  ...["setGlobalPrefix", "enableVersioning", "forRoot", "forRootAsync"],
  ...["include_router", "add_api_route", "api_route", "add_route", "websocket"],
  ...["register_blueprint", "add_url_rule", "add_resource", "add_namespace", "init_app"],
]);

/** Names that people give to a router. Passing one to a function, or taking one, marks code as worth keeping. */
export const ROUTER_NAME =
  /^(?:.*(?:App|Router|Server|Routes|_app|_router|_bp)|_?(?:app|application|router|routes|server|fastify|instance|api|bp|blueprint))$/;

/** Files whose functions compute settings, and so are all kept. */
export const SETTINGS_FILE = /(?:config|settings?|constants?)[^/]*(?:\/[^/]*)?$/i;

/** The names of functions that add routes to something that they are given, perhaps inside an object of any name. */
export const REGISTERS_ROUTES =
  /^(?:register|add|setup|init|mount|apply|attach|configure)\w*(?:Routes?|Endpoints?|_routes?|_endpoints?)$/;
