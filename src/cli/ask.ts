// Asking the person at the terminal.
import { isatty } from "node:tty";
import { readSync } from "../base/builtins.ts";
import { type Fault, sleep } from "../base/files.ts";
import { host } from "../base/host.ts";
import { Refusal } from "../base/refusal.ts";
import type { Options } from "./command.ts";
import { delayProgress } from "./progress-line.ts";
import { complain } from "./terminal.ts";

export const hasTerminal = (): boolean => isatty(host.input) && isatty(host.errors);

/** Anything but a yes is a no. */
export function ask(question: string): boolean {
  complain(`${question} [y/N]`, " ");
  const answer = readLine().trim();
  delayProgress();
  return /^(?:y|yes)$/i.test(answer);
}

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
