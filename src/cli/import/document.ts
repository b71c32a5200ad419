// The statements of a whole file, or of its marked block. The block is read by itself, so that
// nothing around it can govern what is in it.
import { readFileSync } from "../../base/builtins.ts";
import { stat } from "../../base/files.ts";
import { bestEffort } from "../../base/retry.ts";
import { LIMITS } from "../../core/items/schema.ts";
import { comparable } from "../../core/items/statement.ts";
import { fold, shorten } from "../../core/items/text.ts";
import { mask } from "../../core/mask/mask.ts";
import { blockOf, linesOfMarkers } from "../export/block.ts";
import { badFile, badLine, decodeText } from "./decode.ts";
import { type Document, type Reading, readStatements } from "./statements.ts";
import { INCLUDE } from "./tidy.ts";

const MOST = { bytes: 1_000_000, lines: 30_000 };
/** Git writes a symbolic link as the path that it points to, where links cannot be made. */
const LINK = /^[\w./~-]{1,200}\.mdc?\s*$/;
/** It ends a list and its lead-in, as the block does. */
const RULER = "___";

export interface BlockDocument extends Document {
  /** The words of the statements around the block. */
  outside: Set<string>;
}

/** A file with no statement of its own may stand for other files. */
function refusePointer(lines: string[]): void {
  const files = lines.flatMap((line) => line.match(INCLUDE)?.[1] ?? []);
  const named = shorten(mask(fold(files.join(" and "))), LIMITS.text);
  if (files.length) throw badFile(`This file only points to ${named}. Import that instead.`);
}

export function readDocument(text: string, reading: Reading): Document {
  const lines = text.split("\n");
  if (lines.length > MOST.lines + 1)
    throw badLine(MOST.lines + 1, `is past the limit of ${MOST.lines} lines. Split the file.`);
  if (LINK.test(text)) refusePointer([`@${text.trim()}`]);
  const [first, last] = linesOfMarkers(text) ?? [0, 0];
  const blanked = (line: number): string => (line === first ? RULER : "");
  const around = lines.map((line, at) =>
    at + 1 < first || at + 1 > last ? line : blanked(at + 1),
  );
  const inside = lines
    .slice(0, last)
    .map((line, at) => (at < first || at + 1 === last ? "" : line));
  const parts = [
    readStatements(around, reading),
    readStatements(inside, { ...reading, isBlock: true }),
  ];
  const statements = parts.flatMap((part) => part.statements).sort((a, b) => a.line - b.line);
  const leftOut = parts.flatMap((part) => part.leftOut);
  // A block that has become empty still has something to sync.
  if (!statements.length && !last) refusePointer(lines);
  return { statements, leftOut: leftOut.sort((a, b) => (a.lines[0] ?? 0) - (b.lines[0] ?? 0)) };
}

/** The text of a whole shared file. */
export function textOf(file: string): string {
  if ((stat(file)?.size ?? 0) > MOST.bytes)
    throw badFile(`${file} is too large to compare: the limit is ${MOST.bytes} bytes.`);
  return decodeText(readFileSync(file)).text;
}

/** Undefined if there is no such file, or it has no block. */
export function readBlock(file: string, reading: Reading = {}): BlockDocument | undefined {
  const block = blockOf(file);
  if (!block) return undefined;
  const inside = "\n".repeat(block.first - 1) + decodeText(block.bytes).text;
  // The rest of the file may be unreadable, or in another encoding than the block was written in.
  const all = bestEffort(() => readDocument(textOf(file), reading).statements) ?? [];
  const around = all.filter(({ line }) => line < block.first || line > block.last);
  return {
    ...readStatements(inside.split("\n"), { ...reading, isBlock: true }),
    outside: new Set(around.map(({ item }) => comparable(item.text))),
  };
}

export function requireBlock(file: string, reading: Reading): BlockDocument {
  const document = readBlock(file, reading);
  if (document) return document;
  throw badFile(`${file} has no marked block. Leave out --block to read all of it.`);
}
