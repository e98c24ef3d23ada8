// How GORM spells a query.
import type { Orm } from "../../model/tables.ts";

/** The rows. */
export const orms: Orm[] = [
  {
    id: "gorm",
    methods: {
      reads: /^(?:Find\w*|First\w*|Last|Take|Count|Pluck|Scan|Rows?)$/,
      writes: /^(?:Create\w*|Save|Update\w*|Delete|FirstOrCreate|Append|Replace|Clear)$/,
      passes:
        /^(?:Where|Or|Not|Select|Omit|Order|Group|Having|Limit|Offset|Distinct|\w*Joins|Preload|Scopes|Unscoped|Clauses|Session|WithContext|Debug|Association|Attrs|Assign)$/,
      joins: /^(?:Preload|\w*Joins|Association)$/,
    },
    selects: /\w\.(?:Find(?:InBatches)?|First\w*|Last|Take)$/,
    stores: /\w\.(?:Create(?:InBatches)?|Save|Updates|Delete|FirstOrCreate)$/,
    opens: /\.(?:Model|Table|G)$/,
  },
];
