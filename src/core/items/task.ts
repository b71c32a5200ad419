// Changes to a task's own title and status. Each is kept with what it replaced, for a rewind.

import { type ItemId, listIdOf, serialOf, type TaskId } from "./ids.ts";
import { nextRevision } from "./list.ts";
import type { Dated, Task } from "./schema.ts";

type NewTask = Pick<Task, "title" | "titleByAgent" | "worktree" | "startedAt" | "startedBy">;

/** The title of a task that was started only to hold a pending item. */
export const UNTITLED = "Untitled";

/** `after` is the newest revision that the chat has seen, of any task. */
export function emptyTask(id: TaskId, fields: NewTask, after: number = 0): Task {
  const history = [{ at: fields.startedAt, rev: after + 1, started: true }];
  return { id, ...fields, status: "open", next: 1, items: [], revision: after, history };
}

/** The same task if it has that status already, so that nothing is written. */
export function withTaskStatus(task: Task, status: Task["status"], at: number): Task {
  if (task.status === status) return task;
  const before = { at, rev: nextRevision(task), status: task.status };
  return { ...task, status, history: [...(task.history ?? []), before] };
}

/** Gives a task a title that the user has asked for. */
export function withTitle(task: Task, title: string, at: number): Task {
  if (task.title === title && !task.titleByAgent) return task;
  const rev = nextRevision(task);
  const before = { at, rev, title: task.title, titleByAgent: task.titleByAgent };
  return { ...task, title, titleByAgent: undefined, history: [...(task.history ?? []), before] };
}

/** A fork's copy has its original's title, so every list tells the two apart. */
export const forkNote = ({ copyOf }: Pick<Task, "copyOf">): string =>
  copyOf ? ` (a later fork of ${copyOf.at(-1)})` : "";

export const taskName = (task: Task): string =>
  `${task.id} ${JSON.stringify(task.title)}${forkNote(task)}`;

/** Every change to a task or to one of its items. */
const entriesOf = (task: Task): Dated[] => [
  ...(task.history ?? []),
  ...(task.checks ?? []),
  ...task.items.flatMap(({ history }) => history),
];

export const changedAt = (task: Task): number =>
  entriesOf(task).reduce((latest, { at }) => Math.max(latest, at), task.startedAt);

/** In a fork, the model still knows the items by the ids that they had in the parent. */
export function ownId(task: Task | undefined, id: ItemId): ItemId {
  if (!task?.copyOf?.includes(listIdOf(id)) || listIdOf(id) === (id as string)) return id;
  const own = task.items.find((item) => serialOf(item.id) === serialOf(id));
  // Items recorded since the fork have nothing to do with the parent's of the same number.
  return own && serialOf(id) < (task.copiedUpTo ?? 0) ? own.id : id;
}
