// Reads a document's statements, each with whatever governs it: the headings above it, the text
// that leads into it, and its parent items. That goes by structure alone, in any language.
import {
  allBlocks,
  type Block,
  isCode,
  isList,
  isListOrTable,
  parseBlocks,
  type Row,
} from "./commonmark.ts";
import { badLine } from "./decode.ts";
import { isTitle, splitParagraph } from "./paragraphs.ts";
import { readTable } from "./table.ts";
import { endsInColon, endsSentence, TAG_COMMENT } from "./tidy.ts";

/** Some text of the document, and the numbers of its lines. */
export interface Passage {
  text: string;
  lines: number[];
  /** What counts a list item, such as "2." or "b)". It is part of what the item says. */
  number?: string;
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
  /** A table's row, which opens with a column's heading and never with a label. */
  isRow?: boolean;
}

const CHECKBOX = /^(?:\[([ xX]?)\](?:\s+|$)|(?:☐|([☑☒]))\s*)/;
/** Code is taken into its statement if the two fit in this. */
const MOST_WITH_CODE = 280;
const CODE_LEFT_OUT = "[…]";

const MOST_GOVERNORS = 50;

function refuseTooDeep(depth: number, { lines }: Passage): void {
  if (depth <= MOST_GOVERNORS) return;
  throw badLine(
    lines[0] ?? 1,
    `is under more than ${MOST_GOVERNORS} headings, tags or lines that end in a colon. Nest less deeply.`,
  );
}

/** What a paragraph is to the blocks after it. Only a statement says something by itself. */
type Role = "title" | "opener" | "label" | "statement";

function roleOf(text: string, next: Block | undefined): Role {
  if (isTitle(text)) return "title";
  if (endsInColon(text)) return next?.type === "paragraph" ? "opener" : "label";
  const isBareWords = !endsSentence(text) && text.split(" ").length <= 3 && text.length < 24;
  return isBareWords && isListOrTable(next) ? "label" : "statement";
}

/** The paragraphs that govern a place in a run of blocks, outermost first. */
interface Preceding {
  /** A line that stands as a title, after any sentence that leads into a series of them. */
  titles: Governor[];
  /** The paragraphs ending in a colon that a run of paragraphs follows. */
  openers: Governor[];
  /** The paragraph just before, which leads into a list. */
  lead: Governor[];
}

function afterParagraph(before: Preceding, role: Role, paragraph: Governor): Preceding {
  const { titles } = before;
  const openers = role !== "statement" && before.lead.length ? [] : before.openers;
  if (role === "opener") return { titles, openers: [...openers, paragraph], lead: [] };
  if (role !== "title") return { titles, openers, lead: [paragraph] };
  const above = openers.length ? openers : titles.slice(0, -1);
  return { titles: [...above, paragraph], openers: [], lead: [] };
}

function afterOtherBlock(before: Preceding, blocks: Block[], at: number): Preceding {
  if (blocks[at]?.type === "hr") return { titles: [], openers: [], lead: [] };
  // A series of titled examples stays under the sentence that opened it.
  const isInSeries =
    isCode(blocks[at]) && [at - 1, at + 1].every((near) => isTitle(blocks[near]?.text ?? ""));
  const lead = isListOrTable(blocks[at]) && !isListOrTable(blocks[at + 1]) ? [] : before.lead;
  return { titles: before.titles, openers: isInSeries ? before.openers : [], lead };
}

class Reader {
  readonly entries: Entry[] = [];
  readonly #rows: Row[];

  constructor(rows: Row[]) {
    this.#rows = rows;
  }

  passage(...blocks: Block[]): Passage {
    const lines = blocks.flatMap(({ rows }) => this.#rows.slice(...rows).map(({ line }) => line));
    const textOf = (block: Block): string =>
      isCode(block) ? `\`${block.text.trim().replace(/\s*\n\s*/g, " ⏎ ")}\`` : block.text;
    return { text: blocks.map(textOf).join(" "), lines };
  }

  /**
   * A statement with the code that it leads into. If that is too long, one that ends in a colon
   * gets a mark in its place. A bullet leads into code only by a colon.
   */
  completed(blocks: Block[], next: Block | undefined, isBullet: boolean): Passage {
    const alone = this.passage(...blocks);
    const hasColon = endsInColon(alone.text);
    if (!next || !isCode(next) || !alone.text || (isBullet && !hasColon)) return alone;
    // An indented block may be anything that was pasted, so it too needs the colon.
    if (next.type === "code_block" && !hasColon) return alone;
    const whole = this.passage(...blocks, next);
    if (whole.text.length <= MOST_WITH_CODE) return whole;
    return hasColon || !isBullet ? { ...alone, text: `${alone.text} ${CODE_LEFT_OUT}` } : alone;
  }

  /** Items that are all typed with one number count upwards, as Markdown shows them. */
  numbersOf(items: Block[]): (string | undefined)[] {
    const isAllSame = items.every(({ number }) => number === items[0]?.number);
    return items.map(({ number, rows }, at) =>
      number ? `${Number(number) + (isAllSame ? at : 0)}.` : this.#rows[rows[0]]?.number,
    );
  }

  readRows(table: Block, governors: Governor[]): void {
    const { head, body } = readTable(table, this.#rows);
    // The headings are in each row's text, so they add nothing to its context.
    const above: Governor[] = [...governors, { ...this.passage(head), role: "lead" }];
    for (const row of body) {
      const entry = { governors: above, isLabel: false, ticked: false, isRow: true };
      this.entries.push({ ...this.passage(row), ...entry });
    }
  }

  /** `after` may be code that belongs to the last item, but was not indented under it. */
  readList({ children }: Block, after: Block | undefined, governors: Governor[]): void {
    /** An item that ends in a colon and has nothing below it leads into the items after it. */
    let lead: Governor[] = [];
    const numbers = this.numbersOf(children);
    for (const [index, { children: blocks }] of children.entries()) {
      const count = blocks.findIndex(({ type }) => type !== "paragraph" && type !== "heading");
      const own = count < 0 ? blocks : blocks.slice(0, count);
      const rest = blocks.slice(own.length);
      const isLast = index === children.length - 1;
      const next = rest[0] ?? (isLast ? after : undefined);
      const passage = { ...this.completed(own, next, true), number: numbers[index] };
      const box = passage.text.match(CHECKBOX);
      const text = passage.text.slice(box?.[0].length).trim();
      const parent: Governor = { ...passage, text, role: "parent" };
      const isLead = endsInColon(text) && !rest.length && !isLast && !text.includes(":** ");
      const isLabel = endsInColon(text)
        ? isLead || rest.length > 0
        : rest.some(isListOrTable) && (isTitle(text) || !/\s|[^ -~]/.test(text));
      if (isLead) lead = [];
      const above = [...governors, ...lead];
      const ticked = !!(box?.[1]?.trim() || box?.[2]);
      if (text) this.entries.push({ ...passage, text, governors: above, isLabel, ticked });
      if (isLead) lead = [parent];
      this.readBlocks(rest, text ? [...above, parent] : above);
    }
  }

  /** Reads a run of blocks that has no heading in it. */
  readBlocks(blocks: Block[], governors: Governor[]): void {
    let preceding: Preceding = { titles: [], openers: [], lead: [] };
    const governing = (): Governor[] => [
      ...governors,
      ...preceding.titles,
      ...preceding.openers,
      ...preceding.lead,
    ];
    for (const [at, block] of blocks.entries()) {
      if (isList(block)) this.readList(block, blocks[at + 1], governing());
      if (block.type === "table") this.readRows(block, governing());
      if (block.type !== "paragraph") {
        preceding = afterOtherBlock(preceding, blocks, at);
        continue;
      }
      const next = blocks[at + 1];
      const passage = this.completed([block], next, false);
      const role = roleOf(passage.text, next);
      const isLabel = role !== "statement" && !!next;
      preceding = afterParagraph(preceding, role, { ...passage, role: "lead" });
      // The paragraph itself now stands last.
      const above = governing().slice(0, -1);
      refuseTooDeep(above.length, passage);
      this.entries.push({ ...passage, governors: above, isLabel, ticked: false });
    }
  }
}

/** What a heading or a tag has opened. A tag ends only at its closing tag. */
interface Scope {
  governor: Governor;
  level: number;
  tag?: string;
}

function scopesAfter(
  scopes: Scope[],
  block: Block,
  passage: Passage,
  closed: Set<string>,
): Scope[] {
  const governor: Governor = { ...passage, role: "heading" };
  if (block.type === "heading") {
    const innermostTag = scopes.findLastIndex(({ tag }) => tag);
    const outer = scopes.filter((scope, at) => at <= innermostTag || scope.level < block.level);
    return [...outer, { governor, level: block.level }];
  }
  const [, slash, tag = "", attributes = ""] = block.text.match(TAG_COMMENT) ?? [];
  if (slash) {
    const opening = scopes.findLastIndex((scope) => scope.tag === tag);
    return opening < 0 ? scopes : scopes.slice(0, opening);
  }
  if (!closed.has(tag)) return scopes;
  return [...scopes, { governor: { ...governor, text: tag + attributes }, level: 0, tag }];
}

const opensScope = ({ type, text }: Block): boolean =>
  type === "heading" || (type === "html_block" && TAG_COMMENT.test(text));

export function readOutline(rows: Row[]): { entries: Entry[]; headings: Passage[] } {
  const parsed = parseBlocks(rows);
  const byLine = !allBlocks(parsed).some(isList);
  const blocks = parsed.flatMap((block) =>
    block.type === "paragraph" ? splitParagraph(block, rows, byLine) : block,
  );
  const closedTags = new Set(
    blocks.flatMap(({ text }) => {
      const [, slash, tag] = text.match(TAG_COMMENT) ?? [];
      return slash && tag ? tag : [];
    }),
  );
  const reader = new Reader(rows);
  const headings: Passage[] = [];
  let scopes: Scope[] = [];
  let run: Block[] = [];
  const governors = (): Governor[] =>
    scopes.flatMap(({ governor }) => (governor.text ? governor : []));
  for (const block of blocks) {
    if (!opensScope(block)) {
      run.push(block);
      continue;
    }
    reader.readBlocks(run, governors());
    // A last line that ends in a colon leads into the subsections that follow it.
    const last = run.at(-1);
    const level = (scopes.at(-1)?.level ?? 0) + 0.5;
    if (last?.type === "paragraph" && endsInColon(last.text) && block.level > level) {
      scopes = [...scopes, { governor: { ...reader.passage(last), role: "lead" }, level }];
    }
    run = [];
    scopes = scopesAfter(scopes, block, reader.passage(block), closedTags);
    refuseTooDeep(scopes.length, reader.passage(block));
    if (block.type === "heading") headings.push(reader.passage(block));
  }
  reader.readBlocks(run, governors());
  return { entries: reader.entries, headings };
}
