// How Eloquent and Doctrine spell a query.
import type { Orm } from "../../model/tables.ts";

const MANAGER = String.raw`\$?(?:\w*[mM]anager|_?em)`;

/** The rows. */
export const orms: Orm[] = [
  {
    id: "eloquent",
    methods: {
      reads:
        /^(?:(?:new)?[qQ]uery|all|get|(?:find|first|(?:or)?[wW]here|with|orderBy|select|chunk|lazy)\w*|sole|value|pluck|count|exists|doesntExist|sum|avg|min|max|latest|oldest|has|doesntHave|onlyTrashed|cursor|\w*[pP]aginate|\w*[jJ]oin|updateOrCreate)$/,
      writes:
        /^(?:(?:create|insert|update|save|forceCreate)\w*|upsert|delete|forceDelete|destroy|restore|truncate|firstOrCreate|(?:in|de)crement)$/,
      saves: /^(?:(?:save|update|delete|forceDelete|restore)(?:Quietly|OrFail)?|push|touch|(?:in|de)crement)$/,
      passes:
        /^(?:limit|take|skip|offset|groupBy|having\w*|distinct|when|unless|scopes|lockForUpdate|addSelect|toBase|clone)$/,
      joins:
        /^(?:with(?:Count|Sum|Exists)?|load(?:Missing|Count)?|has|doesntHave|(?:or)?[wW]here(?:Has|DoesntHave|Relation)|\w*[jJ]oin)$/,
    },
    opens: /\.table$/,
    isLazy: true,
    bindsParameters: true,
  },
  {
    id: "doctrine",
    methods: {
      reads: /^(?:find\w*|count|matching|createQueryBuilder)$/,
      writes: /^(?:save|add|remove|update|delete)$/,
      passes: /^(?:\w*(?:[wW]here|[sS]elect|[jJ]oin|[oO]rderBy|[gG]roupBy)|set\w+)$/,
      joins: /[jJ]oin$/,
    },
    selects: new RegExp(`^${MANAGER}\\.find$|\\.from$`),
    stores: new RegExp(`^${MANAGER}\\.(?:persist|remove)$|^createQueryBuilder\\.(?:update|delete)$`),
    opens: /\.getRepository$/,
    flushes: /\.flush$/,
    holders: /\bclass (\w+)Repository extends \w*Repository\b/,
    bindsParameters: true,
  },
];
