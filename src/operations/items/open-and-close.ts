// Starting, renaming, closing and reopening a task.
import { type Attempt, afterSaving, orWarning } from "../../base/refusal.ts";
import { type ChatId, isRule, type ListId, type TaskId } from "../../core/items/ids.ts";
import { NO_RULES } from "../../core/items/list.ts";
import {
  type ItemRequest,
  otherTasksIn,
  planRequest,
  type Recorded,
  rehearse,
  type Step,
} from "../../core/items/request.ts";
import type { ItemList, Task } from "../../core/items/schema.ts";
import { emptyTask, withTaskStatus, withTitle } from "../../core/items/task.ts";
import { moveHolder, withHolderClosed } from "../../core/rules/pending.ts";
import { dropUses, noteUse } from "../project/activity.ts";
import { type Outcome, outcomeOf, rulesForRequest } from "./apply-request.ts";
import { readTask } from "./read-list.ts";
import { resolveRequest } from "./resolve-request.ts";
import {
  applySteps,
  changeRules,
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

/** Damaged rules do not stand in the way of a task, so a refusal becomes a warning. */
function tellRules(writer: Writer, edit: (rules: ItemList) => ItemList): Attempt<ListChange> {
  return orWarning("The project rules were not checked.", () => changeRules(writer, edit));
}

/** Tells the rules whether a task is closed, and hands the task what `chat` held without one. */
export function updateHolder(writer: Writer, task: Task, chat?: ChatId): Attempt<ListChange> {
  return tellRules(writer, (rules) => {
    const moved = chat ? moveHolder(rules, chat, task.id) : rules;
    return withHolderClosed(moved, task.id, task.status === "closed");
  });
}

/**
 * Makes or reopens a task and carries out a request in it. All is checked first, and is stored in
 * the same write unless it involves another list. `link` runs as soon as the task is stored.
 */
export function openTask(
  writer: Writer,
  opening: Opening,
  asked: ItemRequest,
  link?: (task: Task) => void,
): Opened {
  const { id, title, titleByAgent, after } = opening;
  const request = resolveRequest(writer.here, id, asked);
  const writerFor = (task: Task): Writer => ({
    ...writer,
    holder: writer.holder && task.id,
    otherTasks: otherTasksIn(request, task.id),
  });
  const rules = rulesForRequest(writer, request);
  const stepsFor = (task: Task): Step[] => planRequest(request, task.id, rules, writerFor(task));
  const spansLists = (task: Task): boolean => stepsFor(task).some(({ list }) => list !== task.id);

  const fill = (task: Task): { list: Task; recorded: Recorded } => {
    const held = writer.chat ? moveHolder(rules, writer.chat, task.id) : rules;
    const read = (list: ListId): ItemList =>
      list === task.id ? task : isRule(list) ? held : readTask(writer.here, list);
    const { lists, recorded } = rehearse(stepsFor(task), read);
    return { list: spansLists(task) ? task : ((lists.get(task.id) as Task) ?? task), recorded };
  };
  const reopen = (stored: Task): ReturnType<typeof fill> => {
    // Linking always makes a revision, and one above any that the chat has seen.
    const task =
      after === undefined ? stored : { ...stored, revision: Math.max(stored.revision, after) };
    const open = withTaskStatus(task, "open", writer.at);
    return fill(title && !titleByAgent ? withTitle(open, title, writer.at) : open);
  };
  const fields = {
    title: title as string,
    titleByAgent,
    worktree: writer.here.worktree,
    startedAt: writer.at,
    startedBy: writer.chat,
  };
  const first = id
    ? editList(writer, id, reopen)
    : createTask(writer, (free) => fill(emptyTask(free, fields, after)));

  return afterSaving(`Task ${first.after.id} was saved`, () => {
    link?.(first.after);
    const told = after === undefined ? writer.told : first.after.revision;
    const own = { ...writerFor(first.after), told };
    const wasClosed = first.before.status === "closed";
    const { result: held, warnings = [] } =
      writer.chat || wasClosed ? updateHolder(own, first.after, writer.chat) : {};
    const rest = spansLists(first.after) ? applySteps(own, stepsFor(first.after)) : undefined;
    const written = [first, ...(held ? [held] : []), ...(rest?.written ?? [])];
    const outcome = outcomeOf(own, request, { written, recorded: (rest ?? first).recorded });
    const task = latest(written, first.after.id) as Task;
    return { ...outcome, task, warnings: [...warnings, ...outcome.warnings] };
  });
}

export function renameTask(writer: Writer, id: TaskId, title: string): ListChange<Task> {
  return changeTask(writer, id, (task) => withTitle(task, title, writer.at));
}

export interface Closed {
  written: ListChange<Task>;
  rules: ItemList;
  warnings: string[];
}

/** Closes tasks. The rules are written once, however many there are. */
export function closeTasks(writer: Writer, ids: Iterable<TaskId>): Closed[] {
  const closed: ListChange<Task>[] = [];
  for (const id of ids) {
    closed.push(changeTask(writer, id, (task) => withTaskStatus(task, "closed", writer.at)));
    dropUses(writer.here, id);
  }
  const edit = (rules: ItemList): ItemList =>
    closed.reduce((current, { after }) => withHolderClosed(current, after.id, true), rules);
  const { result, warnings } = tellRules(writer, edit);
  const rules = result?.after ?? NO_RULES;
  return closed.map((written) => ({ written, rules, warnings }));
}

export function reopenTask(writer: Writer, id: TaskId): { task: Task; warnings: string[] } {
  const task = changeTask(writer, id, (old) => withTaskStatus(old, "open", writer.at)).after;
  const { warnings } = updateHolder(writer, task);
  return { task, warnings: [...warnings, ...noteUse(writer.here, task)] };
}
