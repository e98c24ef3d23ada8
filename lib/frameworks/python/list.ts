// The frameworks of Python.
import type { Framework } from "../framework.ts";
import { unreadImports } from "../unread.ts";
import { django } from "./django/index.ts";
import { fastapi } from "./fastapi.ts";
import { flask } from "./flask/index.ts";
import { sqlalchemy } from "./sqlalchemy.ts";

/** Adding one takes its module and a line here. */
export const frameworks: readonly Framework[] = [
  django,
  fastapi,
  flask,
  sqlalchemy,
  ...unreadImports(
    "routes",
    `aiohttp.web sanic litestar tornado.web bottle falcon quart starlette.applications connexion
    flask_classful flask_restplus flask_appbuilder`,
  ),
  ...unreadImports("models", "peewee tortoise mongoengine beanie"),
];
