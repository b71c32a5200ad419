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

/** One or two of these in a row shape an emoji or a script. A longer run can only hide a message. */
const JOINER = "[\\u200c\\u200d\\ufe0e\\ufe0f]";

/** Characters that take no room, and so can hide or reorder what a person reads. */
export const UNSEEN = new RegExp(`(?!\\n|(?<!${JOINER}{2})${JOINER})[\\p{Cc}\\p{DI}]`, "gu");

/** Spells out unseen characters, so that the user and the model read the same. Line breaks stay. */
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

/** A local date, such as 2026-01-31. */
export const day = (at: number): string => minute(at).slice(0, 10);
