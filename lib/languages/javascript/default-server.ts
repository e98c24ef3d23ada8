// A module's default export that is a server's options. Bun gives it to `Bun.serve`; Deno and Workers call its `fetch`.
import type { Expression } from "@swc/core";
import { firstParameter, keyName, unwrap } from "./syntax.ts";

/** Whether it has a `fetch` that takes a request, unlike a component's or a client's, or one beside `routes`. */
export function isServerObject(node: Expression): boolean {
  const object = unwrap(node);
  const properties = object.type === "ObjectExpression" ? object.properties : [];
  const field = (name: string) => properties.find((each) => keyName("key" in each ? each.key : each) === name);
  const fetch = field("fetch");
  const handler = fetch?.type === "KeyValueProperty" ? unwrap(fetch.value) : fetch;
  return (
    /^_?req(?:uest)?$/.test(firstParameter(handler) ?? "") || (fetch !== undefined && field("routes") !== undefined)
  );
}
