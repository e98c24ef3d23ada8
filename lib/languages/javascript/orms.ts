// How JavaScript's ORMs spell a query.
import type { Orm } from "../../model/tables.ts";

const MANAGER = String.raw`(?:\w*[mM]anager|em|fork|tx|trx)`;
const REPOSITORY = /\.(\w+?)Repo(?:sitory)?$/;

/** The rows. */
export const orms: Orm[] = [
  {
    id: "prisma",
    methods: {
      reads: /^(?:find(?:Unique|First|Many)(?:OrThrow)?|count|aggregate|groupBy)$/,
      writes: /^(?:(?:create|update|delete)(?:Many(?:AndReturn)?)?|upsert)$/,
      joins: /^(?:find|count|create|update|upsert|delete)/,
    },
    named: /^#?(?:\w*(?:prisma|db|database|client)\w*|tx|trx|transaction)\.(\w+)$/i,
  },
  {
    id: "drizzle",
    methods: { reads: /^find(?:First|Many)$/, writes: /^$/, joins: /^find(?:First|Many)$/ },
    selects: /\.(?:from|(?:left|right|inner|full|cross)Join|\$count)$/,
    stores: /\w\.(?:insert|update|delete)$/,
    named: /^query\.(\w+)$/,
  },
  {
    id: "typeorm",
    methods: {
      reads:
        /^(?:find\w*|count\w*|exists?(?:By)?|sum|average|m(?:in|ax)imum|preload|get(?:Raw)?(?:One|Many|Count|Exists)\w*)$/,
      writes:
        /^(?:save|insert|upsert|update|delete|remove|soft(?:Delete|Remove)|restore|recover|(?:in|de)crement|clear)$/,
      saves: /^(?:save|remove|softRemove|recover)$/,
      passes:
        /^(?:createQueryBuilder|\w*(?:[wW]here|[sS]elect|[oO]rderBy|[gG]roupBy|Join)\w*|take|skip|limit|offset|set\w+|with\w+|distinct\w*|cache)$/,
      joins: /^find|Join/,
    },
    selects: new RegExp(`^${MANAGER}\\.(?:find|count|exists)\\w*$`),
    stores: new RegExp(
      `^${MANAGER}\\.(?:save|insert|upsert|update|delete|remove|soft\\w+|restore|(?:in|de)crement)$|\\.into$|^createQueryBuilder\\.update$|^(?:softD|d)elete\\.from$`,
    ),
    opens: /\.(?:get\w*Repository|createQueryBuilder|from)$/,
    named: REPOSITORY,
    holders: /\b(?:Tree|Mongo)?Repository<(\w+)/,
  },
  {
    id: "mongoose",
    methods: {
      reads:
        /^(?:find(?:One|ById)?|count(?:Documents)?|estimatedDocumentCount|exists|distinct|aggregate|where|paginate)$/,
      writes:
        /^(?:create|insert(?:One|Many)|(?:update|delete)(?:One|Many)?|replaceOne|remove|find\w+And\w+|bulk(?:Write|Save))$/,
      saves: /^(?:save|remove|(?:update|delete|replace)One)$/,
      passes: /^(?:select|sort|limit|skip|lean|session|exec)$/,
      joins: /^populate$/,
    },
    opens: /\.model$/,
    named: /\.(\w+?)Model$|^(?:db|models)\.(\w+)$/,
    holders: /\b(?:Paginate)?Model<I?(\w+?)(?:Document|Doc)?[>,]/,
  },
  {
    id: "sequelize",
    methods: {
      reads: /^(?:find(?:All|One|ByPk|AndCountAll|Or\w+|CreateFind)|count|sum|min|max|aggregate)$/,
      writes:
        /^(?:create|bulkCreate|update|upsert|destroy|restore|truncate|findOrCreate|findCreateFind|(?:in|de)crement)$/,
      saves: /^(?:save|update|destroy|restore|(?:in|de)crement)$/,
      passes: /^(?:scope|unscoped|schema)$/,
      joins: /^(?:find|count)/,
    },
    named: /\.(\w+?)(?:Model|Repository)$|^(?:db|models)\.(\w+)$|^\.([A-Z]\w*)$/,
    holders: /\btypeof (\w+)/,
  },
  {
    id: "mikro-orm",
    methods: {
      reads: /^(?:find\w*|count|get(?:Single)?Result\w*|getCount)$/,
      writes:
        /^(?:create|insert(?:Many)?|upsert(?:Many)?|native\w+|assign|(?:persist|remove)(?:AndFlush)?|update|delete)$/,
      passes: /^(?:createQueryBuilder|qb|\w*(?:[wW]here|[sS]elect|[jJ]oin)\w*|orderBy|groupBy|limit|offset)$/,
      joins: /^find|[jJ]oin/,
    },
    selects: new RegExp(`^${MANAGER}\\.(?:find\\w*|count)$`),
    stores: new RegExp(
      `^${MANAGER}\\.(?:create|insert\\w*|upsert\\w*|native\\w+|assign|(?:persist|remove)(?:AndFlush)?)$`,
    ),
    opens: /\.(?:getRepository|createQueryBuilder|qb|getReference)$/,
    flushes: /\.flush$/,
    named: REPOSITORY,
    holders: /\bEntityRepository<(\w+)/,
  },
];
