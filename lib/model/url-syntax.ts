// How a framework spells and matches URL patterns.

/**
 * A style of parameter, named by example. `:id` includes `*` and `{optional}` groups, as in path-to-regexp.
 * `(:id)` has `:id` and `*rest`, and its optional parts are in parentheses.
 * `{id:regex}` includes `{id}`, `{id?}`, `*`, and the catch-alls `{rest...}` and `{*rest}`.
 * `{id:type}` has named constraints and defaults instead: `{id:int:min(1)}`, `{id?}`, `{page=1}`, `{**rest}`.
 */
export type ParameterStyle = ":id" | "(:id)" | "[id]" | "{id}" | "{id:regex}" | "{id:type}" | "<id>" | "_id" | "$id";

/** A framework's URL patterns. What is a parameter to one is plain text to another, as in `/jobs:run`. */
export interface UrlSyntax {
  /** The styles that it reads. By default, all but `_id` and `$id`. */
  parameters?: readonly ParameterStyle[];
  /** The styles that its pages have, if they differ. */
  pageParameters?: readonly ParameterStyle[];
  ignoresCase?: true;
  /** Any URL may end in an extension that chooses a format, as `/posts.json` does. */
  optionalExtension?: true;
  /** A GET route does not serve HEAD. */
  headNeedsOwnRoute?: true;
  /** `[...rest]` matches one segment or more, rather than none or more. */
  catchAllNeedsSegment?: true;
  /** `*` matches one segment, except at the end of a pattern. */
  starIsOneSegment?: true;
}
