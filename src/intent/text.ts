import { mask } from "./mask.ts";

/** Text copied from a terminal may carry its colours. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: the escape character is what it looks for
export const withoutColours = (text: string): string => text.replace(/\x1b\[[\d;]{0,40}m/g, "");

/** One well-formed line: every run of whitespace and control characters becomes a space. */
function fold(text: string): string {
  return withoutColours(text)
    .toWellFormed()
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
}

/** What every text field goes through before it is stored. */
export function clean(text: string): string {
  return mask(fold(text));
}

/** Text that is safe to show a person: control, direction and tag characters are spelled out. Line breaks stay. */
export function visible(text: string): string {
  return text.replace(
    /(?!\n)[\p{Cc}\u202a-\u202e\u2066-\u2069\u{e0000}-\u{e007f}]/gu,
    (char) => `\\u{${char.codePointAt(0)?.toString(16)}}`,
  );
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** A time in UTC, such as 2026-01-31 09:30. */
export function minute(at: number): string {
  return new Date(at).toISOString().slice(0, 16).replace("T", " ");
}
