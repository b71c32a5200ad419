import { describe, matches, present, type ShownItem } from "../../intent/present.ts";
import { renderRules, renderTask } from "../../intent/render.ts";
import type { Sheet } from "../../intent/schema.ts";
import { isLive } from "../../intent/sheet.ts";
import { EMPTY, joinSnapshot, type TaskSection } from "../../intent/snapshot.ts";
import { minute } from "../../intent/text.ts";
import { readRules } from "../../ledger/project.ts";
import { readHead } from "../../store/head.ts";
import { atMostOne, type Command, JSON_FLAG, type Options, PLACE_FLAGS } from "../command.ts";
import { holdsData, readContents, reportProblems } from "../contents.ts";
import { say, sayJson } from "../terminal.ts";
import { chooseTask, openWorkspace, type Workspace } from "../workspace.ts";

const HOW_TO_BEGIN = `Nothing is recorded for this project yet. To begin:
  in Codex, say: $intent-loop:intent track this task
  or here, run:  intent-loop add --project "Never force-push"
If this folder was moved or renamed, run this first: intent-loop relink OLD_PATH`;

/** The same join as in the hooks, without the lines that depend on a chat. */
function showSnapshot(workspace: Workspace, options: Options): void {
  const { project } = workspace;
  const task = chooseTask(workspace, options.task);
  const section = task && renderTask(task) && readHead<TaskSection>(project.data, `projects/${project.id}/tasks/${task.id}`);
  const rules = renderRules(readRules(project), section ? task?.id : undefined);
  const snapshot = section ? joinSnapshot(rules, section, [section.footer]) : rules.mark && joinSnapshot(rules, EMPTY, []);
  if (options.json) sayJson({ snapshot });
  else say(snapshot || "There is no rule and no open task, so the model is given no snapshot.");
}

function printItems(items: ShownItem[]): void {
  for (const item of items) {
    say(`  ${describe(item)}`, item.status === "open" || item.status === "done" ? undefined : "dim");
    for (const { at, change, basis, note } of item.history ?? []) {
      say(`      ${minute(at)} UTC  ${change === "open" ? "reopened" : change} (${basis})${note ? `: ${note}` : ""}`, "dim");
    }
  }
}

export const show: Command = {
  name: "show",
  usage: "[--task ID] [--history] [--search WORDS] [--snapshot]",
  count: [0, 1],
  summary: "Show the project's rules and open tasks",
  flags: {
    project: "Only the project rules",
    "task ID": "Only this task, with the rules",
    history: "Also ended items and closed tasks, with every change",
    "search WORDS": "Only items that hold all these words",
    snapshot: "The exact text that a chat linked to the task is given",
    ...JSON_FLAG,
    ...PLACE_FLAGS,
  },
  example: "show --task t1 --history",
  run([positional], given) {
    const options: Options = { task: positional, ...given };
    atMostOne(options, "project", "task");
    atMostOne(options, "snapshot", "project");
    atMostOne(options, "snapshot", "history");
    atMostOne(options, "snapshot", "search");
    const workspace = openWorkspace(options);
    if (options.snapshot) return showSnapshot(workspace, options);
    const history = !!options.history;
    const contents = readContents(workspace, options.task);
    const itemsOf = (sheet: Sheet, search?: string): ShownItem[] =>
      sheet.items
        .filter((item) => (history || isLive(item) || item.proposals) && matches(search, item.id, item.text, item.why))
        .map((item) => present(item, { history }));
    const rules = itemsOf(contents.rules, options.search);
    const tasks = contents.tasks
      .filter((task) => !options.project && (history || options.task || task.status === "open"))
      .map((task) => {
        const { id, title, status } = task;
        return { id, title, status, otherWorktree: task.worktree !== workspace.worktree, items: itemsOf(task, options.search) };
      })
      .filter((task) => task.items.length || matches(options.search, task.title));
    if (options.json) {
      sayJson({ rules, tasks, problems: contents.problems });
      return reportProblems(contents);
    }
    if (rules.length) say("Project rules", "bold");
    printItems(rules);
    for (const [index, task] of tasks.entries()) {
      if (index || rules.length) say();
      say(
        `Task ${task.id}: ${task.title}${task.status === "closed" ? " (closed)" : ""}${task.otherWorktree ? " (another worktree)" : ""}`,
        "bold",
      );
      printItems(task.items);
      if (!task.items.length) say("  No items.", "dim");
    }
    const pending = rules.find((rule) => rule.pending);
    if (pending)
      say(`\nA pending change holds only where it was made. To apply it to every chat: intent-loop confirm ${pending.id}`, "dim");
    if (!holdsData(contents)) say(HOW_TO_BEGIN);
    else if (!rules.length && !tasks.length && !contents.problems.length) {
      say(`${options.search ? "Nothing matches." : "Nothing is in force."}${history ? "" : " Add --history to include what has ended."}`);
    }
    return reportProblems(contents);
  },
};
