// The frameworks whose routes and models are built by code, under the names that lib/extract/frameworks.ts gives them.
import { drizzle } from "./drizzle.ts";
import { elysia } from "./elysia.ts";
import { express } from "./express.ts";
import { fastapi } from "./fastapi.ts";
import { fastify } from "./fastify.ts";
import { flask } from "./flask.ts";
import type { Framework } from "./framework.ts";
import { hono } from "./hono.ts";
import { mongoose } from "./mongoose.ts";
import { nestjs } from "./nestjs.ts";
import { sqlalchemy } from "./sqlalchemy.ts";
import { typeorm } from "./typeorm.ts";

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
