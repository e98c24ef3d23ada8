// The tables that a string of SQL names. The string may be a fragment, and `?` stands for what is interpolated.

/** A table in a statement. `offset` is where the string names it. */
export interface SqlTable {
  name: string;
  isWrite: boolean;
  offset: number;
  /** The string is SQL by its form alone, so the name is a table's even if no model has it. */
  isCertain: boolean;
}

/** A longer string is data, and some of the patterns would take quadratic time on it. */
const MAX_LENGTH = 50_000;

const NAME = String.raw`(?:["\x60\[]?\w+["\x60\]]?\.){0,2}["\x60\[]?([A-Za-z_]\w*)["\x60\]]?`;
const ALIAS = String.raw`(?:\s+(?:as\s+)?"?\w+"?)?`;
const WRITTEN = new RegExp(
  String.raw`\b(?:(?:insert|replace|merge)\s+(?:or\s+\w+\s+|ignore\s+)?into|delete\s+from|truncate(?:\s+table)?|update(?=\s+\S+${ALIAS}\s+set\s))\s+(?:only\s+)?${NAME}`,
  "gi",
);
const READ = new RegExp(String.raw`(?<!\b(?:delete|distinct)\s+)\b(?:from|join)\s+${NAME}(?![\w.(])`, "gi");
const LISTED = new RegExp(String.raw`${ALIAS}\s*,\s*${NAME}(?![\w.(])`, "iy");

/** Comments, quoted values, and the functions that have `from` among their arguments. */
const NOT_TABLES = /--[^\n]*|\/\*[\s\S]*?\*\/|'[^'\n]*'|\b(?:extract|substring|trim|overlay)\s*\([^()]*?\bfrom\b/gi;
const COMMON_TABLE = /\b(\w+)"?\s*(?:\([\w\s,"]*\)\s*)?as\s+(?:(?:not\s+)?materialized\s+)?\(/gi;
const KEYWORD = /^(?:select|lateral|unnest|values|fetch|only|where|set|dual|the|an?)$/i;

const STARTS =
  /^[\s(?]*(?:select|with|insert|replace|merge|update|delete|truncate|from|(?:(?:left|right|inner|outer|cross|full)\s+)*join)\s|\(\s*select\s/i;
/** What a sentence that begins with such a word does not have. */
const SYNTAX =
  /\b(?:SELECT\s[\s\S]*\bFROM|INSERT|DELETE\s+FROM|TRUNCATE|JOIN)\b|\b(?:[Ww]here|WHERE|on|ON|set|SET)\s+\(*[\w."`[\]]+\s*(?:[=<>]|!=|(?:in|IN|like|LIKE|is|IS)\s)|\b(?:values|VALUES)\s*\(|\b(?:order|group) by\s|^\s*select\s+(?:\*|\w+\(|[\w.]+(?:\s*,\s*[\w.]+)*\s+from\s+[\w.]+[\s;]*(?:$|limit\b))|^\s*delete from \w+[\s;]*$|^\s*insert into \S+\s*(?:\(|select\b)/;

/** The tables that a string reads and writes, if it is SQL. */
export function tablesInSql(text: string): SqlTable[] {
  if (text.length > MAX_LENGTH || !/\b(?:from|join|into|set|truncate)\s/i.test(text)) return [];
  const sql = text.replace(NOT_TABLES, (part) => part.replace(/[^\n]/g, " "));
  if (!STARTS.test(sql) || !SYNTAX.test(sql)) return [];
  const local = new Set([...sql.matchAll(COMMON_TABLE)].map((match) => match[1]?.toLowerCase()));
  const found: SqlTable[] = [];
  const add = ({ 1: name = "", index: offset }: RegExpExecArray, isWrite: boolean): void => {
    if (KEYWORD.test(name) || local.has(name.toLowerCase())) return;
    // A fragment may name a common table expression that another string declares.
    found.push({
      name,
      isWrite,
      offset,
      isCertain: isWrite || /^\s*(?:select|with|insert|update|delete)\s/i.test(sql),
    });
  };
  for (const match of sql.matchAll(WRITTEN)) add(match, true);
  for (const match of sql.matchAll(READ)) {
    for (let next: RegExpExecArray | null = match; next; next = LISTED.exec(sql)) {
      add(next, false);
      LISTED.lastIndex = next.index + next[0].length;
    }
  }
  return found;
}
