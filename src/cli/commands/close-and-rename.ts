// The commands that act on a whole task.

import { withProgress } from "../../base/progress.ts";
import { orWarning, Refusal } from "../../base/refusal.ts";
import { plural } from "../../base/words.ts";
import { checkResults, decisive } from "../../core/items/checks.ts";
import { maskingWarnings } from "../../core/items/input.ts";
import { NO_RULES, openCriteria } from "../../core/items/list.ts";
import type { ItemList, Task } from "../../core/items/schema.ts";
import { taskName } from "../../core/items/task.ts";
import { closeTask, renameTask } from "../../operations/items/open-and-close.ts";
import { readRules } from "../../operations/items/read-list.ts";
import { IDLE_DAYS } from "../../operations/project/activity.ts";
import { Work } from "../check/work.ts";
import { atMostOne, type Command, WHERE_FLAGS } from "../command.ts";
import { itemLine, say, sayAll } from "../terminal.ts";
import { checkTaskId, checkTitle, onlyOne, reportProblems, Workspace } from "../workspace.ts";

function closeIdle(workspace: Workspace): number {
  const activity = workspace.activity();
  const contents = workspace.contents();
  const idle = contents.tasks.filter((task) => task.status === "open" && activity.isIdle(task));
  for (const { id } of withProgress("Closing", idle)) closeTask(workspace.writer(), id);
  sayAll(idle.map((task) => `Closed ${taskName(task)}.`));
  const undo = idle.length ? " `intent-loop reopen TASK` brings one back." : "";
  say(`${plural(idle.length, "task")} had been idle for ${IDLE_DAYS} days.${undo}`);
  return reportProblems(contents);
}

function sayResults(workspace: Workspace, task: Task, rules: ItemList): void {
  const checks = new Work(workspace).checksOf(task, rules);
  const { broken, unchecked, stale } = checkResults(task, rules, checks);
  const byCommand = broken.filter((id) => decisive(checks.get(id))?.command);
  const byAgent = broken.filter((id) => !byCommand.includes(id));
  const evidence = `\`intent-loop show ${task.id}\` has its evidence.`;
  if (byCommand.length) say(`Broken, by your command: ${byCommand.join(", ")}.`, "red");
  if (byAgent.length) say(`The agent found broken: ${byAgent.join(", ")}. ${evidence}`, "red");
  if (stale.length) say(`Checked, but stale: ${stale.join(", ")}.`);
  if (unchecked.length) say(`Not checked: ${unchecked.join(", ")}.`);
}

export const close: Command = {
  name: "close",
  usage: "[TASK | --idle]",
  count: [0, 1],
  summary: "Close a task, so that it is no longer restored or offered",
  flags: {
    "task ID": "The same as TASK (default: the only open one)",
    idle: `Every task that has not been used for ${IDLE_DAYS} days`,
    ...WHERE_FLAGS,
  },
  example: "close t1",
  run([id], given) {
    const options = { ...given, task: id ?? given.task };
    atMostOne(options, "task", "idle");
    const workspace = new Workspace(options);
    if (given.idle) return closeIdle(workspace);
    const chosen = onlyOne(
      options.task ? workspace.likelyTasks(options.task) : workspace.openTasks(),
    );
    if (!chosen)
      throw new Refusal(
        "no_task",
        "No task is open here. `intent-loop show --history` lists the closed ones.",
      );
    const written = closeTask(workspace.writer(), chosen.id);
    const { result: rules = NO_RULES, warnings } = orWarning("The rules were not checked.", () =>
      readRules(workspace.here),
    );
    const name = taskName(chosen);
    say(chosen.status === "closed" ? `${name} was closed already.` : `Closed ${name}.`);
    sayAll(openCriteria(written.after).map((item) => `Still open: ${itemLine(item)}`));
    sayResults(workspace, written.after, rules);
    sayAll(warnings, "dim");
    return 0;
  },
};

export const rename: Command = {
  name: "rename",
  usage: "TASK TITLE",
  count: [2, 2],
  summary: "Give a task another title",
  flags: WHERE_FLAGS,
  example: 'rename t1 "Billing migration"',
  run([id = "", given = ""], options) {
    const title = checkTitle(given);
    const { after } = renameTask(new Workspace(options).writer(), checkTaskId(id), title);
    say(`Renamed to ${taskName(after)}.`);
    sayAll(maskingWarnings([title]), "dim");
  },
};
