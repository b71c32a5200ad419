// Changes to a task's own title and status. Each is kept with what it replaced, for a rewind.
import { nextRevision } from "./list.ts";
import type { Dated, Item, Task } from "./schema.ts";

export type NewTask = Pick<Task, "title" | "titleByAgent" | "worktree" | "startedAt" | "startedBy">;

/** `after` is the newest revision that the chat has seen, of any task. */
export function emptyTask(id: string, fields: NewTask, after: number = 0): Task {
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
  const before = {
    at,
    rev: nextRevision(task),
    title: task.title,
    titleByAgent: task.titleByAgent,
  };
  return { ...task, title, titleByAgent: undefined, history: [...(task.history ?? []), before] };
}

export const taskName = ({ id, title }: Task): string => `${id} ${JSON.stringify(title)}`;

/** Every change to a task or to one of its items. */
export const entriesOf = (task: Task): Dated[] => [
  ...(task.history ?? []),
  ...(task.checks ?? []),
  ...task.items.flatMap(({ history }) => history),
];

export const changedAt = (task: Task): number =>
  entriesOf(task).reduce((latest, { at }) => Math.max(latest, at), task.startedAt);

/** In a fork, the model still knows the items by the ids that they had in the parent. */
export function ownId(task: Task | undefined, id: string): string {
  const [list = "", serial] = id.split(".");
  const own = `${task?.id}.${serial}`;
  if (!task?.copyOf?.includes(list)) return id;
  // Items recorded since the fork have nothing to do with the parent's of the same number.
  const wasCopied = (item: Item): boolean => (item.history[0]?.at ?? 0) < task.startedAt;
  return task.items.some((item) => item.id === own && wasCopied(item)) ? own : id;
}
