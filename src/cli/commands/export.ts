import { fstatSync } from "../../base/builtins.ts";
import { stat } from "../../base/files.ts";
import { host } from "../../base/host.ts";
import { Refusal, warningFrom } from "../../base/refusal.ts";
import { bestEffort } from "../../base/retry.ts";
import { plural } from "../../base/words.ts";
import { idsOf } from "../../core/items/ids.ts";
import { isInForce, isTask } from "../../core/items/list.ts";
import type { ItemList, Task } from "../../core/items/schema.ts";
import { hasMark, marksOf, noteOn, shareable } from "../../core/items/sources.ts";
import { mask } from "../../core/mask/mask.ts";
import { noteExport } from "../../operations/items/import-and-export.ts";
import { type Contents, readRules } from "../../operations/items/read-list.ts";
import { Work } from "../check/work.ts";
import { atMostOne, type Command, misuse, type Options, WHERE_FLAGS } from "../command.ts";
import { toBackup } from "../export/backup.ts";
import { whyUnread, withBlock } from "../export/block.ts";
import { RULES_HEADING, toMarkdown } from "../export/markdown.ts";
import { checkOverwrite, requireNoExport } from "../export/overwrite.ts";
import { toPullRequest } from "../export/pull-request.ts";
import { sourceOf, withVersion } from "../export/source.ts";
import { readBlock } from "../import/document.ts";
import { replaceFile, saveFile } from "../save.ts";
import { complain, say, sayAll, sayJson, toJson } from "../terminal.ts";
import { reportProblems, Workspace } from "../workspace.ts";

const NOTHING = "There is nothing to export. `intent-loop show` lists what is in force.";

function deliver(markdown: string, { into, out, force, json }: Options): void {
  const saving = { isShared: !json, force: !!force };
  if (into) replaceFile(into, withBlock(into, markdown), saving);
  else if (out) saveFile(out, markdown, saving);
  if (into || out) {
    say(`Wrote ${into ?? out}.`);
    const cause = into && whyUnread(into);
    if (cause) complain(`Codex will not read these items in ${into}, since ${cause}.`);
    return;
  }
  // After `>>`, the file's last line may have no line break.
  const isAppending = bestEffort(
    () => fstatSync(host.output).isFile() && fstatSync(host.output).size > 0,
  );
  say(`${isAppending ? "\n\n" : ""}${markdown.trimEnd()}`);
}

/** What others will see has nothing that awaits the user's yes. This says what is left out. */
function confirmedOnly<L extends ItemList>(list: L): L {
  const shared = shareable(list);
  const kept = new Set(shared.items);
  const left = list.items.filter((item) => isInForce(item) && !kept.has(item));
  const what = isTask(list)
    ? `${plural(left.length, "pending item")} of ${list.id}. \`intent-loop confirm ID\` makes one a rule.`
    : `${plural(left.length, "rule")} said in passing. \`intent-loop promote\` confirms them.`;
  if (left.length) complain(`Left out: ${what}`);
  for (const { id, command } of left)
    if (command) complain(`${id} is one of them, with its command: ${mask(command)}`);
  return shared;
}

function exportPullRequest(workspace: Workspace, options: Options): void {
  const task = workspace.currentTask(options.task);
  if (!task) throw new Refusal("no_task", "No task is open here. Name a closed one with --task.");
  if (options.into && !options.force) requireNoExport(options.into);
  const rules = confirmedOnly(readRules(workspace.here));
  deliver(toPullRequest(confirmedOnly(task), rules, new Work(workspace)), options);
}

function exportBackup({ rules, tasks }: Contents, options: Options): void {
  const backup = toBackup(rules, tasks);
  if (options.out) deliver(toJson(backup), options);
  else sayJson(backup);
}

/** A whole file is a one-off copy, unless it was being kept in step already. */
function noteShared(
  workspace: Workspace,
  file: string,
  written: ItemList[],
  isBlock: boolean,
): void {
  const { rules, tasks } = workspace.contents();
  const lists = [rules, ...tasks];
  const unversioned = sourceOf(workspace, file, { block: isBlock || undefined });
  if (!isBlock && !lists.some((list) => noteOn(list, unversioned))) return;
  const { source } = withVersion(workspace, unversioned, file);
  const outside = isBlock ? bestEffort(() => readBlock(file)?.outside) : undefined;
  noteExport(workspace.writer(), lists, written, { ...source, outside });
}

function exportMarkdown(workspace: Workspace, contents: Contents, options: Options): void {
  const { problems } = contents;
  const rules = options.into ? confirmedOnly(contents.rules) : contents.rules;
  const tasks = options.into ? contents.tasks.map(confirmedOnly) : contents.tasks;
  const markdown = toMarkdown(rules, tasks);
  const file = options.into ?? options.out;
  if (file && problems.length && stat(file)) {
    const refusal = `${file} was left as it is, since a sync would drop what cannot be read here.`;
    throw new Refusal("damaged", refusal, ...problems);
  }
  // A file that is kept in step must also be able to say that the last item has gone.
  const isEmptied = file && stat(file) && (options.into || options.force);
  if (!markdown && !isEmptied) {
    complain(NOTHING);
    return;
  }
  const written = [rules, ...tasks];
  const lost = options.into ? checkOverwrite(workspace, options.into, written, options) : [];
  deliver(markdown || (options.into ? "" : `## ${RULES_HEADING}\n`), options);
  for (const { id, status, command } of written.flatMap(({ items }) => items))
    if (command && status === "accepted")
      complain(`${id} was accepted, so it is left out, with its command: ${mask(command)}`);
  if (lost.length) say("No longer in it:", "bold");
  sayAll(lost.map((line) => `  ${line}`));
  if (!file || !stat(file)?.isFile()) return;
  const note = (): void => noteShared(workspace, file, written, !!options.into);
  sayAll(warningFrom("A later --sync may not drop these items.", note), "dim");
}

/**
 * For `--into`: the current task, and those that others have put into the file. If no task is
 * plainly the current one, the file keeps those that it has.
 */
function tasksToShare(workspace: Workspace, open: Task[], file: string): Task[] {
  const source = sourceOf(workspace, file);
  const likely = idsOf(workspace.likelyTasks(undefined));
  const isCurrent = (task: Task): boolean =>
    likely.length > 1 ? !!noteOn(task, source) : likely.includes(task.id);
  const isOfOthers = ({ items }: Task): boolean =>
    items.some((item) => item.imported && hasMark(item, marksOf(source)));
  const tasks = open.filter((task) => isCurrent(task) || isOfOthers(task));
  const others = open.length - tasks.length;
  if (others) say(`Left out: ${plural(others, "other open task")}. See --task and --all.`, "dim");
  return tasks;
}

export const exportFile: Command = {
  name: "export",
  usage: "[--project | --task ID | --all] [--json | --pr] [--out FILE | --into FILE]",
  summary: "Write what is in force as Markdown, a pull request's text, or a JSON backup",
  flags: {
    project: "Only the project rules",
    "task ID": "Only this task, with the rules",
    all: "Every open task. That is the default, except that --into takes the current one",
    json: "A backup, with ended items, guesses and closed tasks",
    pr: "One task's goals, criteria, constraints and checks, for a pull request",
    "out FILE": "Write to this file instead of printing",
    "into FILE": "Rewrite one marked block of this file, such as AGENTS.md, and nothing else in it",
    force: "Replace the file if it exists, or a block with changes that were not synced",
    ...WHERE_FLAGS,
  },
  example: "export --project --into AGENTS.md",
  run(_, options) {
    atMostOne(options, "project", "task", "all");
    for (const pair of ["all pr", "project pr", "json pr", "json into", "out into"])
      atMostOne(options, ...pair.split(" "));
    if (options.out?.endsWith(".json") && !options.json)
      throw misuse("Add --json to write a backup, or give the Markdown a name that ends in .md.");
    const workspace = new Workspace(options);
    if (options.pr) return exportPullRequest(workspace, options);
    const contents = workspace.contents(options.task);
    const tasks = contents.tasks.filter(
      (task) => !options.project && (options.json || options.task || task.status === "open"),
    );
    if (options.json) exportBackup({ ...contents, tasks }, options);
    else {
      const isChosen = options.project || options.task || options.all;
      const shared =
        options.into && !isChosen ? tasksToShare(workspace, tasks, options.into) : tasks;
      exportMarkdown(workspace, { ...contents, tasks: shared }, options);
    }
    return reportProblems(contents);
  },
};
