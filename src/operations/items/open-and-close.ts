// Starting, renaming, closing and reopening a task.
import { afterSaving } from "../../base/refusal.ts";
import { isRule, serialOf, type TaskId } from "../../core/items/ids.ts";
import { type ItemRequest, planRequest, rehearse } from "../../core/items/request.ts";
import type { Task } from "../../core/items/schema.ts";
import { emptyTask, withTaskStatus, withTitle } from "../../core/items/task.ts";
import { dropUses, noteUse } from "../project/activity.ts";
import { type Outcome, outcomeOf } from "./apply-request.ts";
import { readTask, taskIds } from "./read-list.ts";
import { rulesForRequest } from "./resolve-request.ts";
import {
  applySteps,
  changeTask,
  createTask,
  editList,
  type ListChange,
  latest,
  type Writer,
} from "./write-list.ts";

/** A stored task to continue, or the title of a new one. With both, the task is renamed. */
export interface Opening {
  id?: TaskId;
  title?: string;
  titleByAgent?: boolean;
  /** For a chat that is about to link: the newest revision that it has seen. */
  after?: number;
}

export interface Opened extends Outcome {
  task: Task;
}

/** Runs a request in memory. With no `id`, its task is one that has yet to be started. */
export function tryRequest(writer: Writer, id: TaskId | undefined, request: ItemRequest): void {
  const next = `t${serialOf(taskIds(writer.here)[0] ?? "t0") + 1}`;
  const fields = { title: "", worktree: "", startedAt: writer.at };
  const task = id ? readTask(writer.here, id) : emptyTask(next, fields);
  const rules = rulesForRequest(writer.here, request);
  rehearse(planRequest(request, task.id, rules, writer), (list) => (isRule(list) ? rules : task));
}

/**
 * Makes or reopens a task, and carries out a resolved request in it. Nothing is written unless the
 * whole request is sound. `link` runs as soon as the task is stored.
 *
 * The task's first write holds the request's items too. But if the request also changes the rules,
 * those must be written before the items, so the task is first stored without them.
 */
export function openTask(
  writer: Writer,
  { id, title, titleByAgent, after }: Opening,
  request: ItemRequest,
  link?: (task: Task) => void,
): Opened {
  const rules = rulesForRequest(writer.here, request);
  const fill = (task: Task) => {
    const steps = planRequest(request, task.id, rules, writer);
    const { lists, recorded } = rehearse(steps, (list) => (isRule(list) ? rules : task));
    if (lists.has("p")) return { list: task, recorded, later: steps };
    return { list: (lists.get(task.id) ?? task) as Task, recorded, later: [] };
  };
  const reopen = (stored: Task): Task => {
    // Linking always makes a revision, and one above any that the chat has seen.
    const task =
      after === undefined ? stored : { ...stored, revision: Math.max(stored.revision, after) };
    const open = withTaskStatus(task, "open", writer.at);
    return title && !titleByAgent ? withTitle(open, title, writer.at) : open;
  };
  const start = { worktree: writer.here.worktree, startedAt: writer.at, startedBy: writer.chat };
  const fields = { title: title as string, titleByAgent, ...start };
  const first = id
    ? editList(writer, id, (stored: Task) => fill(reopen(stored)))
    : createTask(writer, (free) => fill(emptyTask(free, fields, after)));

  return afterSaving(`Task ${first.after.id} was saved`, () => {
    link?.(first.after);
    const chatRevision = after === undefined ? writer.chatRevision : first.after.revision;
    const rest = applySteps({ ...writer, chatRevision }, first.later);
    const written = [first, ...rest.written];
    const { recorded } = first.later.length ? rest : first;
    const task = latest(written, first.after.id) as Task;
    return { ...outcomeOf(writer, request, { written, recorded }), task };
  });
}

export function renameTask(writer: Writer, id: TaskId, title: string): ListChange<Task> {
  return changeTask(writer, id, (task) => withTitle(task, title, writer.at));
}

export function closeTask(writer: Writer, id: TaskId): ListChange<Task> {
  const written = changeTask(writer, id, (task) => withTaskStatus(task, "closed", writer.at));
  dropUses(writer.here, id);
  return written;
}

export function reopenTask(writer: Writer, id: TaskId): { task: Task; warnings: string[] } {
  const task = changeTask(writer, id, (old) => withTaskStatus(old, "open", writer.at)).after;
  return { task, warnings: noteUse(writer.here, task) };
}
