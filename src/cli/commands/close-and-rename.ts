// The commands that act on a whole task.
import { withProgress } from "../../base/progress.ts";
import { Refusal } from "../../base/refusal.ts";
import { plural } from "../../base/words.ts";
import { maskingWarnings } from "../../core/items/input.ts";
import { openCriteria } from "../../core/items/list.ts";
import { taskName } from "../../core/items/task.ts";
import { describe, present } from "../../core/render/present.ts";
import { type Closed, closeTasks, renameTask } from "../../operations/items/open-and-close.ts";
import { IDLE_DAYS } from "../../operations/project/activity.ts";
import { atMostOne, type Command, WHERE_FLAGS } from "../command.ts";
import { say, sayAll } from "../terminal.ts";
import {
  activityOf,
  checkTaskId,
  checkTitle,
  contentsOf,
  onlyTask,
  openWorkspace,
  reportProblems,
  type Workspace,
  writerFor,
} from "../workspace.ts";

function closeIdle(workspace: Workspace): number {
  const activity = activityOf(workspace);
  const contents = contentsOf(workspace);
  const idle = contents.tasks.filter((task) => task.status === "open" && activity.isIdle(task));
  if (idle.length)
    closeTasks(
      writerFor(workspace),
      withProgress(
        "Closing",
        idle.map(({ id }) => id),
      ),
    );
  sayAll(idle.map((task) => `Closed ${taskName(task)}.`));
  const undo = idle.length ? " `intent-loop reopen TASK` brings one back." : "";
  say(`${plural(idle.length, "task")} had been idle for ${IDLE_DAYS} days.${undo}`);
  return reportProblems(contents);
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
    const workspace = openWorkspace(options);
    if (given.idle) return closeIdle(workspace);
    const chosen = onlyTask(workspace, options.task);
    if (!chosen)
      throw new Refusal(
        "no_task",
        "No task is open here. `intent-loop show --history` lists the closed ones.",
      );
    const [{ written, broken, unchecked, warnings }] = closeTasks(writerFor(workspace), [
      chosen.id,
    ]) as [Closed];
    say(
      chosen.status === "closed"
        ? `${taskName(chosen)} was closed already.`
        : `Closed ${taskName(chosen)}.`,
    );
    sayAll(openCriteria(written.after).map((item) => `Still open: ${describe(present(item))}`));
    if (broken.length)
      say(
        `The agent found broken: ${broken.join(", ")}. \`intent-loop show ${chosen.id}\` has its evidence.`,
        "red",
      );
    if (unchecked.length) say(`Not checked: ${unchecked.join(", ")}.`);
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
    const { after } = renameTask(writerFor(openWorkspace(options)), checkTaskId(id), title);
    say(`Renamed to ${taskName(after)}.`);
    sayAll(maskingWarnings([title]), "dim");
  },
};
