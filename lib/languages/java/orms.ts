// How JPA and Spring Data spell a query.
import type { Orm } from "../../model/tables.ts";

const MANAGER = String.raw`(?:\w*[mM]anager|em|\w*[sS]ession)`;

/** The rows. */
export const orms: Orm[] = [
  {
    id: "jpa",
    methods: {
      reads: /^(?:find|read|get|query|search|stream|count|exists|list)(?:[A-Z]\w*)?$/,
      writes: /^(?:save|delete|remove|persist|update|insert)(?:[A-Z]\w*)?$/,
      saves: /^(?:persist(?:AndFlush)?|delete)$/,
    },
    selects: new RegExp(`^${MANAGER}\\.(?:find|get|load|getReference)$|\\.from$`),
    stores: new RegExp(
      `^${MANAGER}\\.(?:persist|merge|remove|save\\w*|update|delete)$|\\.createCriteria(?:Update|Delete)$`,
    ),
    flushes: /\.(?:Transactional|flush|commit)$/,
    loader: "ModelAttribute",
    holders: /\b\w*(?:Repository(?:Base)?|Dao|DAO)<\s*(\w+)/,
  },
];
