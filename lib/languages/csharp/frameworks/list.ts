// The frameworks of C#. Each is known by a using, or by the name of a type or a method that a file uses.
import { type Framework, unreadPatterns } from "../../../analysis/index.ts";
import { aspnet } from "./aspnet/index.ts";
import { entityFramework } from "./entity-framework.ts";

/** Adding one takes its module and a line here. */
export const frameworks: readonly Framework[] = [
  ...unreadPatterns("routes", {
    "abp-auto-api": /^AbpAspNetCoreMvcOptions$|^CreateControllersForAppServices\(\)$/,
    "aspnet-identity-api": /^MapIdentityApi\(\)$/,
    "aspnet-model-conventions": /^I(?:Application|Controller)ModelConvention$/,
    "aspnet-web-api-conventions": /^MapHttpRoute\(\)$/,
    "azure-functions": /^HttpTriggerAttribute$/,
    "fast-endpoints": /^UseFastEndpoints\(\)$/,
    grpc: /^MapGrpcService\(\)$/,
    "hot-chocolate": /^MapGraphQL\(\)$/,
    nancy: /^NancyModule$/,
    odata: /^AddRouteComponents\(\)$|^MapODataRoute\(\)$/,
    servicestack: /^AppHostBase$/,
    wolverine: /^MapWolverineEndpoints\(\)$/,
  }),
  ...unreadPatterns("pages", {
    blazor: /^Map(?:RazorComponents|BlazorHub)\(\)$/,
    "razor-pages": /^MapRazorPages\(\)$/,
  }),
  ...unreadPatterns("models", {
    freesql: /^FreeSqlBuilder$/,
    linq2db: /^LinqToDB\.Mapping$/,
    marten: /^AddMarten\(\)$/,
    mongodb: /^BsonIdAttribute$/,
    nhibernate: /^NHibernate\.Cfg$|^FluentNHibernate\.Cfg$/,
    sqlsugar: /^SugarTableAttribute$/,
  }),
  aspnet,
  entityFramework,
];
