// Small servers, command lines and data models. Each one runs under its real framework.

export const H3 = {
  "app.ts": `import { createApp, createRouter, defineEventHandler, useBase } from "h3";
    export const app = createApp();
    const logged = defineEventHandler(() => {});
    app.use(logged);
    const pots = createRouter().get("/all", defineEventHandler(() => "all")).post("/:id", defineEventHandler(() => "one"));
    const router = createRouter();
    router.use("/api/pots/**", useBase("/api/pots", pots.handler));
    router.add("/health", defineEventHandler(() => "ok"), "get");
    app.use("/v1", router.handler);`,
};

export const NITRO = {
  "package.json": { type: "module", devDependencies: { nitropack: "2" } },
  "nitro.config.ts": 'export default defineNitroConfig({ srcDir: "server" });',
  "server/api/pots/[id].delete.ts": "export default defineEventHandler(() => 1);",
  "server/routes/(info)/index.ts": "export default defineEventHandler(() => 1);",
  "server/middleware/log.ts": "export default defineEventHandler(() => {});",
};

export const BUN = {
  "server.ts": `const water = () => new Response("wet");
    export const server = Bun.serve({
      hostname: "127.0.0.1",
      port: 0,
      routes: {
        "/health": new Response("ok"),
        "/pots/:id": { GET: () => new Response("pot"), POST: water },
      },
    });`,
};

export const OAK = {
  "main.ts": `import { Application, Router } from "@oakserver/oak";
    const pots = new Router().get("/:id", (context) => { context.response.body = "pot"; });
    const api = new Router({ prefix: "/api" }).use("/pots", pots.routes());
    export const app = new Application().use(api.routes());`,
};

export const TSOA = {
  "tsoa.json": {
    entryFile: "pots.ts",
    noImplicitAdditionalProperties: "ignore",
    spec: { outputDirectory: "." },
    routes: { routesDir: ".", basePath: "/v1" },
  },
  "pots.ts": `import { Controller, Get, Path, Post, Route, Security } from "tsoa";
    @Route("pots") export class Pots extends Controller {
      @Get() all(): string[] { return []; }
      @Security("key") @Post("{id}/water") water(@Path() id: string): string { return id; }
    }`,
};

export const VERCEL = {
  "vercel.json": {},
  "api/index.js": "module.exports = (request, response) => response.end();",
  "api/pots/[id].ts": "export function GET() {}\nexport function DELETE() {}",
  "api/_lib/soil.ts": "export default 1;",
};

export const TRPC = {
  "trpc.ts": `import { initTRPC } from "@trpc/server";
    const t = initTRPC.context<object>().create();
    const isMember = t.middleware(({ next }) => next());
    export const { router, mergeRouters, procedure: open } = t;
    export const memberProcedure = open.use(isMember);`,
  "pots.ts": `import { memberProcedure, open, router } from "./trpc";
    async function water() { return 1; }
    export const pots = router({ list: open.query(() => []), care: { water: memberProcedure.mutation(water) } });`,
  "seeds.ts": `import { open, router } from "./trpc";
    export default router({ sown: open.subscription(async function* () {}) });`,
  "root.ts": `import { lazy } from "@trpc/server";
    import { pots } from "./pots";
    import { mergeRouters, open, router } from "./trpc";
    const health = router({ ping: open.query(() => "pong") });
    export const app = mergeRouters(health, router({ pots, seeds: lazy(() => import("./seeds")) }));`,
};

export const graphqlSample = (from, field) => ({
  "pots.ts": `import { Field, Mutation, ObjectType, Query, ${field}, Resolver } from "${from}";
    @ObjectType("Pot") export class PotModel { @Field(() => String) id: string; }
    @Resolver(() => PotModel) export class Pots {
      @Query(() => [PotModel], { name: "pots" }) all() { return []; }
      @Mutation(() => Boolean) water() { return true; }
      @${field}(() => String) soil() { return ""; }
    }`,
});

export const SCHEDULE = {
  "tasks.ts": `import { Cron, Interval } from "@nestjs/schedule";
    export class Tasks {
      @Cron("0 6 * * *", { name: "morning" }) water() {}
      @Cron("0 0 1 * *") prune() {}
      @Interval("pulse", 60000) check() {}
    }`,
};

export const COMMANDER = {
  "seeds.js": `export function addSeeds(program) {
      const seeds = program.command("seeds").hook("preAction", function unlock() {});
      seeds.command("sow <kind> [count]").description("Sows seeds").action(() => {});
    }`,
  "cli.js": `import { Command } from "commander";
    import { addSeeds } from "./seeds.js";
    function water() {}
    export const program = new Command().name("garden");
    program.addCommand(new Command("water").option("-a, --all").action(water));
    program.command("prune [tree]", "Runs garden-prune").command("rest").action(() => {});
    addSeeds(program);`,
};

export const CITTY = {
  "sow.ts": 'import { defineCommand } from "citty";\nexport default defineCommand({ run() {} });',
  "main.ts": `import { defineCommand } from "citty";
    const seeds = defineCommand({ subCommands: { sow: () => import("./sow").then((m) => m.default) } });
    export const main = defineCommand({ meta: { name: "garden" }, subCommands: { seeds, water: { run() {} } } });`,
};

export const SEQUELIZE = {
  "pot.cjs": `const { Model } = require("sequelize");
    module.exports = (sequelize, DataTypes) => {
      class Pot extends Model {
        static associate(models) { Pot.hasMany(models.Plant); this.belongsTo(models.Plant, { as: "pride" }); }
      }
      Pot.init({ size: DataTypes.INTEGER, label: { type: DataTypes.STRING(40) } }, { sequelize, tableName: "pots" });
      return Pot;
    };`,
  "plant.cjs": `module.exports = (sequelize, DataTypes) => {
      const Plant = sequelize.define("Plant", { name: DataTypes.TEXT });
      Plant.associate = (models) => { Plant.belongsTo(models.Pot); };
      return Plant;
    };`,
};

export const SEQUELIZE_CLASSES = {
  "models.ts": `import { Column, DataType, ForeignKey, HasMany, Model, Table } from "sequelize-typescript";
    @Table({ tableName: "beds" }) export class Bed extends Model {
      @Column(DataType.STRING) label: string;
      @HasMany(() => Row) rows: unknown[];
    }
    @Table export class Row extends Model { @ForeignKey(() => Bed) @Column(DataType.INTEGER) bedId: number; }`,
};

export const MIKRO_ORM = {
  "entities.ts": `import { defineEntity, Entity, EntitySchema, ManyToOne, PrimaryKey, Property } from "@mikro-orm/core";
    @Entity({ abstract: true }) export class Base { @PrimaryKey({ type: "number" }) id: number; }
    @Entity({ tableName: "pots" }) export class Pot extends Base {
      @Property({ type: "string" }) label: string;
      @ManyToOne(() => Pot) outer: object;
    }
    export const Bed = new EntitySchema({ name: "Bed", properties: {
      id: { type: "number", primary: true }, pots: { kind: "m:n", entity: () => Pot },
    } });
    export const Seed = defineEntity({ name: "Seed", properties: (p) => ({ id: p.integer().primary(), pot: () => p.manyToOne(Pot) }) });`,
};
