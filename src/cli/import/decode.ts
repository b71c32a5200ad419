import { Buffer } from "node:buffer";
import { detect } from "jschardet";
import { Refusal } from "../../base/refusal.ts";
import { withoutColours } from "../../core/items/text.ts";

export const badFile = (problem: string): Refusal =>
  new Refusal("bad_file", `${problem} Nothing was changed.`);
export const badLine = (line: number, problem: string): Refusal =>
  badFile(`Line ${line} ${problem}`);

/** The number of the line that a position is on. */
export const lineAt = (text: string, at: number): number => text.slice(0, at).split("\n").length;

/** With more to choose from, a short German or Portuguese list is taken for Greek or Russian. */
const ENCODINGS = ["UTF-8", "UTF-16LE", "UTF-16BE", "windows-1252"];
/** Detection is slow, so it sees only the start of a long file. */
const SAMPLE_BYTES = 100_000;
const ESCAPE = 0x1b;

/** TextDecoder's name for a file's encoding. For plain ASCII the library gives none. */
export function encodingOf(bytes: Uint8Array): string {
  // To the library, the escape character of a terminal's colours rules out UTF-8.
  const sample = Buffer.from(bytes.subarray(0, SAMPLE_BYTES).filter((byte) => byte !== ESCAPE));
  return detect(sample, { detectEncodings: ENCODINGS }).encoding?.toLowerCase() ?? "utf-8";
}

export interface Decoded {
  text: string;
  /** The encoding, if it is one that bytes cannot prove. */
  guessed?: string;
}

function decode(bytes: Uint8Array, encoding: string): string {
  const decoder = new TextDecoder(encoding, { fatal: true });
  try {
    // Unless it streams, Node 20 decodes Windows-1252 as Latin-1, which has no € or curly quotes.
    return decoder.decode(bytes, { stream: true }) + decoder.decode();
  } catch {
    const text = new TextDecoder(encoding).decode(bytes);
    throw badLine(
      lineAt(text, text.indexOf("\ufffd")),
      `is not ${encoding.toUpperCase()}, as the start of the file is. Save the file as UTF-8.`,
    );
  }
}

/** Text with LF line ends. */
export function decodeText(bytes: Uint8Array): Decoded {
  const encoding = encodingOf(bytes);
  const text = decode(bytes, encoding)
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
