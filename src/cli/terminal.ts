// Everything that the CLI prints goes through here, so that stored text cannot send escape codes.

import { isatty } from "node:tty";
import { readSync } from "../base/builtins.ts";
import { type Fault, sleep } from "../base/files.ts";
import { host } from "../base/host.ts";
import { writeAll } from "../base/output.ts";
import { Refusal } from "../base/refusal.ts";
import type { Item } from "../core/items/schema.ts";
import { visible } from "../core/items/text.ts";
import { describe, present } from "../core/render/present.ts";
import type { Options } from "./command.ts";

const STYLES = { bold: 1, dim: 2, red: 31, green: 32 };
export type Style = keyof typeof STYLES;

const hasColour = (): boolean =>
  isatty(host.output) && !host.env.NO_COLOR && host.env.TERM !== "dumb";

const PROGRESS_MS = { first: 1000, between: 100 };
const ERASE_LINE = "\r\x1b[K";
let nextProgressAt = performance.now() + PROGRESS_MS.first;
let isProgressShown = false;

/** On a terminal, once a command has run for a second: one line that is written over. */
export function showProgress(label: string, done: number, total: number): void {
  if (total < 2 || performance.now() < nextProgressAt || !isatty(host.errors)) return;
  showStep(`${label}: ${done} of ${total}`);
  nextProgressAt = performance.now() + PROGRESS_MS.between;
}

/** For a step that may take long and cannot be counted, such as a run of Codex. */
export function showStep(label: string): void {
  if (!isatty(host.errors) || host.env.TERM === "dumb") return;
  writeAll(host.errors, `${ERASE_LINE}${label}...`);
  isProgressShown = true;
}

export function clearProgress(): void {
  if (isProgressShown) writeAll(host.errors, ERASE_LINE);
  isProgressShown = false;
}

/** A closed pipe is ignored: the command still finishes its work. */
function write(descriptor: number, text: string): void {
  clearProgress();
  writeAll(descriptor, text);
}

export function say(text: string = "", style?: Style): void {
  const safe = visible(text);
  write(host.output, style && hasColour() ? `\x1b[${STYLES[style]}m${safe}\x1b[0m\n` : `${safe}\n`);
}

export const complain = (text: string): void => write(host.errors, `${visible(text)}\n`);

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

export const hasTerminal = (): boolean => isatty(host.input) && isatty(host.errors);

/** Anything but a yes or a no is no answer. */
export function askOrSkip(question: string, choices: string = "y/n"): boolean | undefined {
  write(host.errors, `${visible(question)} [${choices}] `);
  const answer = readLine().trim();
  nextProgressAt = performance.now() + PROGRESS_MS.first;
  return /^(?:y|yes|n|no)$/i.test(answer) ? /^y/i.test(answer) : undefined;
}

export const ask = (question: string): boolean => askOrSkip(question, "y/N") ?? false;

function readLine(): string {
  const buffer = new Uint8Array(256);
  for (;;) {
    try {
      return new TextDecoder().decode(buffer.subarray(0, readSync(host.input, buffer)));
    } catch (error) {
      if ((error as Fault).code !== "EAGAIN") throw error;
      sleep(20);
    }
  }
}

/** Returns only on `--yes` or a typed yes. It never asks without a terminal. */
export function requireYes(question: string, { yes }: Options): void {
  if (yes || (hasTerminal() && ask(question))) return;
  const cause = hasTerminal() ? "" : ", as there is no terminal to ask in. Add --yes to go ahead";
  throw new Refusal("not_confirmed", `Nothing was changed${cause}.`);
}

/** An item on one line, as every command names it. */
export const itemLine = (item: Item): string => describe(present(item));
