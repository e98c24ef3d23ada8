// Java, with Maven's and Gradle's manifests and an application's settings.

import type { Language } from "../../analysis/language.ts";
import type { Spelling } from "../../analysis/spelling.ts";
import { sourceFiles, symbolsBy, tokensBy } from "../../analysis/tree-sitter/loaders.ts";
import { tests } from "./tests.ts";

/** The files from which Spring Boot and Quarkus take their settings, with the profile if there is one. */
export const SETTINGS_FILE =
  /(?:^|\/)src\/main\/resources\/(?:config\/)?(?:application|bootstrap)(?:-([\w-]+))?\.(?:properties|ya?ml)$/;

/** Lombok names accessors after a field and builders after a class. An enum, a loop and a `try` imply methods. */
const spelling: Spelling = (name) => {
  if (/^(?:iterator|close|values|valueOf|build)$|[bB]uilder$|\$/.test(name)) return undefined;
  const [, field] = /^(?:get|set|is|with)(?![a-z])(.+)/.exec(name) ?? [];
  return field === undefined
    ? name
    : new RegExp(`${name}|^(?=.*?@(?:[gs]etter|data|value|with|lombok)).*?${field}`, "is");
};

/** The descriptor. */
export const java: Language = {
  id: "java",
  libraries: `org.springframework.boot:spring-boot-starter-web org.springframework.boot:spring-boot-starter-data-jpa
    io.quarkus:quarkus-rest io.dropwizard:dropwizard-core`,
  buildTools: [
    { file: /^pom\.xml$/, commands: ({ has }) => [`${has("mvnw") ? "./mvnw" : "mvn"} test`] },
    { file: /^build\.gradle(?:\.kts)?$/, commands: ({ has }) => [`${has("gradlew") ? "./gradlew" : "gradle"} test`] },
  ],
  files: [
    { ...sourceFiles([".java"], () => import("./facts.ts")), spelling },
    { role: "manifest", names: ["pom.xml"], load: async () => (await import("./maven.ts")).pomFacts },
    {
      role: "manifest",
      names: ["build.gradle", "build.gradle.kts"],
      load: async () => (await import("./gradle.ts")).gradleFacts,
    },
    {
      role: "data",
      names: [".properties", ".yml", ".yaml"],
      matches: (path) => SETTINGS_FILE.test(path),
      load: async () => (await import("./settings.ts")).settingsFacts,
    },
    { role: "data", names: ["web.xml"], load: async () => (await import("./web-xml.ts")).webXmlFacts },
  ],
  calledFrom: ["Kotlin", "Scala", "Groovy", "Clojure"],
  tests,
  isTyped: () => true,
  builtInMembers: /^(?:toString|equals|hashCode|clone|finalize|values|valueOf|name|ordinal|compareTo)$/,
  libraryNames:
    /^(?:Record|Module|add|remove|find(?:All|ById|AllById|One)|existsById|getReferenceById|delete(?:All)?(?:ById)?(?:InBatch)?|save(?:All)?(?:AndFlush)?|get(?:Message|Cause|First|Last))$/,
  makesNames: /@Delegate\b/,
  loadTokens: tokensBy(() => import("./syntax.ts")),
  loadOrms: async () => (await import("./orms.ts")).orms,
  loadAccess: async () => (await import("./access/index.ts")).loadAccess(),
  loadResolver: async () => (await import("./names.ts")).javaResolver,
  loadFrameworks: async () => (await import("./frameworks/list.ts")).frameworks,
  loadSemantics: async () => (await import("./semantics.ts")).semantics,
  loadSymbols: symbolsBy(() => import("./symbols/index.ts")),
  loadTesting: async () => (await import("./runners.ts")).testing,
  loadDispatch: async () => (await import("./dispatch.ts")).dispatch,
  templates: {
    files: /\/resources\/templates\/.*\.html$/,
    loadSymbols: async () => (await import("./templates.ts")).thymeleafSymbols,
  },
};
