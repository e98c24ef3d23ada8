// The frameworks of Go.
import { type Framework, unreadModules } from "../../../analysis/index.ts";
import { chi } from "./chi.ts";
import { echo } from "./echo.ts";
import { fiber } from "./fiber.ts";
import { gin } from "./gin.ts";
import { gorilla } from "./gorilla.ts";
import { gorm } from "./gorm.ts";
import { netHttp } from "./net-http.ts";

const GO_MOD = /(?:^|\/)go\.mod$/;

/** Adding one takes its module and a line here. */
export const frameworks: readonly Framework[] = [
  netHttp,
  gin,
  echo,
  chi,
  fiber,
  gorilla,
  gorm,
  ...unreadModules("routes", GO_MOD, {
    beego: /\/beego(?:\/v2)?$/,
    buffalo: /gobuffalo\/buffalo$/,
    bunrouter: /uptrace\/bunrouter$/,
    connect: /^connectrpc\.com\/connect$/,
    "fasthttp/router": /\/fasthttp\/?router$/,
    fuego: /go-fuego\/fuego$/,
    "go-restful": /emicklei\/go-restful\b/,
    "go-swagger": /go-openapi\/loads$/,
    "go-zero": /\/go-zero$/,
    goa: /^goa\.design\/goa\b/,
    goframe: /gogf\/gf(?:\/v\d)?$/,
    "grpc-gateway": /\/grpc-gateway\b/,
    hertz: /cloudwego\/hertz$/,
    httprouter: /julienschmidt\/httprouter$/,
    huma: /danielgtaylor\/huma\b/,
    iris: /kataras\/iris\b/,
    kratos: /go-kratos\/kratos(?:\/v\d)?$/,
    macaron: /^gopkg\.in\/macaron\.v1$|flamego\/flamego$/,
    pocketbase: /pocketbase\/pocketbase$/,
    routegroup: /go-pkgz\/routegroup$/,
    revel: /revel\/revel$/,
  }),
  ...unreadModules("models", GO_MOD, { bun: /uptrace\/bun$/, ent: /^entgo\.io\/ent$/, xorm: /^xorm\.io\/xorm$/ }),
];
