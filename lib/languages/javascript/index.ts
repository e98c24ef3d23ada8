// JavaScript and TypeScript, with single-file components, package.json and tsconfig.

import type { Language } from "../../analysis/language.ts";
import { loosely, type Spelling } from "../../analysis/spelling.ts";
import { isBuildJson, isTsconfigName, packageNameOf } from "./names.ts";
import { tests } from "./tests.ts";

/** Package managers' folders, and libraries that are served as they are: in a folder for them, or named with a version. */
const VENDORED = [
  /(?:^|\/)(?:bower_components|jspm_packages|\.yarn|wwwroot\/lib|vendor\/(?:assets|javascript))\//,
  /(?:^|\/)(?:public|static|assets|wwwroot)\/(?:(?:js|javascripts?|scripts)\/)?(?:vendors?|third[_-]party)\/.*\.[cm]?js$/,
  /(?:^|\/)(?:public|static|assets|wwwroot|vendors?)\/(?:[^/]+\/)*[A-Za-z][\w.-]*[-@]v?\d+\.\d+\.\d[^/]*(?:\/|\.[cm]?js$)/,
];

/** A client of a database names a model in lower case: `db.user.findMany` uses `User`. */
const spelling: Spelling = (name) =>
  /^[A-Z]\w*$/.test(name) ? new RegExp(`${name}|\\.${name[0]?.toLowerCase()}${name.slice(1)}\\s*\\.`) : name;

const PACKAGE_MANAGERS = [
  ["pnpm-lock.yaml", "pnpm"],
  ["pnpm-workspace.yaml", "pnpm"],
  ["bun.lock", "bun"],
  ["bun.lockb", "bun"],
  ["yarn.lock", "yarn"],
] as const;

/** The descriptor. */
export const javascript: Language = {
  id: "javascript",
  libraries: `next nuxt @sveltejs/kit astro @remix-run/react react-router @angular/core react-native expo electron react
    vue svelte solid-js @nestjs/core express fastify hono elysia koa @trpc/server graphql @prisma/client drizzle-orm typeorm
    sequelize mongoose kysely knex pg mysql2 @planetscale/database mongodb @clickhouse/client redis ioredis @upstash/redis
    bullmq kafkajs @supabase/supabase-js firebase next-auth better-auth @clerk/nextjs passport stripe zod valibot
    @tanstack/react-query swr @reduxjs/toolkit zustand pinia tailwindcss @mui/material @chakra-ui/react typescript turbo nx
    vite webpack vitest jest mocha @playwright/test cypress`,
  buildTools: [
    {
      file: /^package\.json$/,
      scriptRunner: ({ has }) => `${PACKAGE_MANAGERS.find(([lock]) => has(lock))?.[1] ?? "npm"} run`,
    },
  ],
  files: [
    {
      role: "source",
      names: [".ts", ".tsx", ".js", ".jsx", ".mts", ".cts", ".mjs", ".cjs"],
      spelling,
      load: async () => (await import("./script.ts")).scriptFacts,
      loadProgram: async () => (await import("./script.ts")).scriptProgram,
    },
    {
      role: "source",
      names: [".vue", ".svelte", ".astro"],
      spelling: loosely,
      load: async () => (await import("./markup.ts")).markupFacts,
      loadProgram: async () => (await import("./markup.ts")).markupProgram,
    },
    {
      role: "document",
      names: [".mdx"],
      spelling: loosely,
      load: async () => (await import("./mdx.ts")).mdxFacts,
      loadSymbols: async () => (await import("../../analysis/markdown/facts.ts")).markdownSymbols,
    },
    {
      role: "data",
      // `.babelrc` and `.swcrc` have no extension.
      names: [".json", ".jsonc", ""],
      matches: isBuildJson,
      load: async () => (await import("./manifests/build-json.ts")).buildJsonFacts,
    },
    {
      role: "manifest",
      names: ["package.json"],
      load: async () => (await import("./manifests/package.ts")).packageFacts,
    },
    {
      role: "data",
      names: [".json"],
      // A tsconfig's `extends` can reach a file under any name.
      hasFacts: (path, bytes) =>
        isTsconfigName(path) || /"compilerOptions"|"extends"/.test(bytes?.toString("latin1", 0, 4096) ?? ""),
      load: async () => (await import("./manifests/tsconfig.ts")).tsconfigFacts,
      loadProgram: async () => (await import("./lower/json.ts")).jsonProgram,
    },
  ],
  tests,
  interpreters: { ".js": /^(?:node(?:js)?|zx)$/, ".ts": /^(?:bun|deno|tsx|ts-node)$/ },
  vendored: new RegExp(VENDORED.map(({ source }) => source).join("|")),
  calledFrom: ["CoffeeScript", "ReScript", "PureScript"],
  isView: (path) => /\.(?:[jt]sx|vue|svelte|astro|mdx)$/.test(path),
  packageName: packageNameOf,
  modelsThroughHelpers: true,
  isTyped: (path) => /\.[cm]?tsx?$/.test(path),
  builtInMembers: /^(?:constructor|toString|toLocaleString|valueOf|hasOwnProperty|name|length|call|apply|bind)$/,
  libraryNames:
    /^(?:fetch|structuredClone|crypto|performance|atob|btoa|Headers|Request|Response|FormData|Blob|File|WebSocket|URLSearchParams|AbortController|Text(?:En|De)coder|ReadableStream|Awaited|NoInfer|Omit|describe|it|test|expect|vi|jest|(?:before|after)(?:Each|All)|removeAllListeners|(?:add|remove)EventListener)$/,
  makesNames:
    /\bObject\.(?:assign|defineProperty|defineProperties)\(\s*(?:(?:module\.)?exports|this|\w+\.prototype)\b|\bnew Proxy\(|\bexports\[/,
  loadTokens: async () => (await import("./tokens.ts")).scriptTokens,
  loadOptions: async () => (await import("./options.ts")).scriptOptions,
  loadOrms: async () => (await import("./orms.ts")).orms,
  loadAccess: async () => (await import("./access/index.ts")).loadAccess(),
  loadResolver: async () => (await import("./resolve/resolver.ts")).scriptResolver,
  loadSymbols: async () => (await import("./symbols/index.ts")).scriptSymbols,
  loadFrameworks: async () => (await import("./frameworks/list.ts")).frameworks,
  loadServed: async () => (await import("./frameworks/shared/served.ts")).readServed,
  loadSemantics: async () => (await import("./semantics/index.ts")).semantics,
  loadTesting: async () => (await import("./runners.ts")).testing,
  loadDispatch: async () => (await import("./dispatch.ts")).dispatch,
  templates: {
    files: /\.component\.html$|(?:^|\/)src\/app\/.*\.html$/,
    loadSymbols: async () => (await import("./templates.ts")).angularSymbols,
  },
};
