// Parses Markdown into a tree of blocks. Inline text stays as it was typed.
import MarkdownIt from "markdown-it";
import { badFile, badLine } from "./decode.ts";

/** A few bytes can make a block, and each takes time and memory. */
const MOST_BLOCKS = 30_000;
const MOST_LEVELS = 50;
/** The parser counts a list and its item as two. Past its own limit it skips text in silence. */
const MOST_NESTING = 2 * MOST_LEVELS + 1;

/** A line of Markdown, and the number of the line in the file that it came from. */
export interface Row {
  text: string;
  line: number;
  /** What counted it, such as "b)", if that is no Markdown and was rewritten as a bullet. */
  number?: string;
}

export interface Block {
  /** markdown-it's name for it: paragraph, heading, bullet_list, list_item, fence and so on. */
  type: string;
  text: string;
  /** A heading's level. */
  level: number;
  /** The number that a list item was typed with, or "". */
  number: string;
  /** Its rows, counted from 0: the first, and the one after the last. */
  rows: [from: number, to: number];
  children: Block[];
}

/** It stops at a limit, rather than after the whole file. */
function boundedParser(rows: Row[]): InstanceType<typeof MarkdownIt> {
  const parser = new MarkdownIt({ html: true, maxNesting: 2 * MOST_NESTING }).disable([
    "inline",
    "reference",
  ]);
  let blocks = 0;
  parser.block.State = class extends parser.block.State {
    override push(type: string, tag: string, nesting: -1 | 0 | 1) {
      if (nesting > 0 && this.level >= MOST_NESTING) {
        const { line } = rows[this.line] as Row;
        throw badLine(line, `is nested more than ${MOST_LEVELS} levels deep. Nest less deeply.`);
      }
      if (nesting >= 0 && type !== "inline") blocks++;
      if (blocks <= MOST_BLOCKS) return super.push(type, tag, nesting);
      throw badFile(
        `The file is too large: it may hold at most ${MOST_BLOCKS} paragraphs, bullets and table cells. Split the file.`,
      );
    }
  };
  return parser;
}

export function parseBlocks(rows: Row[]): Block[] {
  const tokens = boundedParser(rows).parse(rows.map(({ text }) => text).join("\n"), {});
  const root: Block = { type: "root", text: "", level: 0, number: "", rows: [0, 0], children: [] };
  const open = [root];
  for (const { type, tag, info, map, content, nesting } of tokens) {
    const parent = open.at(-1) as Block;
    if (nesting < 0) open.pop();
    else if (type === "inline") parent.text = content;
    else {
      const block = {
        type: type.replace(/_open$/, ""),
        text: content,
        level: Number(tag.slice(1)),
        number: type === "list_item_open" ? info : "",
        rows: map ?? parent.rows,
        children: [],
      };
      parent.children.push(block);
      if (nesting > 0) open.push(block);
    }
  }
  return root.children;
}

export const isList = (block: Block | undefined): boolean => !!block?.type.endsWith("_list");
export const isListOrTable = (block: Block | undefined): boolean =>
  isList(block) || block?.type === "table";
export const isCode = (block: Block | undefined): boolean =>
  block?.type === "fence" || block?.type === "code_block";
export const allBlocks = (blocks: Block[]): Block[] =>
  blocks.flatMap((block) => [block, ...allBlocks(block.children)]);
