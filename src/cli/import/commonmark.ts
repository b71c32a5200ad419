// Parses Markdown into a tree of blocks. Inline text stays as it was typed.
import MarkdownIt from "markdown-it";

export interface Block {
  /** markdown-it's name for it: paragraph, heading, bullet_list, list_item, fence and so on. */
  type: string;
  text: string;
  /** A heading's level. */
  level: number;
  /** Its rows, counted from 0: the first, and the one after the last. */
  rows: [from: number, to: number];
  children: Block[];
}

export function parseBlocks(source: string): Block[] {
  const parser = new MarkdownIt({ html: true }).disable(["inline", "reference"]);
  const root: Block = { type: "root", text: "", level: 0, rows: [0, 0], children: [] };
  const open = [root];
  for (const { type, tag, map, content, nesting } of parser.parse(source, {})) {
    const parent = open.at(-1) as Block;
    if (nesting < 0) open.pop();
    else if (type === "inline") parent.text = content;
    else {
      const block = {
        type: type.replace(/_open$/, ""),
        text: content,
        level: Number(tag.slice(1)),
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
export const isCode = (block: Block | undefined): boolean =>
  block?.type === "fence" || block?.type === "code_block";
export const allBlocks = (blocks: Block[]): Block[] =>
  blocks.flatMap((block) => [block, ...allBlocks(block.children)]);
