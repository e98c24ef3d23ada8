// The frameworks of JavaScript and TypeScript.

import { type Framework, unreadDependencies, unreadImports } from "../../../analysis/index.ts";
import { angular } from "./angular.ts";
import { astro } from "./astro.ts";
import { bins } from "./bins.ts";
import { bullmq } from "./bullmq.ts";
import { citty } from "./citty.ts";
import { cloudflarePages } from "./cloudflare-pages.ts";
import { commander } from "./commander.ts";
import { drizzle } from "./drizzle.ts";
import { elysia } from "./elysia.ts";
import { expoRouter } from "./expo-router.ts";
import { express } from "./express.ts";
import { fastify } from "./fastify/index.ts";
import { nestGraphql, typeGraphql } from "./graphql.ts";
import { h3 } from "./h3.ts";
import { hono } from "./hono.ts";
import { koa } from "./koa.ts";
import { mikroOrm } from "./mikro-orm.ts";
import { mongoose } from "./mongoose.ts";
import { nestSchedule } from "./nest-schedule.ts";
import { nestjs } from "./nestjs/index.ts";
import { next } from "./next/index.ts";
import { nitro } from "./nitro.ts";
import { nuxt } from "./nuxt.ts";
import { oak } from "./oak.ts";
import { reactRouter } from "./react-router/index.ts";
import { remix } from "./remix.ts";
import { sequelize } from "./sequelize/index.ts";
import { bun, deno, node } from "./serve.ts";
import { sveltekit } from "./sveltekit.ts";
import { tanstackRouter } from "./tanstack-router.ts";
import { trpc } from "./trpc.ts";
import { tsoa } from "./tsoa.ts";
import { typeorm } from "./typeorm.ts";
import { vercel } from "./vercel.ts";
import { vueRouter } from "./vue-router.ts";

/** Adding one takes its module and a line here. */
export const frameworks: readonly Framework[] = [
  express,
  hono,
  fastify,
  elysia,
  koa,
  nestjs,
  oak,
  h3,
  bun,
  deno,
  tsoa,
  node,
  next,
  sveltekit,
  nuxt,
  nitro,
  astro,
  remix,
  expoRouter,
  vercel,
  cloudflarePages,
  reactRouter,
  tanstackRouter,
  vueRouter,
  angular,
  trpc,
  nestGraphql,
  typeGraphql,
  nestSchedule,
  bullmq,
  commander,
  citty,
  bins,
  drizzle,
  typeorm,
  mongoose,
  sequelize,
  mikroOrm,
  ...unreadImports(
    "routes",
    `@hapi/hapi restify polka itty-router @orpc/server routing-controllers @adonisjs/core @feathersjs/feathers
    @tsed/schema @overnightjs/core inversify-express-utils express-file-routing @ts-rest/express @ts-rest/fastify
    @ts-rest/nest @nestjsx/crud @dataui/crud fastify-decorators elysia-autoload elysia-autoroutes honox/server
    @tinyhttp/app hyper-express ultimate-express uWebSockets.js @loopback/rest encore.dev/api firebase-functions
    @azure/functions @netlify/functions express-zod-api express-openapi openapi-backend fastify-openapi-glue
    moleculer-web trpc-openapi trpc-to-openapi`,
  ),
  ...unreadDependencies("routes", "@strapi/strapi @medusajs/medusa @redwoodjs/core sails egg serverless"),
  ...unreadDependencies(
    "pages",
    `@solidjs/start @solidjs/router @builder.io/qwik-city @analogjs/router gatsby ember-source vike umi @umijs/max
    wouter @reach/router preact-router preact-iso svelte-routing svelte-spa-router @uirouter/angularjs
    @uirouter/angular unplugin-vue-router vite-plugin-pages @generouted/react-router @astrojs/starlight`,
  ),
  ...unreadImports(
    "entry points",
    `@apollo/server apollo-server apollo-server-express graphql-yoga @pothos/core nexus mercurius nest-commander
    yargs yargs/yargs cac @oclif/core clipanion node-cron cron croner node-schedule agenda bree pg-boss
    graphile-worker bee-queue inngest @trigger.dev/sdk @trigger.dev/sdk/v3 @temporalio/worker @nestjs/microservices
    nestjs-trpc`,
  ),
  ...unreadImports("entry points", "socket.io @colyseus/core colyseus @grpc/grpc-js graphql-ws"),
  { id: "ws", provides: "entry points", packages: /^ws$/, names: /^(?:WebSocket)?Server$/ },
  { id: "astro:actions", provides: "entry points", packages: /^astro:actions$/, names: /^defineAction$/ },
  ...unreadImports(
    "models",
    "@typegoose/typegoose objection bookshelf dynamoose @adonisjs/lucid/orm @nozbe/watermelondb",
  ),
];
