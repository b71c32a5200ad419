// The front matter of a rule file may limit its rules to some paths, or to some occasions.
// It is read by line, because these files are often not valid YAML: `globs: **/*.ts`.

/** The fields in which Claude Code, Cursor, Copilot and Kiro keep their path patterns. */
const PATH_FIELDS = ["paths", "globs", "applyTo", "fileMatchPattern"];

export interface FrontMatter {
  /** How many lines it takes. */
  length: number;
  scope?: string;
}

function fieldsOf(lines: string[]): Map<string, string> {
  const fields = new Map<string, string>();
  let name = "";
  for (const line of lines.filter((each) => !/^\s*#/.test(each))) {
    const [, field, value = line.replace(/^\s*- /, ", ")] = line.match(/^([\w-]+):(.*)$/) ?? [];
    name = field ?? name;
    fields.set(name, `${fields.get(name) ?? ""} ${value.trim()}`);
  }
  return fields;
}

export function readFrontMatter(lines: string[]): FrontMatter {
  const start = lines.findIndex((line) => line.trim());
  const end = lines.findIndex((line, at) => at > start && /^(?:---|\.\.\.)\s*$/.test(line));
  const inside = lines.slice(start + 1, end);
  const opensWithField = /^[\w-]+:/.test(inside.find((line) => /^[^#\s]/.test(line)) ?? "");
  if (lines[start]?.trim() !== "---" || end < 0 || !opensWithField) return { length: 0 };
  const fields = fieldsOf(inside);
  const read = (name: string): string =>
    (fields.get(name) ?? "")
      .trim()
      .replace(/^\[|\]$|^[>|]-?|["']/g, "")
      .replace(/^[ ,]+|[ ,]+$| +(?=,)/g, "");
  const paths = PATH_FIELDS.map(read).filter(Boolean).join(", ");
  const occasion = read("alwaysApply") === "false" && read("description");
  const length = end + 1;
  if (read("alwaysApply") === "true") return { length };
  if (paths) return { length, scope: `Only for files matching ${paths}` };
  return occasion ? { length, scope: `Only where this applies: ${occasion}` } : { length };
}
