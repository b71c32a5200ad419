// Everything that the CLI prints goes through here, so that stored text cannot send escape codes.
import { isatty } from "node:tty";
import { Refusal } from "../intent/refusal.ts";
import { visible } from "../intent/text.ts";
import { readSync } from "../store/builtins.ts";
import { type Fault, sleep } from "../store/files.ts";
import { writeAll } from "../store/output.ts";

const STYLES = { bold: 1, dim: 2, red: 31, green: 32 };
export type Style = keyof typeof STYLES;

const hasColour = (): boolean => isatty(1) && !process.env.NO_COLOR && process.env.TERM !== "dumb";

/** A closed pipe is ignored: the command still finishes its work. */
export function say(text: string = "", style?: Style): void {
  writeAll(1, style && hasColour() ? `\x1b[${STYLES[style]}m${visible(text)}\x1b[0m\n` : `${visible(text)}\n`);
}

export function complain(text: string): void {
  writeAll(2, `${visible(text)}\n`);
}

/** JSON.stringify leaves C1 controls and direction marks as they are; these escapes keep the value and disarm them. */
export function toJson(value: unknown): string {
  const spell = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `${JSON.stringify(value, null, 2).replace(/[\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g, spell)}\n`;
}

export function sayJson(value: unknown): void {
  writeAll(1, toJson(value));
}

function readLine(): string {
  const buffer = new Uint8Array(256);
  for (;;) {
    try {
      return new TextDecoder().decode(buffer.subarray(0, readSync(0, buffer)));
    } catch (error) {
      if ((error as Fault).code !== "EAGAIN") throw error;
      sleep(20);
    }
  }
}

/** Returns only on `--yes` or a typed yes. It never asks without a terminal. */
export function requireYes(question: string, yes: boolean | undefined): void {
  if (yes) return;
  if (!isatty(0) || !isatty(2))
    throw new Refusal("not_confirmed", "Nothing was changed, as there is no terminal to ask in. Add --yes to go ahead.");
  writeAll(2, `${visible(question)} [y/N] `);
  if (!/^y(es)?$/i.test(readLine().trim())) throw new Refusal("not_confirmed", "Nothing was changed.");
}
