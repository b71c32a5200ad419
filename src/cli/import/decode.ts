import { Buffer } from "node:buffer";
import { Refusal } from "../../base/refusal.ts";
import { bestEffort } from "../../base/retry.ts";
import { withoutColours } from "../../core/items/text.ts";

export const badFile = (problem: string): Refusal =>
  new Refusal("bad_file", `${problem} Nothing was changed.`);
export const badLine = (line: number, problem: string): Refusal =>
  badFile(`Line ${line} ${problem}`);

/** The number of the line that a position is on. */
export const lineAt = (text: string, at: number): number => text.slice(0, at).split("\n").length;

/** By its byte-order mark, or else by where the zero bytes of spaces and line breaks fall. */
export function encodingOf(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  const sample = bytes.subarray(0, 4096);
  const zeros = (parity: number): number =>
    sample.filter((byte, at) => byte === 0 && at % 2 === parity).length;
  if (bytes.length % 2 || Math.max(zeros(0), zeros(1)) <= sample.length / 32) return "utf-8";
  return zeros(1) > zeros(0) ? "utf-16le" : "utf-16be";
}

/** Windows-1252 from 0x80 to 0x9f. Some Node releases decode these as Latin-1 does. */
const WINDOWS_PUNCTUATION = "€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ";

/** Western text has an accent here and there. Other scripts fill whole words with such bytes. */
const NOT_WESTERN = /[\x80-\xff]{4}|(?:[\x81-\x9f][\x40-\x7e\x80-\xfc]){3}/;

export interface Decoded {
  text: string;
  /** The first line that was not UTF-8, and was read as Windows-1252. */
  guessedAt?: number;
}

function fromUtf16(bytes: Uint8Array, isBigEndian: boolean): string {
  const ordered = isBigEndian ? Uint8Array.from(bytes, (_, at) => bytes[at ^ 1] ?? 0xd8) : bytes;
  const text = new TextDecoder("utf-16le").decode(ordered);
  if (bestEffort(() => new TextDecoder("utf-16le", { fatal: true }).decode(ordered)) !== undefined)
    return text;
  const line = lineAt(text, text.indexOf("\ufffd"));
  throw badLine(line, "is not UTF-8 or UTF-16 text. Save the file as UTF-8.");
}

/** Line by line, since a UTF-8 file may have had a line pasted in from an older program. */
function fromMixed(bytes: Uint8Array): Decoded {
  const utf8 = new TextDecoder("utf-8", { fatal: true });
  const whole = bestEffort(() => utf8.decode(bytes));
  if (whole !== undefined) return { text: whole };
  let guessedAt: number | undefined;
  const lines = Buffer.from(bytes).toString("latin1").split("\n");
  const decoded = lines.map((latin, at) => {
    const line = bestEffort(() => utf8.decode(Buffer.from(latin, "latin1")));
    if (line !== undefined) return line;
    if (NOT_WESTERN.test(latin))
      throw badLine(at + 1, "is not UTF-8, UTF-16 or Windows-1252 text. Save the file as UTF-8.");
    guessedAt ??= at + 1;
    return latin.replace(/[\x80-\x9f]/g, (char) =>
      WINDOWS_PUNCTUATION.charAt(char.charCodeAt(0) - 0x80),
    );
  });
  return { text: decoded.join("\n"), guessedAt };
}

/** Text with LF line ends. */
export function decodeText(bytes: Uint8Array): Decoded {
  const encoding = encodingOf(bytes);
  const decoded =
    encoding === "utf-8" ? fromMixed(bytes) : { text: fromUtf16(bytes, encoding === "utf-16be") };
  const text = decoded.text
    .replace(/\r+\n?/g, (ends) => (ends.endsWith("\n") ? "\n" : "\n".repeat(ends.length)))
    .replace(/^\ufeff+/gm, "");
  if (text.includes("\0"))
    throw badLine(
      lineAt(text, text.indexOf("\0")),
      "holds a zero byte, so this is not a text file. Save the list as UTF-8 text.",
    );
  return { ...decoded, text: withoutColours(text) };
}
