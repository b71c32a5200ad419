// The one line on a terminal that says how far a long command is.
import { isatty } from "node:tty";
import { host } from "../base/host.ts";
import { writeAll } from "../base/output.ts";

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

/** The time that a person takes to answer does not make a command a long one. */
export function delayProgress(): void {
  nextProgressAt = performance.now() + PROGRESS_MS.first;
}
