// The frameworks of Java.
import { type Framework, unreadPatterns } from "../../../analysis/index.ts";
import { jaxRs } from "./jax-rs.ts";
import { jpa } from "./jpa.ts";
import { spring } from "./spring.ts";

/** Adding one takes its module and a line here. */
export const frameworks: readonly Framework[] = [
  spring,
  jaxRs,
  jpa,
  ...unreadPatterns("routes", {
    javalin: /^io\.javalin\.Javalin$/,
    micronaut: /^io\.micronaut\.http\.annotation(?:\.Controller)?$/,
    play: /^play\.mvc(?:\.Controller)?$/,
    servlets: /^(?:javax|jakarta)\.servlet\.annotation\.WebServlet$/,
    spark: /^spark\.Spark\b/,
    "spring-data-rest": /^org\.springframework\.data\.rest\.\w+\.(?:annotation\.)?RepositoryRest/,
    "spring-functional-endpoints": /^org\.springframework\.web\.\w+\.function\.(?:server\.)?RouterFunction$/,
    struts: /^com\.opensymphony\.xwork2\.ActionSupport$/,
    "vert.x": /^io\.vertx\.ext\.web\.Router$/,
  }),
  ...unreadPatterns("models", {
    jdo: /^javax\.jdo\.annotations\.PersistenceCapable$/,
    "mybatis-plus": /^com\.baomidou\.mybatisplus\.annotation(?:\.TableName)?$/,
    "spring-data-jdbc": /^org\.springframework\.data\.relational\.core\.mapping\.Table$/,
    "spring-data-mongodb": /^org\.springframework\.data\.mongodb\.core\.mapping\.Document$/,
  }),
];
