// Everything that the CLI prints goes through here, so that stored text cannot send escape codes.

import { isatty } from "node:tty";
import { host } from "../base/host.ts";
import { writeAll } from "../base/output.ts";
import type { Item } from "../core/items/schema.ts";
import { visible } from "../core/items/text.ts";
import { describe, present } from "../core/render/present.ts";
import { clearProgress } from "./progress-line.ts";

const STYLES = { bold: 1, dim: 2, red: 31, green: 32 };
export type Style = keyof typeof STYLES;

const hasColour = (): boolean =>
  isatty(host.output) && !host.env.NO_COLOR && host.env.TERM !== "dumb";

/** A closed pipe is ignored: the command still finishes its work. */
function write(descriptor: number, text: string): void {
  clearProgress();
  writeAll(descriptor, text);
}

export function say(text: string = "", style?: Style): void {
  const safe = visible(text);
  write(host.output, style && hasColour() ? `\x1b[${STYLES[style]}m${safe}\x1b[0m\n` : `${safe}\n`);
}

export const complain = (text: string, end: string = "\n"): void =>
  write(host.errors, visible(text) + end);

/**
 * JSON.stringify leaves C1 controls and direction marks as they are; these escapes keep the value
 * and disarm them.
 */
export function toJson(value: unknown): string {
  const spell = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `${JSON.stringify(value, null, 2).replace(/[\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g, spell)}\n`;
}

export const sayJson = (value: unknown): void => write(host.output, toJson(value));

export function sayAll(lines: string[], style?: Style): void {
  for (const line of lines) say(line, style);
}

/** An item on one line, as every command names it. */
export const itemLine = (item: Item): string => describe(present(item));
