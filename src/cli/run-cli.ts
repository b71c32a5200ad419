// Finds the command that some words name, runs it, and reports a failure.
import { type Host, useHost } from "../base/host.ts";
import { onProgress } from "../base/progress.ts";
import { Refusal } from "../base/refusal.ts";
import { closest, readArguments } from "./args.ts";
import { type Command, EXIT, misuse } from "./command.ts";
import { add, replace } from "./commands/add.ts";
import { audit } from "./commands/audit.ts";
import { check } from "./commands/check.ts";
import { close, rename } from "./commands/close-and-rename.ts";
import { config } from "./commands/config.ts";
import { doctor } from "./commands/doctor.ts";
import { exportFile } from "./commands/export.ts";
import { forget } from "./commands/forget.ts";
import { importFile } from "./commands/import.ts";
import { install, uninstall } from "./commands/install.ts";
import { accept, confirm, drop, reopen } from "./commands/item-status.ts";
import { promote } from "./commands/promote.ts";
import { relink } from "./commands/relink.ts";
import { report } from "./commands/report.ts";
import { show } from "./commands/show.ts";
import { helpFor, overview } from "./help.ts";
import { clearProgress, showProgress } from "./progress-line.ts";
import { complain, say, sayJson } from "./terminal.ts";

/** By what a person wants to do, with the rare ones last. */
const GROUPS = {
  "See what holds": [show, check, report],
  "Change what holds": [add, replace, drop, accept, confirm, promote, reopen],
  "Finish or erase": [close, rename, forget],
  "Share and back up": [exportFile, importFile],
  "Set up and repair": [install, config, doctor, audit, relink, uninstall],
};
const COMMANDS = Object.values(GROUPS).flat();
const OTHER_NAMES = new Map([
  ["list", "show"],
  ["ls", "show"],
  ["status", "show"],
  ["rm", "forget"],
  ["remove", "drop"],
  ["delete", "forget"],
  ["edit", "replace"],
  ["upgrade", "install"],
]);

function find(name: string): Command {
  const command = COMMANDS.find((each) => each.name === name);
  if (command) return command;
  const names = COMMANDS.map((each) => each.name);
  const near = OTHER_NAMES.get(name) ?? closest(name, names);
  const guess = near ? `Did you mean ${near}? ` : "";
  const advice = name.startsWith("-") ? "Put the command before its flags. " : guess;
  throw misuse(`There is no command ${name}. ${advice}\`intent-loop --help\` lists them.`);
}

async function dispatch(words: string[]): Promise<number> {
  const [name = "help", ...rest] = words;
  const flags = rest.slice(0, rest.includes("--") ? rest.indexOf("--") : undefined);
  if (["help", "--help", "-h"].includes(name))
    say(rest[0] ? helpFor(find(rest[0])) : overview(GROUPS));
  else if (["--version", "-v"].includes(name)) say(VERSION);
  else if (flags.includes("--help") || flags.includes("-h")) say(helpFor(find(name)));
  else {
    const { args, options } = readArguments(find(name), rest);
    return (await find(name).run(args, options)) ?? 0;
  }
  return 0;
}

function fail(error: unknown, words: string[]): number {
  const unexpected = `${(error as Error).message}. Check the path and its permissions, or run \`intent-loop doctor\`.`;
  const { code, message } = error instanceof Refusal ? error : new Refusal("failed", unexpected);
  if (words.includes("--json")) sayJson({ error: { code, message } });
  complain(`intent-loop: ${message}`);
  if (code === "bad_arguments") return EXIT.usage;
  return code === "not_confirmed" ? EXIT.notConfirmed : EXIT.problem;
}

/** Runs one command in the current folder, and gives its exit status. */
export async function runCli(words: string[], given: Host): Promise<number> {
  useHost(given);
  onProgress(showProgress);
  const status = await dispatch(words).catch((error) => fail(error, words));
  clearProgress();
  return status;
}
