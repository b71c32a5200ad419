import type { Buffer } from "node:buffer";
import { detect } from "jschardet";
import { Refusal } from "../../base/refusal.ts";
import { bestEffort } from "../../base/retry.ts";
import { withoutColours } from "../../core/items/text.ts";

export const badFile = (problem: string): Refusal =>
  new Refusal("bad_file", `${problem} Nothing was changed.`);
export const badLine = (line: number, problem: string): Refusal =>
  badFile(`Line ${line} ${problem}`);

/** The number of the line that a position is on. */
export const lineAt = (text: string, at: number): number => text.slice(0, at).split("\n").length;

/** With more to choose from, a short German or Portuguese list is taken for Greek or Russian. */
const ENCODINGS = ["UTF-8", "UTF-16LE", "UTF-16BE", "windows-1252"];

/** TextDecoder's name for a file's encoding. For plain ASCII the library gives none. */
export function encodingOf(bytes: Buffer): string {
  // The library takes a terminal's colours for a sign that the file is not UTF-8.
  const content = withoutColours(bytes.toString("latin1"));
  return detect(content, { detectEncodings: ENCODINGS }).encoding?.toLowerCase() ?? "utf-8";
}

export interface Decoded {
  text: string;
  /** The encoding, if it is one that bytes cannot prove. */
  guessed?: string;
}

/** Text with LF line ends. */
export function decodeText(bytes: Buffer, encoding: string = encodingOf(bytes)): Decoded {
  // Unless it streams, Node 20 decodes Windows-1252 as Latin-1, which has no € or curly quotes.
  const decoder = new TextDecoder(encoding, { fatal: true });
  const decoded = bestEffort(() => decoder.decode(bytes, { stream: true }) + decoder.decode());
  if (decoded === undefined)
    throw badFile(`Part of the file is not ${encoding.toUpperCase()}. Save the file as UTF-8.`);
  const text = decoded
    .replace(/\r+\n?/g, (ends) => (ends.endsWith("\n") ? "\n" : "\n".repeat(ends.length)))
    .replace(/^\ufeff+/gm, "");
  if (text.includes("\0"))
    throw badLine(
      lineAt(text, text.indexOf("\0")),
      "holds a zero byte, so this is not a text file, or is UTF-32, or UTF-16 without a byte-order mark. Save it as UTF-8.",
    );
  const guessed = encoding === "windows-1252" ? "Windows-1252" : undefined;
  return { text: withoutColours(text), guessed };
}
