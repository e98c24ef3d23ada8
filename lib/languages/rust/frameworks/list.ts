// The frameworks of Rust. A file shows its use of one by a `use`, or by the path of a macro or an attribute.
import { type Framework, unreadPatterns } from "../../../analysis/index.ts";
import { actixWeb } from "./actix-web.ts";
import { axum } from "./axum/index.ts";
import { diesel } from "./diesel.ts";
import { seaOrm } from "./sea-orm.ts";

/** Adding one takes its module and a line here. */
export const frameworks: readonly Framework[] = [
  axum,
  actixWeb,
  diesel,
  seaOrm,
  ...unreadPatterns("routes", {
    dropshot: /^dropshot::(?:endpoint|ApiDescription|api_description)$/,
    gotham: /^gotham::router\b/,
    loco: /^loco_rs::(?:prelude|controller::(?:App)?Routes)$/,
    ntex: /^ntex::web(?:::App)?$/,
    poem: /^poem::Route$|^poem_openapi::OpenApi$/,
    rocket: /^rocket(?:::(?:get|post|routes!?|launch|Route|Rocket))?$/,
    salvo: /^salvo::(?:Router|prelude)$/,
    tide: /^tide(?:::(?:Server|Request))?$/,
    tonic: /^tonic::transport::Server$/,
    warp: /^warp::(?:Filter|path!?)$/,
  }),
  ...unreadPatterns("models", { rbatis: /^rbatis::crud!?$/, toasty: /^toasty::Model$/ }),
];
