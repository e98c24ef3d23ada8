// How Diesel and SeaORM spell a query.
import type { Orm } from "../../model/tables.ts";

/** The rows. */
export const orms: Orm[] = [
  {
    id: "diesel",
    methods: {
      reads:
        /^(?:query|read|filter|find|select|order(?:_by)?|limit|offset|count|distinct\w*|group_by|into_boxed|load\w*|first|get_results?|\w+_join|on|belonging_to|for_update)$/,
      // A trait that all models share may have these.
      writes: /^(?:create|update|delete)$/,
      saves: /^save_changes$/,
    },
    selects: /\.(?:inner|left|left_outer)_join$/,
    stores: /\.(?:(?:insert(?:_or_ignore)?|replace)_into)$|^(?:diesel|dsl|)\.(?:update|delete)$/,
    holders: /\btable_name *= *(?:\w+::)*(\w+)/,
    named: /^(\w+)\.table$|^(?:dsl|)\.(\w+)$/,
  },
  {
    id: "sea-orm",
    methods: {
      reads: /^find(?:_by_\w+)?$/,
      writes: /^(?:insert|update|delete|save)(?:_many|_by_id)?$/,
      saves: /^(?:insert|update|delete|save)$/,
      passes: /^(?:filter|order_by\w*|limit|offset|one|all)$/,
    },
    selects: /\.(?:find_(?:also_|with_)?related|(?:inner|left|right)_join|load_(?:one|many))$/,
    named: /^(\w+)\.(?:Entity|ActiveModel|Model)$|^(?:prelude|)\.([A-Z]\w*?)(?:Entity|ActiveModel)?$/,
  },
];
