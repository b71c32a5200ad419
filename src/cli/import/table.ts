// A table's rows as statements: each cell with the heading of its column.

import { LIMITS } from "../../core/items/schema.ts";
import { shorten } from "../../core/items/text.ts";
import type { Block, Row } from "./commonmark.ts";

const cellCount = (line: string): number =>
  line
    .trim()
    .replace(/^\||\|$/g, "")
    .split(/(?<!\\)\|/).length;

/** A heading's emphasis and colon are only its look. Cut short, one that is too long still is. */
const headingOf = ({ text }: Block): string =>
  shorten(text.replace(/^\*\*([^*]+)\*\*/, "$1").replace(/[:：]$/, ""), LIMITS.text);

/** A row with more cells than the table has columns is left out, as Markdown drops its end. */
export function readTable(table: Block, rows: Row[]): { head: Block; body: Block[] } {
  const [head = table, ...body] = table.children.flatMap(({ children }) => children);
  const headings = head.children.map(headingOf);
  const isWhole = (row: Block): boolean =>
    cellCount(rows[row.rows[0]]?.text ?? "") <= headings.length;
  const textOf = ({ children }: Block): string =>
    children
      .map(({ text }, at) => (text && headings[at] ? `${headings[at]}: ${text}` : text))
      .filter(Boolean)
      .join("; ");
  return { head, body: body.filter(isWhole).map((row) => ({ ...row, text: textOf(row) })) };
}
