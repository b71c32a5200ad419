// Starting, renaming, closing and reopening a task.
import { afterSaving, orRefusal, Refusal, warningFrom } from "../../base/refusal.ts";
import { checkResults } from "../../core/items/checks.ts";
import { isRule, NO_RULES } from "../../core/items/list.ts";
import type { ItemList, Task } from "../../core/items/schema.ts";
import { emptyTask, withTaskStatus, withTitle } from "../../core/items/task.ts";
import { moveHolder, withHolderClosed } from "../../core/rules/confirm.ts";
import { dropUses, noteUse } from "../project/activity.ts";
import { type Outcome, outcomeOf, type Plan, planRequest, type Request } from "./apply-request.ts";
import { readRules } from "./read-list.ts";
import {
  applySteps,
  changeRules,
  changeTask,
  createTask,
  type ListChange,
  latest,
  rehearse,
  type Writer,
} from "./write-list.ts";

/** A stored task to continue, or the title of a new one. With both, the task is renamed. */
export interface Opening {
  id?: string;
  title?: string;
  titleByAgent?: boolean;
  /** For a chat that is about to link: the newest revision that it has seen. */
  after?: number;
}

export interface Opened extends Outcome {
  task: Task;
}

/** Tells the rules whether a task is closed, and hands the task what `chat` held without one. */
export function updateHolder(
  writer: Writer,
  task: Task,
  chat?: string,
): { written: ListChange[]; warnings: string[] } {
  const written: ListChange[] = [];
  const edit = (rules: ItemList): ItemList =>
    withHolderClosed(
      chat ? moveHolder(rules, chat, task.id) : rules,
      task.id,
      task.status === "closed",
    );
  const warnings = warningFrom("The project rules were not checked.", () =>
    written.push(changeRules(writer, edit)),
  );
  return { written, warnings };
}

/**
 * Makes or reopens a task and carries out a request in it. All is checked first, and is stored in
 * the same write unless it involves the rules. `link` runs as soon as the task is stored.
 */
export function openTask(
  writer: Writer,
  opening: Opening,
  request: Request,
  link?: (task: Task) => void,
): Opened {
  const { id, title, titleByAgent, after } = opening;
  const writerFor = (task: Task): Writer => ({ ...writer, holder: writer.holder && task.id });
  const touchesRules = ({ steps }: Plan): boolean => steps.some(({ list }) => isRule(list));
  let plan: Plan | undefined;

  const fill = (task: Task): Task => {
    plan = planRequest(writerFor(task), task.id, request);
    if (!touchesRules(plan)) return plan.steps.reduce((current, { edit }) => edit(current), task);
    const rules = readRules(writer.here);
    rehearse(writer.here, plan.steps, [
      task,
      writer.chat ? moveHolder(rules, writer.chat, task.id) : rules,
    ]);
    return task;
  };
  const reopen = (stored: Task): Task => {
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
    ? changeTask(writer, id, reopen)
    : createTask(writer, (free) => fill(emptyTask(free, fields, after)));

  return afterSaving(`Task ${first.after.id} was saved`, () => {
    link?.(first.after);
    const told = after === undefined ? writer.told : first.after.revision;
    const own = { ...writerFor(first.after), told };
    const wasClosed = first.before.status === "closed";
    const held =
      writer.chat || wasClosed
        ? updateHolder(own, first.after, writer.chat)
        : { written: [], warnings: [] };
    const rest = plan && touchesRules(plan) ? applySteps(own, plan.steps) : [];
    const written = [first, ...held.written, ...rest];
    const outcome = outcomeOf(own, request, plan as Plan, written);
    return {
      ...outcome,
      task: latest(written, first.after.id) as Task,
      warnings: [...held.warnings, ...outcome.warnings],
    };
  });
}

export function renameTask(writer: Writer, id: string, title: string): ListChange<Task> {
  return changeTask(writer, id, (task) => withTitle(task, title, writer.at));
}

export interface Closed {
  written: ListChange<Task>;
  unchecked: string[];
  broken: string[];
  warnings: string[];
}

/** Closes tasks. The rules are written once, however many there are. */
export function closeTasks(writer: Writer, ids: Iterable<string>): Closed[] {
  const closed: ListChange<Task>[] = [];
  for (const id of ids) {
    closed.push(changeTask(writer, id, (task) => withTaskStatus(task, "closed", writer.at)));
    dropUses(writer.here, id);
  }
  const edit = (rules: ItemList): ItemList =>
    closed.reduce((current, { after }) => withHolderClosed(current, after.id, true), rules);
  const result = orRefusal(() => changeRules(writer, edit).after);
  const warnings =
    result instanceof Refusal ? [`The project rules were not checked. ${result.message}`] : [];
  const rules = result instanceof Refusal ? NO_RULES : result;
  return closed.map((written) => ({ written, ...checkResults(written.after, rules), warnings }));
}

export function reopenTask(writer: Writer, id: string): { task: Task; warnings: string[] } {
  const { after: task } = changeTask(writer, id, (stored) =>
    withTaskStatus(stored, "open", writer.at),
  );
  return {
    task,
    warnings: [...updateHolder(writer, task).warnings, ...noteUse(writer.here, task)],
  };
}
