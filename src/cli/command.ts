import { Refusal } from "../base/refusal.ts";

/** The flags given, by name. A flag without a value is `"yes"`. */
export type Options = Partial<Record<string, string>>;

export interface Command {
  name: string;
  /** The arguments, as the usage line shows them, and how many are allowed (default: none). */
  usage: string;
  count?: [min: number, max: number];
  summary: string;
  details?: string;
  /** Help for each flag. A key with a second word, such as `task ID`, takes a value. */
  flags: Record<string, string>;
  example: string;
  /** Returns the exit status, or nothing for success. */
  run(args: string[], options: Options): ExitStatus | Promise<ExitStatus>;
}

// biome-ignore lint/suspicious/noConfusingVoidType: most commands have no return statement
type ExitStatus = number | void;

export const EXIT = { problem: 1, usage: 2, notConfirmed: 3, interrupted: 130 };

export const DATA_FLAG = {
  "data DIR": "The data folder (default: the plugin's, under the Codex home)",
};
export const WHERE_FLAGS = {
  "dir DIR": "Act on the project of this folder (default: the current one)",
  "project-id ID": "Act on a project by its id, as in a command given by the plugin",
  ...DATA_FLAG,
};
export const EXACT_FLAG = {
  exact: "Store the words as they are, even what looks like a credential",
};
export const FORCE_FLAG = { force: "Replace the file if it exists" };
export const JSON_FLAG = { json: "Print JSON" };
export const YES_FLAG = { yes: "Do not ask first" };

export const misuse = (message: string): Refusal => new Refusal("bad_arguments", message);

export function atMostOne(options: Options, ...names: string[]): void {
  const given = names.filter((name) => options[name] !== undefined);
  if (given.length > 1)
    throw misuse(`Use only one of ${given.map((name) => `--${name}`).join(" and ")}.`);
}
