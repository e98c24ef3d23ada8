// How Active Record spells a query.
import type { Orm } from "../../model/tables.ts";

/** The rows. */
export const orms: Orm[] = [
  {
    id: "active-record",
    methods: {
      reads:
        /^(?:all|where|find\w*|first\w*|last|take|sole|(?:re)?order|limit|(?:left_(?:outer_)?)?joins|includes|preload|eager_load|select|group|distinct|unscoped|pluck|pick|ids|count|sum|average|m(?:in|ax)imum|in_batches|exists\?|any\?)!?$/,
      writes:
        /^(?:create(?:_or_find_by)?|find_or_create_by|first_or_create|(?:insert|upsert|update|delete|destroy|touch)(?:_all|_by)?|update_counters|(?:in|de)crement_counter)!?$/,
      saves: /^(?:(?:save|update(?:_columns?|_attributes?)?|destroy|delete|touch)!?|(?:increment|decrement|toggle)!)$/,
      passes: /^(?:not|or|and|merge|offset|lock|having|references|page|per|with_attached_\w+)$/,
      joins: /^(?:(?:left_(?:outer_)?)?joins|includes|preload|eager_load)$/,
    },
    selects: /\.(?:policy_scope|pagy)$/,
    isLazy: true,
  },
];
