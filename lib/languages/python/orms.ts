// How Python's ORMs spell a query.
import type { Orm } from "../../model/tables.ts";

const SESSION = String.raw`(?:\w*[sS]ession|\w*db|sess|s|tx|conn)`;

/** The rows. */
export const orms: Orm[] = [
  {
    id: "django",
    methods: {
      reads:
        /^(?:all|filter|exclude|order_by|values(?:_list)?|annotate|distinct|only|defer|(?:select|prefetch)_related|select_for_update|raw|dates|get_(?:object|queryset)|list|retrieve|a?(?:get|first|last|latest|earliest|count|exists|aggregate|in_bulk|iterator|(?:get|update)_or_create))$/,
      writes:
        /^a?(?:create(?:_(?:super)?user)?|(?:get|update)_or_create|bulk_(?:create|update)|update|delete|destroy|partial_update|save|perform_\w+)$/,
      saves: /^a?(?:save|delete)$/,
      passes: /^(?:\w*objects|_default_manager|using|get_(?:serializer|form))$/,
      joins: /^(?:(?:select|prefetch)_related|filter|exclude|get|values(?:_list)?|annotate)$/,
    },
    selects: /\.a?get_(?:object|list)_or_404$/,
    named: /\.(\w+)_set$/,
    fields: ["model", "queryset", "Meta", "serializer_class", "form_class"],
    isLazy: true,
  },
  {
    id: "sqlalchemy",
    methods: {
      reads: /^(?:query|select)$/,
      writes: /^(?:insert|update|delete|load)$/,
      passes:
        /^(?:filter(?:_by)?|where|order_by|group_by|limit|offset|options|(?:outer)?join|distinct|with_\w+|__table__|all|first\w*|one\w*|get\w*|scalars?\w*|unique)$/,
      joins: /join$/,
    },
    selects: new RegExp(
      `\\.(?:query|select|select_from|(?:outer)?join|(?:get|first|one)_or_404)$|^${SESSION}\\.get(?:_one)?$`,
    ),
    stores: new RegExp(
      `^(?:${SESSION}|sa|sqlalchemy|postgresql|sqlite|mysql|)\\.(?:add(?:_all)?|merge|delete|(?:\\w+_)?insert|update|bulk_\\w+)$`,
    ),
    opens: /\.(?:exec(?:ute)?|scalars?|aliased)$/,
    fields: ["model", "Meta"],
    flushes: /\.(?:commit|flush)$/,
    isLazy: true,
  },
];
