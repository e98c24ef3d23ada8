// The frameworks of JavaScript and TypeScript.

import type { Framework } from "../framework.ts";
import { unreadDependencies, unreadImports } from "../unread.ts";
import { drizzle } from "./drizzle.ts";
import { elysia } from "./elysia.ts";
import { express } from "./express.ts";
import { fastify } from "./fastify/index.ts";
import { hono } from "./hono.ts";
import { koa } from "./koa.ts";
import { mongoose } from "./mongoose.ts";
import { nestjs } from "./nestjs/index.ts";
import { next } from "./next.ts";
import { nuxt } from "./nuxt.ts";
import { sveltekit } from "./sveltekit.ts";
import { typeorm } from "./typeorm.ts";

/** Adding one takes its module and a line here. */
export const frameworks: readonly Framework[] = [
  express,
  hono,
  fastify,
  elysia,
  koa,
  nestjs,
  next,
  sveltekit,
  nuxt,
  drizzle,
  typeorm,
  mongoose,
  ...unreadImports(
    "routes",
    `@hapi/hapi restify polka itty-router @trpc/server @orpc/server routing-controllers tsoa
    @adonisjs/core @feathersjs/feathers @oak/oak @tsed/schema @overnightjs/core inversify-express-utils
    express-file-routing @ts-rest/express @ts-rest/fastify @ts-rest/nest @nestjsx/crud @dataui/crud fastify-decorators
    elysia-autoload elysia-autoroutes honox/server`,
  ),
  ...unreadDependencies(
    "routes",
    "astro @remix-run/dev @react-router/dev @solidjs/start @tanstack/react-start expo-router",
  ),
  ...unreadImports("models", "sequelize sequelize-typescript @mikro-orm/core @typegoose/typegoose objection"),
];
