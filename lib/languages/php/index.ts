// PHP, with Composer's manifest and Symfony's route files.

import type { Language } from "../../analysis/language.ts";
import { sourceFiles, symbolsBy, tokensBy } from "../../analysis/tree-sitter/loaders.ts";
import { tests } from "./tests.ts";

/** A YAML or XML file of routes: one that is named so, or that lies in a folder which is. */
export const ROUTE_FILE = /(?:^|\/)config\/(?!packages\/)(?:.*[/_.-])?rout(?:es|ing)(?:[/_.-].*)?\.(?:ya?ml|xml)$/;

/** The settings of Symfony's services and bundles. */
const CONFIG_FILE = /(?:^|\/)config\/(?:packages\/.*|services\w*)\.ya?ml$/;

/** What frameworks and editors' helpers compile. */
const NOT_WRITTEN = /(?:^|\/)(?:(?:var\/cache|bootstrap\/cache|storage\/framework)\/|_ide_helper|\.phpstorm\.meta)/;

/** The descriptor. */
export const php: Language = {
  id: "php",
  libraries: "laravel/framework livewire/livewire symfony/framework-bundle doctrine/orm phpunit/phpunit pestphp/pest",
  buildTools: [
    {
      file: /^composer\.json$/,
      scriptRunner: () => "composer run",
      commands({ has, scripts }) {
        const phpunit = !scripts.test && (has("phpunit.xml") || has("phpunit.xml.dist"));
        return [...(has("artisan") ? ["php artisan serve"] : []), ...(phpunit ? ["vendor/bin/phpunit"] : [])];
      },
    },
  ],
  files: [
    { ...sourceFiles([".php"], () => import("./facts.ts")), hasFacts: (path) => !NOT_WRITTEN.test(path) },
    {
      role: "manifest",
      names: ["composer.json"],
      hasFacts: (path) => !NOT_WRITTEN.test(path),
      load: async () => (await import("./composer.ts")).composerFacts,
    },
    {
      role: "data",
      names: [".yaml", ".yml", ".xml"],
      matches: (path) => ROUTE_FILE.test(path),
      hasFacts: (path) => !NOT_WRITTEN.test(path),
      load: async () => (await import("./route-files.ts")).routeFileFacts,
    },
    {
      role: "data",
      names: [".yaml", ".yml"],
      matches: (path) => CONFIG_FILE.test(path),
      hasFacts: (path) => !NOT_WRITTEN.test(path),
      load: async () => (await import("./config-files.ts")).configFacts,
    },
  ],
  interpreters: { ".php": /^php[\d.]*$/ },
  // Composer's, and the stubs of Laravel's facades. Under `views` and `lang`, Laravel keeps the project's own versions
  // of a package's files.
  vendored:
    /(?:^|\/)(?<!(?:^|\/)(?:app|src|views|lang|routes)\/(?:[^/]+\/)*)vendor\/(?:autoload\.php|composer\/.*|[^/]+\/[^/]+\/(?:.*\.php|composer\.json|.*\bconfig\/.*))$|(?:^|\/)_ide_helper\.php$/,
  tests,
  isView: (path) => path.endsWith(".blade.php"),
  builtInMembers: /^(?:__\w+|cases|from|tryFrom|name|value)$/,
  ignoresCase: true,
  libraryNames:
    /^(?:str_(?:starts_with|ends_with|contains)|array_(?:is_list|key_first|key_last|first|last|find|any|all)|json_validate|get_debug_type|mb_\w+)$/,
  makesNames: /\bclass_alias\(|::macro\(|@method\b/,
  loadTokens: tokensBy(() => import("./syntax.ts")),
  loadOrms: async () => (await import("./orms.ts")).orms,
  loadAccess: async () => (await import("./access/index.ts")).loadAccess(),
  loadResolver: async () => (await import("./names.ts")).phpResolver,
  loadSymbols: symbolsBy(() => import("./symbols/index.ts")),
  loadFrameworks: async () => (await import("./frameworks/list.ts")).frameworks,
  loadSemantics: async () => (await import("./semantics/index.ts")).semantics,
  loadTesting: async () => (await import("./runners.ts")).testing,
  loadDispatch: async () => (await import("./dispatch.ts")).dispatch,
  templates: {
    files: /\.(?:blade\.php|twig)$/,
    loadSymbols: async () => (await import("./templates.ts")).loadPhpTemplates(),
  },
};
