// What the names in `Outline.frameworks` meant to extractor 1, whose caches still open. These lists never change.

const READ = new Set("express hono fastify elysia nestjs fastapi flask drizzle typeorm mongoose sqlalchemy".split(" "));
const UNREAD_MODELS = new Set(
  `sequelize sequelize-typescript @mikro-orm/core @typegoose/typegoose objection django.db peewee tortoise mongoengine
  beanie`.split(/\s+/),
);

/** What extractor 1 did not read of a framework; undefined if it read it. */
export function unreadByExtractor1(name: string): "routes" | "models" | undefined {
  if (READ.has(name)) return undefined;
  return UNREAD_MODELS.has(name) ? "models" : "routes";
}
