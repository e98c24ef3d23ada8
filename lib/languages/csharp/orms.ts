// How Entity Framework spells a query.
import type { Orm } from "../../model/tables.ts";

const CONTEXT = String.raw`\w*(?:[cC]ontext|[cC]tx|[dD]b|[dD]atabase)`;

/** The rows. */
export const orms: Orm[] = [
  {
    id: "entity-framework",
    methods: {
      reads:
        /^(?:Where|Select\w*|(?:Then)?Include|(?:Order|Then|Group)By\w*|\w*Join|As[A-Z]\w+|To[A-Z]\w+|Project\w+|From\w+|Skip|Take|Distinct|OfType|Ignore\w+|(?:First|Single|Last|Find|Any|All|(?:Long)?Count|Sum|Min|Max|Average|Get|List)\w*)$/,
      writes: /^(?:Add|Update|Remove|Delete|Insert|Create|Replace|Upsert|Execute(?:Update|Delete)|Bulk)\w*$/,
      joins: /Include$|Join$/,
    },
    selects: new RegExp(`^${CONTEXT}\\.Find(?:Async)?$`),
    stores: new RegExp(`^${CONTEXT}\\.(?:Add|Update|Remove|Bulk)\\w*$`),
    opens: /\.Set$/,
    flushes: /\.SaveChanges(?:Async)?$/,
    sets: /\bDbSet</,
    holders: /\b(?:DbSet|\w*Repository(?:Base)?)<(?:\w+\.)*(\w+)/,
  },
];
