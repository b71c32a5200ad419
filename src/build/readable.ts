// Makes a hook's bundle read like its source. Left alone, esbuild drops comments and blank lines,
// turns `const` into `var`, respells numbers and puts the entry file last.

const COLUMNS = 100;
const BLANK = "//!blank";
/** Stands in for `\n`, which esbuild would print as a real line break in a template. */
const LINE_BREAK = "¶";

/** A top-level declaration, with its doc comment if it has one. */
const DECLARATION = /^(\/\*\*(?:(?!\*\/)[\s\S])*\*\/\n)?(?:export )?(function|const|let) (\w+)/gm;
/** A line of code with a comment at its end. */
const REMARK = /^( +\S.*[,;]) \/\/ .*$/gm;
/** A number that esbuild would print in another form. */
const RESPELLED = /(?<![\w".])(?:0o\d+|\d[\d_]{3,})(?![\w".])/g;

/** Hides from esbuild what it would drop or change inside a declaration. */
export function shield(source: string): string {
  const lines = source.split("\n");
  const shieldLine = (line: string, at: number): string => {
    const isInsideFunction = /^ +[^ *]/.test(lines[at + 1] ?? "");
    if (line === "" && isInsideFunction) return BLANK;
    if (/^ +\/\/ /.test(line)) return line.replace("//", "//!");
    if (/^\s*(?:\/?\*|\/\/)/.test(line)) return line;
    return line.replace(RESPELLED, '"number:$&"').replaceAll("\\n", LINE_BREAK);
  };
  return lines.map(shieldLine).join("\n");
}

function unshield(code: string): string {
  return code
    .replace(new RegExp(`^ *${BLANK}$`, "gm"), "")
    .replaceAll("//! ", "// ")
    .replaceAll(LINE_BREAK, "\\n")
    .replace(/"number:(\w+)"/g, "$1")
    .replaceAll("/* @__PURE__ */ ", "")
    .replaceAll("void 0", "undefined");
}

/** Gives each declaration of a module its doc comment, its keyword and its blank line back. */
function restoreModule(code: string, source: string): string {
  const renamed = code.match(/\b[a-zA-Z]+[2-9]\b/g)?.find((name) => !source.includes(name));
  if (renamed)
    throw new Error(`esbuild renamed something to ${renamed}: give it a name of its own`);
  const remarks = new Map([...source.matchAll(REMARK)].map(([line, bare]) => [bare, line]));
  const declared = new Map([...source.matchAll(DECLARATION)].map((match) => [match[3], match]));
  const restore = (_: string, name: string): string => {
    const match = declared.get(name) as RegExpExecArray;
    const [, comment = "", keyword] = match;
    const followsBlank = source.slice(0, match.index).endsWith("\n\n");
    return `${followsBlank || comment ? "\n" : ""}${comment}${keyword} ${name}`;
  };
  return unshield(code)
    .replace(/^ +\/\/ .*\n/gm, (line) => (source.includes(`\n${line}`) ? line : ""))
    .replace(/^ +\S.*$/gm, (line) => remarks.get(line) ?? remarks.get(`${line},`) ?? line)
    .replace(/^(?:function|var) (\w+)/gm, restore)
    .trim();
}

/** esbuild leaves one import line for each name, among the code. This gives one for each module. */
export function gatherImports(code: string): { imports: string; body: string } {
  const names = new Map<string, string[]>();
  const body = code.replace(
    /^import \{ (.+) \} from "(.+)";\n/gm,
    (_, list: string, module: string) => {
      names.set(module, [...(names.get(module) ?? []), ...list.split(", ")]);
      return "";
    },
  );
  const statements = [...names].map(([module, list]) => {
    const all = list.sort().join(", ");
    const line = `import { ${all} } from "${module}";`;
    const wrapped = `${all},`.replace(/(.{1,96},)(?: |$)/g, "  $1\n");
    return line.length <= COLUMNS ? line : `import {\n${wrapped}} from "${module}";`;
  });
  return { imports: `${statements.join("\n")}\n`, body };
}

/** If a section opens with one-line helpers, those that would stand alone further down join them. */
function gatherOneLiners([first = "", ...rest]: string[]): string[] {
  const joins = (part: string): boolean => first.startsWith("const ") && !part.includes("\n");
  return [[...rest.filter(joins), first].join("\n"), ...rest.filter((part) => !joins(part))];
}

/** The sections of a hook, from the top down. A module names its own in `@hook-section`. */
const HEADINGS = [
  "Which tasks were used lately",
  "The rules and the task",
  "What the model is told",
  "Which project a folder belongs to",
  "Running a hook",
  "Hashing and storage",
];

/**
 * Orders a hook: its own work, then the sections, and last the call that starts it, once every
 * constant has its value. So no constant in a hook may be made from another module's.
 */
export function layOut(
  body: string,
  entry: string,
  work: string,
  read: (path: string) => string,
): string {
  const modules = new Map<string, string>();
  for (const part of body.split(/^\/\/ (?=src\/)/m).slice(1)) {
    const [path = "", ...lines] = part.split("\n");
    modules.set(path, (modules.get(path) ?? "") + lines.join("\n"));
  }
  const sections = new Map(HEADINGS.map((heading): [string, string[]] => [heading, []]));
  for (const [path, code] of modules) {
    if (path === entry || path === work || !code.trim()) continue;
    const source = read(path);
    const section = sections.get(source.match(/^\/\/ @hook-section (.+)/)?.[1] ?? "");
    if (!section)
      throw new Error(`${path} is part of a hook, so it must open with a known @hook-section`);
    section.push(restoreModule(code, source));
  }
  const shared = [...sections].flatMap(([heading, parts]) =>
    parts.length ? [`// ---- ${heading} ----`, ...gatherOneLiners(parts)] : [],
  );
  const own = restoreModule(modules.get(work) ?? "", read(work));
  return [own, ...shared, modules.get(entry)].join("\n\n");
}
