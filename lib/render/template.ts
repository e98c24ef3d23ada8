// Fills a Mustache template that may come from the project. It can read the data it is given, and call nothing.
import Mustache from "mustache";

/** Mustache's own lookup reaches inherited properties, and calls those that are functions, such as `files.pop`. */
class DataContext extends Mustache.Context {
  override push(view: unknown): DataContext {
    return new DataContext(view, this);
  }

  override lookup(name: string): unknown {
    const own = (value: unknown, key: string): unknown => Object.getOwnPropertyDescriptor(value ?? {}, key)?.value;
    const found = name === "." ? this.view : name.split(".").reduce(own, this.view);
    return found === undefined ? this.parent?.lookup(name) : found;
  }
}

/** The template filled with plain data. `escapeText` is applied to every `{{value}}`. Partials are empty. */
export function fillTemplate(template: string, view: object, escapeText: (text: string) => string): string {
  return Mustache.render(template, new DataContext(view), () => undefined, {
    escape: (value: unknown) => escapeText(String(value)),
  });
}
