// Reads a document's statements, each with whatever governs it: the headings above it, the text
// that leads into it, and its parent items. That goes by structure alone, in any language.
import { allBlocks, type Block, isCode, isList, parseBlocks } from "./commonmark.ts";
import { isTitle, splitParagraph } from "./paragraphs.ts";
import { endsInColon, endsSentence, joined, type Row, TAG_COMMENT } from "./tidy.ts";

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
/** Code is taken into its statement if the two fit in this. */
const MOST_WITH_CODE = 280;
const CODE_LEFT_OUT = "[…]";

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
        .map((block) =>
          isCode(block) ? `\`${block.text.trim().replace(/\s*\n\s*/g, " ⏎ ")}\`` : block.text,
        )
        .join(" "),
      lines,
    };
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

  readList({ children }: Block, governors: Governor[]): void {
    /** An item that ends in a colon and has nothing below it leads into the items after it. */
    let lead: Governor[] = [];
    for (const [index, { children: blocks }] of children.entries()) {
      const count = blocks.findIndex(({ type }) => type !== "paragraph" && type !== "heading");
      const own = count < 0 ? blocks : blocks.slice(0, count);
      const rest = blocks.slice(own.length);
      const passage = this.completed(own, rest[0], true);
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
    /** A line that stands as a title, after any sentence that leads into a series of them. */
    let title: Governor[] = [];
    /**
     * The paragraph just before, and the one ending in a colon that a run of paragraphs follows.
     */
    let lead: Governor[] = [];
    let opener: Governor[] = [];
    for (const [index, block] of blocks.entries()) {
      if (isList(block)) this.readList(block, [...governors, ...title, ...opener, ...lead]);
      if (block.type !== "paragraph") {
        // A series of titled examples stays under the sentence that opened it.
        const isInSeries =
          isCode(block) && [index - 1, index + 1].every((at) => isTitle(blocks[at]?.text ?? ""));
        if (!isInSeries) opener = [];
        if (block.type === "hr") title = [];
        if (block.type === "hr" || (isList(block) && !isList(blocks[index + 1]))) lead = [];
        continue;
      }
      const next = blocks[index + 1];
      const passage = this.completed([block], next, false);
      const governor: Governor = { ...passage, role: "lead" };
      const isBareWords =
        isList(next) &&
        !endsSentence(passage.text) &&
        passage.text.split(" ").length <= 3 &&
        passage.text.length < 24;
      const isLabel = isTitle(passage.text) || endsInColon(passage.text) || isBareWords;
      if (isLabel && lead.length) opener = [];
      if (isTitle(passage.text)) {
        title = opener.length ? opener : title.slice(0, -1);
        opener = [];
      }
      this.entries.push({
        ...passage,
        governors: [...governors, ...title, ...opener],
        isLabel: isLabel && !!next,
        ticked: false,
      });
      lead = [];
      if (isTitle(passage.text)) title = [...title, governor];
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
    // A last line that ends in a colon leads into the subsections that follow it.
    const last = run.at(-1);
    const level = (scopes.at(-1)?.level ?? 0) + 0.5;
    if (last?.type === "paragraph" && endsInColon(last.text) && block.level > level) {
      scopes = [...scopes, { governor: { ...reader.passage(last), role: "lead" }, level }];
    }
    run = [];
    scopes = scopesAfter(scopes, block, reader.passage(block), closedTags);
    if (block.type === "heading") headings.push(reader.passage(block));
  }
  endRun();
  return { entries: reader.entries, headings };
}
