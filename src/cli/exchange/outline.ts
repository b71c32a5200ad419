// Reads a document's statements, each with whatever governs it: the headings above it, the text
// that leads into it, and its parent items. That goes by structure alone, in any language.
import { allBlocks, type Block, isCode, isList, parseBlocks } from "./commonmark.ts";
import { endsInColon, endsSentence, joined, looksLikeData, type Row, TAG_COMMENT } from "./tidy.ts";

/** Some text of the document, and the numbers of its lines. */
export interface Passage {
  text: string;
  lines: number[];
}

export interface Governor extends Passage {
  role: "heading" | "lead" | "parent";
}

export interface Entry extends Passage {
  /** Outermost first. */
  governors: Governor[];
  /** It only introduces what follows, so it is no statement by itself. */
  isLabel: boolean;
  ticked: boolean;
}

const CHECKBOX = /^(?:\[([ xX]?)\](?:\s+|$)|(?:☐|([☑☒]))\s*)/;
const LONGEST_INLINED_CODE = 120;

const isEmphasised = (text: string): boolean =>
  /^(?:\P{L}{1,3} )?(\*\*|__)(?:(?!\1).)+\1[:：]?$/u.test(text);
/** A bold line that stands in for a heading. */
const isTitle = (text: string): boolean => isEmphasised(text) && !endsSentence(text);

/** In a file without bullets, a line is a statement of its own unless it reads on from the last. */
function readsOn(previous: string, line: string): boolean {
  if (endsSentence(previous) || endsInColon(previous)) return false;
  return (
    previous.length >= 70 ||
    previous.endsWith(",") ||
    (/^\p{Ll}/u.test(line) && /^\p{Lu}/u.test(previous))
  );
}

/** Splits a paragraph where a label starts or ends, and in a file without bullets at each statement. */
function splitParagraph(block: Block, rows: Row[], byLine: boolean): Block[] {
  const lines = block.text.split("\n").map((line) => line.trim());
  if (lines.length > 1 && lines.every(looksLikeData)) return [{ ...block, type: "data" }];
  const isIndented = (at: number): boolean => /^\s/.test(rows[block.rows[0] + at]?.text ?? "");
  const parts: Block[] = [];
  for (const [at, line] of lines.entries()) {
    const previous = lines[at - 1] ?? "";
    const isWrapped = readsOn(previous, line) || (isIndented(at) && !endsInColon(previous));
    const isBreak =
      isTitle(previous) ||
      isTitle(line) ||
      (!isWrapped && (byLine || endsInColon(line) || line.startsWith("**")));
    const last = parts.at(-1);
    const end = block.rows[0] + at + 1;
    if (last && !isBreak)
      Object.assign(last, { text: `${last.text} ${line}`, rows: [last.rows[0], end] });
    else parts.push({ ...block, text: line, rows: [end - 1, end] });
  }
  return parts;
}

class Reader {
  readonly entries: Entry[] = [];
  readonly #rows: Row[];

  constructor(rows: Row[]) {
    this.#rows = rows;
  }

  passage(...blocks: Block[]): Passage {
    const lines = blocks.flatMap(({ rows }) => this.#rows.slice(...rows).map(({ line }) => line));
    return {
      text: blocks
        .map((block) => (isCode(block) ? `\`${block.text.trim()}\`` : block.text))
        .join(" "),
      lines,
    };
  }

  /** A statement that ends in a colon is incomplete without its code. One short line is taken in. */
  completed(blocks: Block[], next: Block | undefined): Passage {
    const code =
      isCode(next) && endsInColon(blocks.at(-1)?.text ?? "") ? (next as Block).text.trim() : "";
    const isShort = code && !code.includes("\n") && code.length <= LONGEST_INLINED_CODE;
    return isShort ? this.passage(...blocks, next as Block) : this.passage(...blocks);
  }

  readList({ children }: Block, governors: Governor[]): void {
    /** An item that ends in a colon and has nothing below it leads into the items after it. */
    let lead: Governor[] = [];
    for (const [index, { children: blocks }] of children.entries()) {
      const count = blocks.findIndex(({ type }) => type !== "paragraph" && type !== "heading");
      const own = count < 0 ? blocks : blocks.slice(0, count);
      const rest = blocks.slice(own.length);
      const passage = this.completed(own, rest[0]);
      const box = passage.text.match(CHECKBOX);
      const text = passage.text.slice(box?.[0].length).trim();
      const parent: Governor = { ...passage, text, role: "parent" };
      const isLead =
        endsInColon(text) && !rest.length && index < children.length - 1 && !text.includes(":** ");
      const isLabel = endsInColon(text)
        ? isLead || rest.length > 0
        : rest.some(isList) && (isTitle(text) || !/\s|[^ -~]/.test(text));
      if (isLead) lead = [];
      const above = [...governors, ...lead];
      if (text)
        this.entries.push({
          ...passage,
          text,
          governors: above,
          isLabel,
          ticked: !!(box?.[1]?.trim() || box?.[2]),
        });
      if (isLead) lead = [parent];
      this.readBlocks(rest, text ? [...above, parent] : above);
    }
  }

  /** Reads a run of blocks that has no heading in it. */
  readBlocks(blocks: Block[], governors: Governor[]): void {
    let title: Governor[] = [];
    /** The paragraph just before, and the one ending in a colon that a run of paragraphs follows. */
    let lead: Governor[] = [];
    let opener: Governor[] = [];
    for (const [index, block] of blocks.entries()) {
      if (isList(block)) this.readList(block, [...governors, ...title, ...opener, ...lead]);
      if (block.type !== "paragraph") {
        opener = [];
        if (block.type === "hr") title = [];
        if (block.type === "hr" || (isList(block) && !isList(blocks[index + 1]))) lead = [];
        continue;
      }
      const next = blocks[index + 1];
      const passage = this.completed([block], next);
      const governor: Governor = { ...passage, role: "lead" };
      const isBareWords =
        isList(next) &&
        !endsSentence(passage.text) &&
        passage.text.split(" ").length <= 3 &&
        passage.text.length < 24;
      const isLabel = isTitle(passage.text) || endsInColon(passage.text) || isBareWords;
      if (isTitle(passage.text)) title = [];
      if (isLabel && lead.length) opener = [];
      this.entries.push({
        ...passage,
        governors: [...governors, ...title, ...opener],
        isLabel: isLabel && !!next,
        ticked: false,
      });
      lead = [];
      if (isTitle(passage.text)) title = [governor];
      else if (isLabel && next?.type === "paragraph") opener = [...opener, governor];
      else lead = [governor];
    }
  }
}

/** What a heading, a tag or an export's block has opened. A tag ends only at its closing tag. */
interface Scope {
  governor: Governor;
  level: number;
  tag?: string;
}

function scopesAfter(
  scopes: Scope[],
  block: Block,
  passage: Passage,
  closedTags: Set<string>,
): Scope[] {
  const governor: Governor = { ...passage, role: "heading" };
  if (block.type === "heading") {
    const innermostTag = scopes.findLastIndex(({ tag }) => tag);
    return [
      ...scopes.filter((scope, at) => at <= innermostTag || scope.level < block.level),
      { governor, level: block.level },
    ];
  }
  const [, slash, tag = "intent-loop", attributes = ""] = block.text.match(TAG_COMMENT) ?? [];
  if (slash || block.text.includes("intent-loop:end")) {
    const opening = scopes.findLastIndex((scope) => scope.tag === tag);
    return opening < 0 ? scopes : scopes.slice(0, opening);
  }
  const text = tag === "intent-loop" ? "" : tag + attributes;
  return text && !closedTags.has(tag)
    ? scopes
    : [...scopes, { governor: { ...governor, text }, level: 0, tag }];
}

const opensScope = ({ type, text }: Block): boolean =>
  type === "heading" ||
  (type === "html_block" &&
    (TAG_COMMENT.test(text) || /^<!-- intent-loop:(?:start|end) -->/.test(text)));

export function readOutline(rows: Row[]): { entries: Entry[]; headings: Passage[] } {
  const parsed = parseBlocks(joined(rows));
  const byLine = !allBlocks(parsed).some(isList);
  const blocks = parsed.flatMap((block) =>
    block.type === "paragraph" ? splitParagraph(block, rows, byLine) : block,
  );
  const closedTags = new Set(
    blocks.flatMap(({ text }) => text.match(/^<!--tag \/(\S+?)\s*-->/)?.[1] ?? []),
  );
  const reader = new Reader(rows);
  const headings: Passage[] = [];
  let scopes: Scope[] = [];
  let run: Block[] = [];
  const endRun = (): void =>
    reader.readBlocks(
      run,
      scopes.map(({ governor }) => governor).filter(({ text }) => text),
    );
  for (const block of blocks) {
    if (!opensScope(block)) {
      run.push(block);
      continue;
    }
    endRun();
    run = [];
    scopes = scopesAfter(scopes, block, reader.passage(block), closedTags);
    if (block.type === "heading") headings.push(reader.passage(block));
  }
  endRun();
  return { entries: reader.entries, headings };
}
