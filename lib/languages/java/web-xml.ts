// A web application's web.xml, for the path at which it maps the JAX-RS servlet.

import { tableOf } from "../../analysis/manifests/data-shapes.ts";
import { xmlFacts } from "../../analysis/manifests/xml.ts";
import type { Facts } from "../../model/facts.ts";
import type { KnownFrameworks } from "../../model/modules.ts";
import type { Stmt } from "../../model/program.ts";
import { APPLICATION_PATH } from "./prefixes.ts";

const JAX_RS_SERVLET = /jersey|resteasy|CXFNonSpringJaxrs|ws\.rs\.core\.Application/i;

/** The facts of a web.xml. */
export function webXmlFacts(text: string, _: string, known: KnownFrameworks): Facts {
  return xmlFacts(text, (document) => {
    const listed = (tag: string): Record<string, unknown>[] =>
      [tableOf(document["web-app"])[tag] ?? []].flat().map(tableOf);
    const classes = new Map(listed("servlet").map((each) => [each["servlet-name"], each["servlet-class"]]));
    const program = listed("servlet-mapping")
      .filter(({ "servlet-name": name }) => JAX_RS_SERVLET.test(String(classes.get(name) ?? name)))
      .flatMap((mapping) => [mapping["url-pattern"]].flat().slice(0, 1))
      .map((pattern): Stmt => ["do", ["call", ["id", APPLICATION_PATH], [String(pattern)], 1]]);
    if (program.length === 0) return { outline: {}, wiring: {} };
    return { outline: { frameworks: known.frameworksIn([APPLICATION_PATH]) }, wiring: {}, program };
  });
}
