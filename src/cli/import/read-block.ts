// The statements in a file's marked block, read as an import of the whole file would read them.
import { readFileSync } from "../../base/builtins.ts";
import { stat } from "../../base/files.ts";
import { bestEffort } from "../../base/retry.ts";
import type { Kind } from "../../core/items/schema.ts";
import { comparable } from "../../core/items/statement.ts";
import { blockOf } from "../export/block.ts";
import { badFile, decodeText } from "./decode.ts";
import { type Document, readDocument } from "./statements.ts";

const MOST_BYTES = 1_000_000;

export interface BlockDocument extends Document {
  /** The words of the statements around the block. */
  outside: Set<string>;
}

/** The text of a whole shared file. */
export function textOf(file: string): string {
  if ((stat(file)?.size ?? 0) > MOST_BYTES)
    throw badFile(`${file} is too large to compare: the limit is ${MOST_BYTES} bytes.`);
  return decodeText(readFileSync(file)).text;
}

/** Undefined if there is no such file, or it has no block. */
export function readBlock(
  file: string,
  kind: Kind = "constraint",
  exact: boolean = false,
): BlockDocument | undefined {
  const block = blockOf(file);
  if (!block) return undefined;
  const inside = decodeText(block.bytes).text;
  // The rest of the file may be unreadable, or in another encoding than the block was written in.
  const whole = bestEffort(() => {
    const text = textOf(file);
    return text.includes(inside) ? readDocument(text, kind, exact) : undefined;
  });
  const { statements, leftOut } =
    whole ?? readDocument("\n".repeat(block.first - 1) + inside, kind, exact);
  const isInside = (line: number): boolean => line > block.first && line < block.last;
  const around = statements.filter(({ line }) => !isInside(line));
  return {
    statements: statements.filter(({ line }) => isInside(line)),
    leftOut: leftOut.filter(({ lines }) => lines.some(isInside)),
    outside: new Set(around.map(({ item }) => comparable(item.text))),
  };
}

export function requireBlock(file: string, kind: Kind, exact: boolean): BlockDocument {
  const document = readBlock(file, kind, exact);
  if (document) return document;
  throw badFile(`${file} has no marked block. Leave out --block to read all of it.`);
}
