// The one marked block of a file that `export --into` rewrites. It works on bytes, so that nothing
// outside the block can change, whatever the file's encoding and line ends.

import { Buffer } from "node:buffer";
import { basename, dirname, join, readFileSync } from "../../base/builtins.ts";
import { stat } from "../../base/files.ts";
import { Refusal } from "../../base/refusal.ts";
import { badFile, encodingOf } from "../import/decode.ts";

const MARKERS = { start: "<!-- intent-loop:start -->", end: "<!-- intent-loop:end -->" };
const READ_BY_CODEX = 32 * 1024;
const FENCE_OR_MARKER =
  /(?<=^|\xef\xbb\xbf|\ufeff) {0,3}(?:(`{3,}|~{3,}).*|<!-- intent-loop:(?:start|end) -->[ \t]*)$/gm;

const lineOf = (text: string, at: number): number => text.slice(0, at).split(/\r*\n|\r/).length;

/** One character for each byte, or for each two in UTF-16, so positions carry over. */
function viewOf(bytes: Buffer): { text: string; unit: number; encode: (text: string) => Buffer } {
  const encoding = encodingOf(bytes);
  if (!encoding.startsWith("utf-16"))
    return { text: bytes.toString("latin1"), unit: 1, encode: (text) => Buffer.from(text) };
  const ordered = (some: Buffer): Buffer =>
    encoding === "utf-16be" ? Buffer.from(some.subarray(0, some.length & ~1)).swap16() : some;
  return {
    text: ordered(bytes).toString("utf16le"),
    unit: 2,
    encode: (text) => ordered(Buffer.from(text, "utf16le")),
  };
}

/** A marker counts only on a line of its own, and not in a code fence that shows an example. */
function findMarkers(text: string): RegExpExecArray[] {
  const lines = [...text.matchAll(FENCE_OR_MARKER)];
  const markers = [];
  let fence: string | undefined;
  for (const line of lines) {
    if (!line[1] && !fence) markers.push(line);
    else if (!fence) fence = line[1];
    else if (line[1]?.startsWith(fence) && line[0].trim() === line[1]) fence = undefined;
  }
  // After a fence that is never closed there is no telling, so every marker counts.
  return fence ? lines.filter((line) => !line[1]) : markers;
}

function findBlock(file: string, text: string): { from: number; to: number } | undefined {
  const [start, end, extra] = findMarkers(text);
  if (!start) return undefined;
  if (!end || extra || !start[0].includes(MARKERS.start) || !end[0].includes(MARKERS.end)) {
    throw new Refusal(
      "bad_file",
      `Line ${lineOf(text, (extra ?? start).index)} of ${file} has a marker out of place, so the file was left as it is.`,
      `Keep one ${MARKERS.start} and, after it, one ${MARKERS.end}.`,
    );
  }
  return { from: start.index + start[0].length, to: end.index };
}

/** The numbers of the lines that a text's block starts and ends on. */
export function linesOfMarkers(text: string): [first: number, last: number] | undefined {
  const block = findBlock("the file", text);
  return block && [lineOf(text, block.from), lineOf(text, block.to)];
}

export interface Block {
  /** What is between the markers. UTF-16 is given as UTF-8. */
  bytes: Buffer;
  /** The lines that the markers are on. */
  first: number;
  last: number;
}

export function blockOf(file: string): Block | undefined {
  if (!stat(file)?.isFile()) return undefined;
  const bytes = readFileSync(file);
  const { text, unit } = viewOf(bytes);
  const block = findBlock(file, text);
  if (!block) return undefined;
  const { from, to } = block;
  const inside = unit === 1 ? bytes.subarray(from, to) : Buffer.from(text.slice(from, to));
  return { bytes: inside, first: lineOf(text, from), last: lineOf(text, to) };
}

/** The file's bytes, with `markdown` in its block. */
export function withBlock(file: string, markdown: string): Uint8Array {
  const bytes = stat(file) ? readFileSync(file) : Buffer.alloc(0);
  const { text, unit, encode } = viewOf(bytes);
  // A file with two encodings in it could not be read back.
  if (text.includes("\0") || (/\P{ASCII}/u.test(markdown) && encodingOf(bytes) === "windows-1252"))
    throw badFile(`${file} is not UTF-8, so the block cannot go into it. Save it as UTF-8.`);
  const lineEnd = text.match(/\r\n|\n|\r/)?.[0] ?? "\n";
  const inside = (markdown ? `\n\n${markdown}\n` : "\n").replaceAll("\n", lineEnd);
  const block = findBlock(file, text);
  if (!block) {
    const gap = !text ? "" : /[\r\n]$/.test(text) ? lineEnd : lineEnd + lineEnd;
    return Buffer.concat([bytes, encode(gap + MARKERS.start + inside + MARKERS.end + lineEnd)]);
  }
  return Buffer.concat([
    bytes.subarray(0, block.from * unit),
    encode(inside),
    bytes.subarray(block.to * unit),
  ]);
}

/** Why Codex would not read the block of a file that it otherwise would. */
export function whyUnread(file: string): string | undefined {
  if (!/^AGENTS(?:\.override)?\.md$/.test(basename(file)) || !stat(file)?.isFile())
    return undefined;
  const override = join(dirname(file), "AGENTS.override.md");
  if (basename(file) === "AGENTS.md" && stat(override))
    return `it reads ${override} instead. Export into that file`;
  const { text, unit } = viewOf(readFileSync(file));
  if (unit === 2) return "the file is UTF-16. Save it as UTF-8";
  if ((findBlock(file, text)?.to ?? 0) <= READ_BY_CODEX) return undefined;
  return "the block ends past its first 32 KiB. Move the block up, or shorten the file";
}
