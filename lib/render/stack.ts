// The dependencies that say the most about how a project is built.
import type { Package } from "../model/project-map.ts";

// Frameworks, then data, services, styling, building and testing.
const WELL_KNOWN = `next nuxt @sveltejs/kit astro @remix-run/react react-router @angular/core react-native expo electron
react vue svelte solid-js @nestjs/core express fastify hono elysia koa fastapi flask django @trpc/server graphql
prisma @prisma/client drizzle-orm typeorm sequelize mongoose kysely knex sqlalchemy sqlmodel alembic pg mysql2
@planetscale/database mongodb @clickhouse/client redis ioredis @upstash/redis bullmq celery kafkajs
@supabase/supabase-js firebase next-auth better-auth @clerk/nextjs passport stripe zod valibot pydantic
@tanstack/react-query swr @reduxjs/toolkit zustand pinia tailwindcss @mui/material @chakra-ui/react
typescript turbo nx vite webpack vitest jest mocha pytest @playwright/test cypress
github.com/gin-gonic/gin github.com/labstack/echo/v4 github.com/go-chi/chi/v5 github.com/gofiber/fiber/v2
github.com/gofiber/fiber/v3 github.com/gorilla/mux gorm.io/gorm org.springframework.boot:spring-boot-starter-web
org.springframework.boot:spring-boot-starter-data-jpa io.quarkus:quarkus-rest io.dropwizard:dropwizard-core
rails sinatra sidekiq devise axum actix-web diesel sea-orm sqlx tokio
microsoft.aspnetcore.app microsoft.entityframeworkcore xunit nunit
laravel/framework livewire/livewire symfony/framework-bundle doctrine/orm phpunit/phpunit pestphp/pest`.split(/\s+/);

/** The well-known libraries among the packages' dependencies, each with its major version if all agree on one. */
export function stackOf(packages: readonly Package[]): string[] {
  const ranges = new Map<string, Set<string | undefined>>(WELL_KNOWN.map((name) => [name, new Set()]));
  for (const { dependencies, devDependencies } of packages) {
    for (const [name, range] of Object.entries({ ...devDependencies, ...dependencies }))
      ranges.get(name.toLowerCase())?.add(/^[\^~=]*([1-9]\d*)/.exec(range)?.[1]);
  }
  if (ranges.get("prisma")?.size) ranges.delete("@prisma/client");
  return [...ranges].flatMap(([name, majors]) => {
    const [major] = majors;
    return majors.size === 0 ? [] : majors.size === 1 && major ? `${name} ${major}` : name;
  });
}
