import { warningFrom } from "../../base/refusal.ts";
import { toBeJudged } from "../../core/items/checks.ts";
import { commandHash, ShellCommand, warningOnCommand } from "../../core/items/commands.ts";
import { findItem } from "../../core/items/list.ts";
import { taskName } from "../../core/items/task.ts";
import { validate } from "../../core/items/validate.ts";
import { mask } from "../../core/mask/mask.ts";
import { readRules } from "../../operations/items/read-list.ts";
import { storeCommand, storeRun } from "../../operations/items/set-commands.ts";
import { subjectOf, subjectsInFile } from "../check/from-file.ts";
import { topOfCheckout } from "../check/git.ts";
import { judge, type Run } from "../check/verdict.ts";
import { Work } from "../check/work.ts";
import { atMostOne, type Command, DATA_FLAG, JSON_FLAG, misuse, type Options } from "../command.ts";
import { complain, itemLine, say, sayAll } from "../terminal.ts";
import { folderOf, Workspace } from "../workspace.ts";

const SECONDS = { usual: 600, most: 86_400 };
const NO_CURRENT_TASK = "as several tasks are open. To check one of them too, add --task";

function changeCommand(given: string | undefined, options: Options): void {
  if (options.set && given === undefined)
    throw misuse(
      `Give the command too, in quotes: intent-loop check --set ${options.set} "npm test"`,
    );
  const workspace = new Workspace(options);
  const [id = ""] = workspace.itemIds([options.set ?? options.unset ?? ""]);
  const command = options.set && validate(ShellCommand, given, "The command");
  const { before, after } = storeCommand(workspace.writer(), id, command);
  const [old, item] = [findItem(before, id).command, findItem(after, id)];
  say(itemLine(item));
  if (command) say(`  is checked by: ${mask(command)}`);
  if (old && old !== command) say(`  is no longer checked by: ${mask(old)}`);
  if (!old && !command) say("  had no command.");
  sayAll(command ? warningOnCommand(command) : [], "red");
}

function secondsOf({ timeout = `${SECONDS.usual}` }: Options): number {
  const seconds = Number(timeout);
  if (seconds > 0 && seconds <= SECONDS.most) return seconds;
  throw misuse(`--timeout takes a number of seconds, up to ${SECONDS.most}.`);
}

function runOfStore(options: Options): Omit<Run, "folder" | "seconds"> {
  const workspace = new Workspace(options);
  const { worktree, branch } = workspace.here;
  const tasks = options.project ? [] : workspace.likelyTasks(options.task);
  const [task, rules] = [tasks.length > 1 ? undefined : tasks[0], readRules(workspace.here)];
  const ofRules = `The project rules${tasks.length > 1 ? ` alone, ${NO_CURRENT_TASK}` : ""}`;
  const work = new Work(workspace);
  const checks = work.checksOf(task, rules);
  const subjects = toBeJudged(task, rules).map((item) => ({
    ...subjectOf(item),
    claim: item.command ? undefined : checks.get(item.id)?.claim,
  }));
  // Taken before any command runs, so that an edit made in the meantime counts as a change.
  const ranOn = subjects.some(({ command }) => command) ? work.fingerprint() : undefined;
  return {
    heading: task ? `Task ${taskName(task)}, and the project rules` : ofRules,
    task: task && { id: task.id, title: task.title },
    subjects,
    caveats: work.caveats,
    store({ id, command }, { result, note }) {
      const run = { id, result, note, at: Date.now(), worktree, branch, work: ranOn };
      const write = (): void =>
        storeRun(workspace.writer(), task?.id, { ...run, command: commandHash(command) });
      for (const warning of warningFrom(`The result for ${id} was not stored.`, write))
        complain(warning);
    },
  };
}

export const check: Command = {
  name: "check",
  usage:
    "[--task ID | --project | --file FILE] [--strict] [--json] | --set ID COMMAND | --unset ID",
  count: [0, 1],
  summary: "Run your commands, and give one verdict on a task and the rules",
  details: `A command runs in the worktree's top folder, with no input. Exit status 0 means met.
An item without one counts as the agent last found it. It exits with 1 if anything is broken.`,
  flags: {
    "task ID": "This task (default: the one used last)",
    project: "Only the rules",
    "file FILE": "Run the commands in an exported file, with no store. Read it first",
    strict: "Also exit with 1 for what is unchecked, unknown or stale, or if there is nothing",
    "timeout SECONDS": `End a command and its children after this long (default: ${SECONDS.usual})`,
    "set ID": "Give this item the shell command that follows, in quotes",
    "unset ID": "Take its command away",
    ...JSON_FLAG,
    "dir DIR": "Check the worktree of this folder (default: the current one)",
    ...DATA_FLAG,
  },
  example: 'check --set t1.2 "npm test -- invoice"',
  run([command], options) {
    atMostOne(options, "set", "unset", "file", "task", "project");
    if (command !== undefined && !options.set)
      throw misuse("Name a task with --task, or give a command with --set ID COMMAND.");
    if (options.set || options.unset) {
      for (const flag of ["strict", "timeout", "json"]) atMostOne(options, "set", "unset", flag);
      return changeCommand(command, options);
    }
    const [seconds, start] = [secondsOf(options), folderOf(options)];
    const run = options.file
      ? { heading: options.file, isOfFile: true, subjects: subjectsInFile(options.file) }
      : runOfStore(options);
    if (!run.subjects.some((subject) => subject.command))
      complain('No item has a command. To give one: intent-loop check --set ID "COMMAND"');
    return judge({ ...run, folder: topOfCheckout(start) ?? start, seconds }, options);
  },
};
