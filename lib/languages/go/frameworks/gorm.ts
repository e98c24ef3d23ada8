// GORM. A model is a struct that is migrated, names its table, embeds gorm.Model or has GORM's tags.
import type { ClassValue, Framework, Machine, Member, Reader, RouterGraph } from "../../../analysis/index.ts";
import { callBack, flatten, fromClasses, hasModifier, is, modelOf, siteOf } from "../../../analysis/index.ts";
import type { ModelField } from "../../../model/fields.ts";
import type { MemberCode } from "../../../model/program.ts";
import { fieldType, isStruct, methodOf } from "../semantics/structs.ts";

const BASE_FIELDS: ModelField[] = [
  { name: "ID", type: "uint" },
  { name: "CreatedAt", type: "time.Time" },
  { name: "UpdatedAt", type: "time.Time" },
  { name: "DeletedAt", type: "gorm.DeletedAt" },
];

function isEmbedded(member: MemberCode): boolean {
  return hasModifier(member, "embedded", "gorm:embedded");
}

/** The fields of a struct, those of embedded structs in their place. */
function flattened(machine: Machine, struct: ClassValue, above: ClassValue[] = []): Member[] {
  return struct.code.members.flatMap((member) => {
    if (hasModifier(member, "gorm:-", "gorm:-:all")) return [];
    const type = isEmbedded(member) && fieldType(machine, struct, member);
    if (!is("class", type)) return [[struct, member]];
    return above.includes(type) ? [] : flattened(machine, type, [...above, struct]);
  });
}

function fieldsOf(machine: Machine, struct: ClassValue): ModelField[] {
  return flattened(machine, struct).flatMap(([owner, member]): ModelField[] => {
    const { name } = member;
    if (member.type === "gorm.Model") return BASE_FIELDS;
    if (!/^\p{Lu}/u.test(name)) return [];
    const type = fieldType(machine, owner, member);
    const held = is("list", type) ? type.items[0] : type;
    const isRelation =
      is("class", held) && !held.code.modifiers && !hasModifier(member, "gorm:serializer", "gorm:type");
    // A struct that can be read from a column is stored in one.
    if (!isRelation || methodOf(machine, held, "Scan")) return [{ name, type: member.type }];
    return [{ name, model: held.code.name, many: is("list", type) }];
  });
}

function reader({ machine }: RouterGraph): Reader {
  const migrated = new Set<ClassValue>();
  const isTagged = (struct: ClassValue): boolean =>
    flattened(machine, struct).some(
      ([, member]) => member.type === "gorm.Model" || hasModifier(member, "gorm:primarykey"),
    );
  return {
    call({ name }, { args }) {
      if (name === "AutoMigrate") for (const each of args.flatMap(flatten)) if (isStruct(each)) migrated.add(each.type);
      return undefined;
    },
    models() {
      const structs = new Set(machine.classes.filter(({ code, scope }) => code.name && !scope.outer));
      const embedded = new Set(
        [...structs].flatMap((struct) =>
          struct.code.members.filter(isEmbedded).map((member) => fieldType(machine, struct, member)),
        ),
      );
      return fromClasses(machine, (struct) => {
        if (!structs.has(struct)) return [];
        const named = methodOf(machine, struct, "TableName");
        const hasTags = struct.code.members.some((member) => hasModifier(member, "gorm"));
        const isModel =
          migrated.has(struct) || (named ? hasTags || isTagged(struct) : isTagged(struct) && !embedded.has(struct));
        return isModel
          ? [modelOf(struct, "gorm", named && callBack(machine, named, siteOf(struct)), fieldsOf(machine, struct))]
          : [];
      });
    },
  };
}

/** GORM. */
export const gorm: Framework = {
  id: "gorm",
  provides: "models",
  packages: /^(?:gorm\.io|github\.com\/jinzhu)\/gorm$/,
  evaluate: reader,
};
