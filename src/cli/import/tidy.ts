// People type lists, and paste them from Word, in ways that Markdown does not know. This rewrites
// such lines as the Markdown that a person reads them as, and leaves code alone.
import { allBlocks, parseBlocks, type Row } from "./commonmark.ts";
import { badLine } from "./decode.ts";

const NATIVE_BULLET = /^(\s*)([-*+]|\d{1,9}[.)])[ \t]+/;

type TypedBullet = { style: string; pattern: RegExp; isSecondRank?: boolean; needsList?: boolean };

/** Typed bullets. One of the second rank stands below the bullet before it, indented or not. */
const TYPED_BULLETS: TypedBullet[] = [
  { style: "dot", pattern: /^(?:[•‣·●\uf0b7]\s*|[–—➢➤►→]\s+|\(\d{1,4}\)\s+)/ },
  { style: "dot", pattern: /^(?=\[[ xX]?\]\s|[☐☑☒])/ },
  { style: "ring", pattern: /^(?:[◦○]\s*|o(?:\t| {2})\s*)/, isSecondRank: true },
  { style: "ring", pattern: /^o (?=\P{Ll})/u, isSecondRank: true, needsList: true },
  { style: "square", pattern: /^[▪■§\uf0a7]\s+/, isSecondRank: true },
  { style: "letter", pattern: /^\(?(?:[a-z]|[ivx]{2,4})[.)]\s+/, isSecondRank: true },
  {
    style: "section",
    pattern: /^\d{1,2}(?:\.\d{1,2})+\.?(?:\t\s*| +(?=\p{Lu}|\p{Lo}))/u,
    isSecondRank: true,
  },
  // A tick says nothing more. Any other sign may, such as a cross, so it stays in the text.
  { style: "sign", pattern: /^(?:[✅✔✓]\ufe0f?\s*|(?=[\p{Extended_Pictographic}✗✘]\ufe0f?\s))/u },
];

const LONE_TAG = /^\s*<(\/?)([A-Za-z][\w:-]*)((?:\s[^<>]*)?)>\s*$/;
/** Stands for a tag that wraps rules, which governs them as a heading would. */
export const TAG_COMMENT = /^<!--tag (\/?)([\w:]+(?:-[\w:]+)*)(.*?)-->/;

/** A line by which Claude Code and others take in another file. */
export const INCLUDE = /^@((?:\.{1,2}|~)\/\S+|\S+\.(?:mdc?|markdown|txt|json))\s*$/i;
/** Lines that only tell a wiki or a site builder how to show the page. */
const DIRECTIVE = /^(?:[[{][[{:_ ]*toc[\]}_ ]+|\{%-? *(?:end)?raw *-?%\})$/i;

const indentOf = (text: string): number =>
  (text.match(/^\s*/)?.[0] ?? "").replaceAll("\t", "    ").length;
export const endsInColon = (text: string): boolean => /[:：][*_ ]*$/.test(text);
export const endsSentence = (text: string): boolean => /[.!?。！？][*_)"”`]*$/.test(text);

/**
 * A list that was copied from a chat often comes inside one fence, with only headings around it.
 */
function unwrapped(rows: Row[]): Row[] {
  const [fence, ...others] = parseBlocks(rows).filter(({ type }) => type !== "heading");
  const opening = rows[fence?.rows[0] ?? -1]?.text.trim() ?? "";
  const isWrapper =
    !others.length && /^(?:`{3,}|~{3,})\s*(?:markdown|md|text|txt)?$/i.test(opening);
  if (!fence || !isWrapper || !fence.text.split("\n").some((line) => NATIVE_BULLET.test(line)))
    return rows;
  const isEdge = (row: Row, at: number): boolean =>
    at === fence.rows[0] || (at === fence.rows[1] - 1 && /^\s*[`~]{3}/.test(row.text));
  return rows.map((row, at) => (isEdge(row, at) ? { ...row, text: "" } : row));
}

/** A no-break space after a heading's or a bullet's sign looks like the plain one that it needs. */
function withPlainSpace({ text, line }: Row): Row {
  return { text: text.replace(/^(\s*(?:#+|[-*+]|\d+[.)]))\u00a0/, "$1 "), line };
}

/** Takes away an indent that all the rows have. */
function dedented(rows: Row[]): Row[] {
  const indents = rows.filter(({ text }) => text.trim()).map(({ text }) => indentOf(text));
  const least = indents.reduce((a, b) => Math.min(a, b), Infinity);
  return rows.map((row) => ({
    ...row,
    text: " ".repeat(Math.max(0, indentOf(row.text) - least)) + row.text.trimStart(),
  }));
}

/** Such as `- name: build`, which is YAML. */
export const looksLikeData = (text: string): boolean =>
  /^\s*(?:- )?[a-z_][\w.-]*:(?: \S+(?: \S+)?)?$/.test(text);

/**
 * An indented block is code, unless it is a list that was merely indented. Gives the code's rows.
 */
function findCode(rows: Row[]): { rows: Row[]; code: Set<number> } {
  const result = [...rows];
  const code = new Set<number>();
  // Tags are left out here, as Markdown would not look for a fence right after one.
  const blocks = parseBlocks(
    rows.map((row) => (LONE_TAG.test(row.text) ? { ...row, text: "" } : row)),
  );
  const topRows = new Set(blocks.map((top) => top.rows[0]));
  for (const { type, text, rows: span } of allBlocks(blocks)) {
    const [from, to] = span;
    const lines = text.split("\n");
    const first = lines[0]?.trim() ?? "";
    const isBulleted =
      NATIVE_BULLET.test(first) || TYPED_BULLETS.some(({ pattern }) => pattern.test(first));
    const isIndentedList = type === "code_block" && isBulleted && !lines.some(looksLikeData);
    const isComment = type === "html_block" && first.startsWith("<!--");
    if (isIndentedList && topRows.has(from)) {
      for (const [at, row] of dedented(rows.slice(from, to)).entries()) result[from + at] = row;
    } else if (type === "fence" || type === "code_block" || isComment) {
      for (let at = from; at < to; at++) code.add(at);
    }
  }
  return { rows: result, code };
}

interface OpenBullet {
  style: string;
  /** The indent that it was typed with, and those that it and its children have in Markdown. */
  typed: number;
  indent: number;
  inner: number;
  /** A numbered step that ends in a colon takes the bullets after it, indented or not. */
  takesBullets?: boolean;
}

/**
 * Rewrites a typed bullet as a Markdown one, at the depth that its indent and its style give it.
 */
function asBullet({ text, line }: Row, next: string, open: OpenBullet[]): Row | undefined {
  const content = text.trimStart();
  const found = TYPED_BULLETS.find(
    ({ pattern, needsList }) => pattern.test(content) && (!needsList || open.length),
  );
  // A line with a sign that leads into an ordinary list is that list's label.
  const leadsIntoList = endsInColon(text) || (NATIVE_BULLET.test(next) && !open.length);
  if (!found || (found.style === "sign" && leadsIntoList)) return undefined;
  const typed = indentOf(text);
  const marker = content.match(found.pattern)?.[0] ?? "";
  const style = found.style === "section" ? `section ${marker.match(/\d+/g)?.length}` : found.style;
  while ((open.at(-1)?.typed ?? 0) > typed) open.pop();
  const sibling = open.findLastIndex(
    (each) => each.typed === typed && (each.style === style || !found.isSecondRank),
  );
  const first = found.isSecondRank ? sibling : open.findIndex((each) => each.typed === typed);
  const indent = open[first]?.indent ?? open.at(-1)?.inner ?? 0;
  if (first >= 0) open.length = first;
  open.push({ style, typed, indent, inner: indent + 2 });
  const number = /\d|[a-z][.)]/.test(marker) ? marker.trim() : undefined;
  return { text: `${" ".repeat(indent)}- ${content.slice(marker.length)}`, line, number };
}

/** A bullet that a person put under a step may be indented too little for Markdown to see that. */
function asNativeBullet(text: string, marker: string, open: OpenBullet[]): string {
  const typed = indentOf(text);
  const isNumbered = /\d/.test(marker);
  const isUnder = (each: OpenBullet): boolean =>
    each.typed < typed || (each.typed === typed && !!each.takesBullets && !isNumbered);
  open.length = open.findLastIndex(isUnder) + 1;
  const parent = open.at(-1);
  const isChild = parent && (typed >= parent.typed + 2 || (parent.takesBullets && !isNumbered));
  const indent = isChild ? Math.max(typed, parent.inner) : typed;
  const takesBullets = isNumbered && endsInColon(text);
  open.push({ style: "native", typed, indent, inner: indent + marker.length + 1, takesBullets });
  // Markdown would take a wide gap after a bullet for the start of code.
  return " ".repeat(indent) + text.trimStart().replace(/^(\S+)(?: {5,}|\t\s*)/, "$1 ");
}

/** Whether a line is for a program. In the middle of a sentence, a file's name is part of that. */
function isForProgram(text: string, previous: string): boolean {
  const isAfterBreak = /^(?:\s*$|[#@<]|[-*+] )/.test(previous) || endsSentence(previous);
  return DIRECTIVE.test(text.trim()) || (INCLUDE.test(text) && isAfterBreak);
}

/** Markdown joins an unindented line to the bullet above it. A person does only if it reads on. */
function startsAfresh(previous: string, text: string): boolean {
  const mayBeWrapped = previous.length >= 60 && !endsSentence(previous);
  return endsInColon(text)
    ? !/^\p{Ll}/u.test(text) || !mayBeWrapped
    : /^(?:\p{Lu}\p{Ll}|\*\*[^*]+(?::\*\*|\*\*:|\*\*$))/u.test(text) && !mayBeWrapped;
}

function refuseConflicts(rows: Row[], code: Set<number>): void {
  const isMarker = ({ text }: Row): boolean => /^(?:<{7}|>{7})(?: |$)/.test(text);
  if (!rows.some((row, at) => isMarker(row) && !code.has(at))) return;
  const line = rows.find(isMarker)?.line ?? 1;
  throw badLine(line, "is a merge conflict marker. Resolve the conflict first.");
}

export function tidy(given: Row[]): Row[] {
  const { rows, code } = findCode(unwrapped(dedented(given.map(withPlainSpace))));
  refuseConflicts(rows, code);
  const open: OpenBullet[] = [];
  return rows.flatMap((row, at): Row[] => {
    const { text } = row;
    if (code.has(at) && /^[`~]/.test(text)) open.length = 0;
    if (code.has(at) || !text.trim()) return [row];
    const blank = { ...row, text: "" };
    const previous = rows[at - 1]?.text ?? "";
    if (isForProgram(text, previous)) return [blank];
    const tag = text.match(LONE_TAG);
    if (tag) {
      open.length = 0;
      const comment = `<!--tag ${tag[1]}${tag[2]}${tag[3]?.replaceAll("--", "-")}-->`;
      return [blank, { ...row, text: comment }, blank];
    }
    const native = text.match(NATIVE_BULLET);
    if (native) return [{ ...row, text: asNativeBullet(text, native[2] as string, open) }];
    const bullet = asBullet(row, rows[at + 1]?.text.trim() || (rows[at + 2]?.text ?? ""), open);
    if (bullet) return [bullet];
    if (indentOf(text) > 0 || !open.length) return [row];
    if (previous.trim() && !text.startsWith("#") && !startsAfresh(previous, text)) return [row];
    open.length = 0;
    return [blank, row];
  });
}
