// The frameworks of Go.
import type { Framework } from "../framework.ts";
import { unreadPatterns } from "../shared/unread-patterns.ts";
import { chi } from "./chi.ts";
import { echo } from "./echo.ts";
import { fiber } from "./fiber.ts";
import { gin } from "./gin.ts";
import { gorilla } from "./gorilla.ts";
import { gorm } from "./gorm.ts";
import { netHttp } from "./net-http.ts";

/** Adding one takes its module and a line here. */
export const frameworks: readonly Framework[] = [
  netHttp,
  gin,
  echo,
  chi,
  fiber,
  gorilla,
  gorm,
  ...unreadPatterns("routes", {
    beego: /\/beego(?:\/v2\/server\/web)?$/,
    buffalo: /gobuffalo\/buffalo$/,
    connect: /^connectrpc\.com\/connect$/,
    "fasthttp/router": /\/fasthttp\/?router$/,
    fuego: /go-fuego\/fuego$/,
    "go-restful": /emicklei\/go-restful(?:\/v\d)?$/,
    "go-zero": /\/go-zero\/rest$/,
    goa: /^goa\.design\/goa\/v\d\/dsl$/,
    goframe: /gogf\/gf(?:\/v\d)?\/net\/ghttp$/,
    "grpc-gateway": /\/grpc-gateway(?:\/v\d)?\/runtime$/,
    hertz: /cloudwego\/hertz\/pkg\/app\/server$/,
    httprouter: /julienschmidt\/httprouter$/,
    huma: /danielgtaylor\/huma(?:\/v\d)?$/,
    iris: /kataras\/iris(?:\/v\d+)?$/,
    kratos: /\/kratos(?:\/v\d)?\/transport\/http$/,
    macaron: /^gopkg\.in\/macaron\.v1$|flamego\/flamego$/,
    revel: /revel\/revel$/,
  }),
  ...unreadPatterns("models", {
    bun: /uptrace\/bun$/,
    ent: /^entgo\.io\/ent\/schema\/field$/,
    xorm: /^xorm\.io\/xorm$/,
  }),
];
