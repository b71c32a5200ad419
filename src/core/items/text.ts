/** Text copied from a terminal may carry its colours. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: the escape character is what it looks for
export const withoutColours = (text: string): string => text.replace(/\x1b\[[\d;]{0,40}m/g, "");

/** One well-formed line: every run of white space and control characters becomes a space. */
export function fold(text: string): string {
  return withoutColours(text)
    .toWellFormed()
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
}

/** Control, direction and tag characters, which can hide or reorder what a person reads. */
export const UNSEEN = /(?!\n)[\p{Cc}\u202a-\u202e\u2066-\u2069\u{e0000}-\u{e007f}]/gu;

/** Text that is safe to show a person: unseen characters are spelled out. Line breaks stay. */
export function visible(text: string): string {
  return text.replace(UNSEEN, (char) => `\\u{${char.codePointAt(0)?.toString(16)}}`);
}

/** The first characters of a text, with an ellipsis if there were more. */
export function shorten(text: string, most: number): string {
  const characters = [...text.slice(0, 2 * most + 1)];
  return characters.length > most ? `${characters.slice(0, most - 1).join("")}…` : text;
}

/** A local time, such as 2026-01-31 09:30. */
export function minute(at: number): string {
  const local = new Date(at - new Date(at).getTimezoneOffset() * 60_000);
  return local.toISOString().slice(0, 16).replace("T", " ");
}
