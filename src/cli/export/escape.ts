// Keeps text as text in Markdown, and reads it back.
import { UNSEEN } from "../../core/items/text.ts";

/** What Markdown could take for markup in the middle of a line. Inside a word, `_` is safe. */
const MARKUP = /[\\`*[\]<~]|(?<![\p{L}\d])_|_(?![\p{L}\d])|&(?=#?\w+;)|(?<=^|[ #])#(?=#*$)/gu;

export function escapeMarkdown(text: string): string {
  // Two dollar signs would open a formula on GitHub.
  const hasFormula = text.indexOf("$") !== text.lastIndexOf("$");
  const escaped = text
    .replace(MARKUP, "\\$&")
    .replace(UNSEEN, (char) => `&#x${char.codePointAt(0)?.toString(16)};`);
  return hasFormula ? escaped.replaceAll("$", "\\$") : escaped;
}

/** What GitHub takes for an issue or a person: #12, acme/api#12, GH-12, an address, or @name. */
const REFERENCES = /((?:[\w./:-]*(?:#\d+|@[\w/-]+|\bGH-\d+|\/(?:issues|pull)\/\d+))+)/i;

/** In a code span, a reference closes no issue and notifies nobody. */
export const escapeForGitHub = (text: string): string =>
  text
    .split(REFERENCES)
    .map((part, at) => (at % 2 ? `\`${part}\`` : escapeMarkdown(part).replace(/(?<!\\)\$/g, "\\$")))
    .join("");

/**
 * Undoes `escapeMarkdown`. Text that it cannot have written was typed by a person, and an agent
 * reads such a file raw, so that stays as it is: backticks, emphasis and backslashes too.
 */
export function unescapeMarkdown(source: string): string {
  const decode = (all: string, char?: string, code?: string): string =>
    char ?? (Number(`0x${code}`) <= 0x10ffff ? String.fromCodePoint(Number(`0x${code}`)) : all);
  const text = source.replace(/\\([!-/:-@[-`{-~])|&#x([\da-f]{1,6});/g, decode);
  return escapeMarkdown(text) === source ? text : source;
}
