// Reading a project's rules and tasks.
import { withProgress } from "../../base/progress.ts";
import { orRefusal, Refusal } from "../../base/refusal.ts";
import { bestEffort } from "../../base/retry.ts";
import { isRule, type ListId, type TaskId } from "../../core/items/ids.ts";
import { NO_RULES } from "../../core/items/list.ts";
import type { ItemList, Task } from "../../core/items/schema.ts";
import { get, keys } from "../../store/engine/keyval.ts";
import { OUR_NAMES, type Project, tasksFolder } from "../../store/engine/paths.ts";
import { storedRules, storedTask } from "../../store/records/values.ts";

export const readRules = (here: Project): ItemList => get(storedRules(here)) ?? NO_RULES;

export const findTask = (here: Project, id: TaskId): Task | undefined => get(storedTask(here, id));

/** As in the hooks, a task that cannot be read counts as open. */
export const isOpen = (here: Project, task: TaskId): boolean =>
  bestEffort(() => findTask(here, task)?.status === "open") ?? true;

export function existing<T>(id: TaskId, task: T | undefined): T {
  if (task) return task;
  throw new Refusal(
    "not_found",
    `There is no task ${id} in this project.`,
    "Take an id from mcp__intent_loop__intent_show, or from `intent-loop show --history`.",
  );
}

export const readTask = (here: Project, id: TaskId): Task => existing(id, findTask(here, id));

export const readList = (here: Project, id: ListId): ItemList =>
  isRule(id) ? readRules(here) : readTask(here, id as TaskId);

/** The ids that have been given out, newest first. A forgotten task's may be among them. */
export function taskIds(here: Project): TaskId[] {
  const newestFirst = (a: string, b: string): number => b.length - a.length || (a < b ? 1 : -1);
  return keys(tasksFolder(here), OUR_NAMES.task).sort(newestFirst);
}

/** Reads tasks one at a time. One that cannot be read is reported and does not hide the others. */
export function* readTasks(
  here: Project,
  report: (problem: Refusal) => void,
  ids: TaskId[] = taskIds(here),
): Generator<Task> {
  for (const id of withProgress("Reading tasks", ids)) {
    const task = orRefusal(() => findTask(here, id));
    if (task instanceof Refusal) report(new Refusal(task.code, `Task ${id}: ${task.message}`));
    else if (task) yield task;
  }
}

/** All that can be read of a project, and why the rest cannot. */
export interface Contents {
  rules: ItemList;
  /** Oldest first. */
  tasks: Task[];
  problems: string[];
}

export function readContents(here: Project, onlyTask?: TaskId): Contents {
  const rules = orRefusal(() => readRules(here));
  const problems = rules instanceof Refusal ? [rules.message] : [];
  const tasks = onlyTask
    ? [readTask(here, onlyTask)]
    : [...readTasks(here, ({ message }) => problems.push(message))].reverse();
  return { rules: rules instanceof Refusal ? NO_RULES : rules, tasks, problems };
}

/** What cannot be read counts as data. */
export const holdsData = ({ rules, tasks, problems }: Contents): boolean =>
  rules.items.length + tasks.length + problems.length > 0;
