import { Refusal } from "../../intent/refusal.ts";
import { withoutColours } from "../../intent/text.ts";

export const badLine = (line: number, problem: string): Refusal => new Refusal("bad_file", `Line ${line} ${problem} Nothing was changed.`);

/** By its byte-order mark, or else by where the zero bytes of spaces and line breaks fall. */
function encodingOf(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  const sample = bytes.subarray(0, 4096);
  const zeros = (parity: number): number => sample.filter((byte, at) => byte === 0 && at % 2 === parity).length;
  if (bytes.length % 2 || Math.max(zeros(0), zeros(1)) < sample.length / 32) return "utf-8";
  return zeros(1) > zeros(0) ? "utf-16le" : "utf-16be";
}

/** Text with LF line ends. Other encodings cannot be told apart, so they are refused, not guessed. */
export function decodeText(bytes: Uint8Array): string {
  const encoding = encodingOf(bytes);
  const isBigEndian = encoding === "utf-16be";
  const ordered = isBigEndian ? Uint8Array.from(bytes, (_, at) => bytes[at ^ 1] ?? 0xd8) : bytes;
  const decode = (fatal: boolean): string =>
    new TextDecoder(isBigEndian ? "utf-16le" : encoding, { fatal })
      .decode(ordered)
      .replace(/\r+\n?/g, (ends) => (ends.endsWith("\n") ? "\n" : "\n".repeat(ends.length)))
      .replace(/^\ufeff+/gm, "");
  const lineOf = (text: string, char: string): number => text.slice(0, text.indexOf(char)).split("\n").length;
  let text: string;
  try {
    text = decode(true);
  } catch {
    throw badLine(lineOf(decode(false), "\ufffd"), "is not UTF-8 or UTF-16 text. Save the file as UTF-8.");
  }
  if (text.includes("\0")) throw badLine(lineOf(text, "\0"), "holds a zero byte, so this is not a text file. Save the list as UTF-8 text.");
  return withoutColours(text);
}
