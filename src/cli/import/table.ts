// A table's rows as statements: each cell with the heading of its column.
import type { Block } from "./commonmark.ts";
import type { Row } from "./tidy.ts";

const cellCount = (line: string): number =>
  line
    .trim()
    .replace(/^\||\|$/g, "")
    .split(/(?<!\\)\|/).length;

/** A heading's emphasis and colon are only its look. */
const headingOf = ({ text }: Block): string =>
  text.replace(/^\*\*([^*]+)\*\*/, "$1").replace(/[:：]$/, "");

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
