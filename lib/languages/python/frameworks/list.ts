// The frameworks of Python.
import { type Framework, unreadImports } from "../../../analysis/index.ts";
import { click, typer } from "./commands.ts";
import { django } from "./django/index.ts";
import { fastapi, starlette } from "./fastapi/index.ts";
import { flask } from "./flask/index.ts";
import { httpServer, vercel } from "./http-server.ts";
import { apscheduler, celery } from "./jobs.ts";
import { scripts } from "./scripts.ts";
import { sqlalchemy } from "./sqlalchemy.ts";
import { strawberry } from "./strawberry.ts";

/** Adding one takes its module and a line here. */
export const frameworks: readonly Framework[] = [
  django,
  fastapi,
  starlette,
  flask,
  httpServer,
  vercel,
  sqlalchemy,
  strawberry,
  celery,
  apscheduler,
  click,
  typer,
  scripts,
  ...unreadImports(
    "routes",
    `aiohttp.web sanic litestar tornado.web bottle falcon quart connexion pyramid.config cherrypy blacksheep robyn
    flask_classful flask_restplus flask_appbuilder tastypie.api wagtail.api.v2.router
    flask_rebar classy_fastapi django_bolt hug eve`,
  ),
  ...unreadImports("models", "peewee tortoise mongoengine beanie pony.orm"),
  ...unreadImports(
    "entry points",
    "graphene ariadne dramatiq huey django_rq arq faststream cyclopts django.tasks django_q procrastinate taskiq socketio flask_socketio",
  ),
];
