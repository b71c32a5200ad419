// Sorts the lines of a Markdown or plain-text file into what a list reader needs.
import { badLine } from "./decode.ts";

export interface Line {
  number: number;
  /** `aside` is code, a table, a quotation or a comment; `gap` is a blank line or a ruler. */
  type: "bullet" | "text" | "heading" | "gap" | "aside";
  text: string;
  /** Columns of indent, or a heading's level. */
  depth: number;
  ticked?: boolean;
}

const MARKER = /^(?:[-*+–—](?:\s+|$)|[•◦▪‣·●○]\s*|\(?\d{1,4}[.)](?:\s+|$)|(?=\[[ xX]?\]\s|[☐☑☒]))/;
const CHECKBOX = /^(?:\[([ xX]?)\](?:\s+|$)|(?:☐|([☑☒]))\s*)/;
const FENCE = /^(`{3,}(?=[^`]*$)|~{3,})/;

function classify(raw: string, number: number): Line {
  const text = raw.trim();
  const depth = raw.slice(0, raw.length - raw.trimStart().length).replaceAll("\t", "    ").length;
  const heading = depth < 4 ? text.match(/^(#{1,6})(?:\s+(.*)|$)/) : null;
  const marker = text.match(MARKER);
  if (!text || /^([-*_=])\1{2,}$/.test(text.replaceAll(" ", ""))) return { number, type: "gap", text, depth };
  if (heading) return { number, type: "heading", text: heading[2] ?? "", depth: heading[1]?.length ?? 1 };
  if (!marker) return { number, type: /^(?:\||>\s|>$)/.test(text) ? "aside" : "text", text, depth };
  const rest = text.slice(marker[0].length);
  const box = rest.match(CHECKBOX);
  return { number, type: "bullet", text: rest.slice(box?.[0].length), depth, ticked: !!(box?.[1]?.trim() || box?.[2]) };
}

/** Where the code block, comment or front matter that opens at `start` ends; -1 if it never does, undefined if none opens. */
function blockEnd(rows: string[], start: number): number | undefined {
  const text = (rows[start] as string).trim();
  const find = (from: number, closes: (row: string) => boolean): number => {
    for (let at = from; at < rows.length; at++) if (closes((rows[at] as string).trim())) return at;
    return -1;
  };
  const fence = text.match(FENCE)?.[0];
  if (fence) return find(start + 1, (row) => row.startsWith(fence) && /^(?:`+|~+)$/.test(row));
  if (text.startsWith("<!--")) return find(start, (row) => row.includes("-->"));
  return start === 0 && text === "---" && /^[\w-]+:/.test(rows[1] ?? "") ? find(1, (row) => row === "---") : undefined;
}

/** A list that was copied from a chat often comes inside one fence, with nothing but headings around it. */
function unwrap(rows: string[]): string[] {
  const isBare = (row: string): boolean => !row.trim() || row.startsWith("#");
  const start = rows.findIndex((row) => !isBare(row));
  const end = /^(?:`{3,}|~{3,})\s*(?:markdown|md|text|txt)?$/i.test(rows[start]?.trim() ?? "") ? (blockEnd(rows, start) as number) : -1;
  const holdsList = end > 0 && rows.slice(start + 1, end).some((row) => MARKER.test(row.trim()));
  return holdsList && rows.slice(end + 1).every(isBare) ? rows.map((row, at) => (at === start || at === end ? "" : row)) : rows;
}

export function readLines(source: string): Line[] {
  const rows = unwrap(source.split("\n"));
  const lines: Line[] = [];
  for (let at = 0; at < rows.length; at++) {
    const end = blockEnd(rows, at);
    if (end === -1) throw badLine(at + 1, "opens a code fence, comment or front matter that is never closed. Close it.");
    const line = classify(rows[at] as string, at + 1);
    const previous = lines.at(-1);
    const isUnderline = /^(?:={3,}|-{3,})$/.test(line.text) && previous?.type === "text" && (lines.at(-2)?.type ?? "gap") === "gap";
    if (isUnderline) Object.assign(previous, { type: "heading", depth: line.text.startsWith("=") ? 1 : 2 });
    if (end === undefined) lines.push(line);
    else for (const first = at--; at < end; at++) lines.push({ number: at + 2, type: "aside", text: rows[first] as string, depth: 0 });
  }
  return lines;
}
