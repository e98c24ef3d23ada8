// The frameworks whose routes and models are built by code, under the names that lib/extract/frameworks.ts gives them.

import type { Framework } from "./framework.ts";
import { drizzle } from "./javascript/drizzle.ts";
import { elysia } from "./javascript/elysia.ts";
import { express } from "./javascript/express.ts";
import { fastify } from "./javascript/fastify/index.ts";
import { hono } from "./javascript/hono.ts";
import { mongoose } from "./javascript/mongoose.ts";
import { nestjs } from "./javascript/nestjs/index.ts";
import { typeorm } from "./javascript/typeorm.ts";
import { fastapi } from "./python/fastapi.ts";
import { flask } from "./python/flask/index.ts";
import { sqlalchemy } from "./python/sqlalchemy.ts";

/** Adding a framework takes its own module and a name here. */
export const FRAMEWORKS: Readonly<Record<string, Framework>> = {
  express,
  hono,
  fastify,
  elysia,
  nestjs,
  fastapi,
  flask,
  drizzle,
  typeorm,
  mongoose,
  sqlalchemy,
};
