// What the reader of route files and Symfony's reader share. It is apart so that the latter loads no parser.

/** The name that a route file's entries are bound to. */
export const ENTRIES = "%entries";
