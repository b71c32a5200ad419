// A fork inherits its parent's history, and gets its own copy of the task that it shows.
import { afterSaving } from "../../base/refusal.ts";
import { bestEffort } from "../../base/retry.ts";
import { copyTask } from "../../core/history/copy.ts";
import type { CutPlan } from "../../core/history/plan-cut.ts";
import type { ChatId, TaskId } from "../../core/items/ids.ts";
import { NO_RULES } from "../../core/items/list.ts";
import type { Task, TaskPeriod } from "../../core/items/schema.ts";
import { findTask, readRules } from "../items/read-list.ts";
import { createTask } from "../items/write-list.ts";
import { noteUse } from "../project/activity.ts";
import { addToLog, type Chat, changeState, isSideChat, linkedTask, readState } from "./chat.ts";
import { lastingWriterOf, lastRevision, parentPeriods, stampOf, withPeriods } from "./periods.ts";

export interface Copied {
  chat: Chat;
  /** Says which task was copied to which. */
  copy?: { from: TaskId; to: TaskId };
  warnings: string[];
}

/** What the model is told of a copy, if one was made. */
export function describeCopy(copy: Copied["copy"]): string[] {
  if (!copy) return [];
  const { from, to } = copy;
  return [`This fork has its own copy of ${from}, named ${to}. Its items keep their numbers.`];
}

export const taskOf = (chat: Chat, { project, task }: TaskPeriod): Task | undefined =>
  task ? findTask({ data: chat.data, project }, task) : undefined;

/** The task that a chat reads: its own, or for a side chat that of the chat that it came from. */
export function taskInView(chat: Chat): TaskId | undefined {
  if (chat.task || !isSideChat(chat)) return chat.task;
  return linkedTask(readState(chat.data, chat.parent as ChatId), chat.here);
}

/** A task that the person closed stays closed. Only the parent's own closing can lie past the cut. */
function mayBeCopied({ status, history, writes }: Task, parent: ChatId): boolean {
  const closing = history?.findLast((entry) => entry.status === "open")?.rev;
  return status === "open" || !!writes?.some(({ rev, chat }) => rev === closing && chat === parent);
}

/**
 * Stores the periods that survive a cut. If the last one here is inherited, its task is first
 * copied as it was at the cut, and the parent's writes in it become the fork's own.
 */
export function takeOver(chat: Chat, plan: Pick<CutPlan, "surviving" | "revision">): Copied {
  const { surviving, revision } = plan;
  const forked = chat.parent ? true : undefined;
  const save = (all: TaskPeriod[]): Chat =>
    changeState(chat, (state) => ({ ...withPeriods(chat, state, all), forked }));
  const isHere = ({ project }: TaskPeriod): boolean => project === chat.here.project;
  const last = surviving.findLast(isHere);
  const source = last?.of ? taskOf(chat, last) : undefined;
  const parent = last?.of;
  if (!last || !parent || (last.task && !(source && mayBeCopied(source, parent))))
    return { chat: save(surviving), warnings: [] };

  // Making the copy is no turn's doing, so no rewind undoes it.
  const writer = lastingWriterOf(chat);
  const rules = bestEffort(() => readRules(chat.here)) ?? NO_RULES;
  const make = (task: Task, id: TaskId): { list: Task } => {
    const copy = copyTask(task, Math.min(revision, task.revision), id, {
      at: writer.at,
      lists: [rules],
    });
    const writes = copy.writes?.map((write) =>
      write.chat === parent ? { ...write, chat: chat.id } : write,
    );
    const start = { worktree: chat.here.worktree, startedAt: writer.at, startedBy: chat.id };
    return { list: { ...copy, writes, ...start } };
  };
  const task = source && createTask(writer, (id) => make(source, id)).after;
  const adopt = (period: TaskPeriod): TaskPeriod =>
    isHere(period) && period.of === parent && period.task === last.task
      ? { ...period, task: task?.id, of: undefined }
      : period;
  const linked = task
    ? afterSaving(`Task ${task.id} was saved`, () => save(surviving.map(adopt)))
    : save(surviving.map(adopt));
  if (!source || !task) return { chat: linked, warnings: [] };
  const copy = { from: source.id, to: task.id };
  return { chat: linked, copy, warnings: noteUse(chat.here, task, chat.id) };
}

/**
 * For a fork that calls another tool before it syncs. Nothing but the clock says what its parent
 * has done since the fork began, so this is a first guess, and the chat is still asked to sync.
 */
export function copyBeforeSync(chat: Chat): Copied {
  const periods = parentPeriods(chat);
  const cutAt = chat.memory.cutAt ?? chat.log[0]?.at ?? Date.now();
  const last = periods.findLast(({ project }) => project === chat.here.project) ?? periods.at(-1);
  if (!last) return { chat, warnings: [] };
  const writes = periods.flatMap(
    (period) => taskOf(chat, period)?.writes?.filter((write) => write.chat === period.of) ?? [],
  );
  const moments = [...writes, ...periods.map(({ at, revision }) => ({ at, rev: revision }))];
  // If the clock has stepped back, it says nothing. The sync can still undo what is too much.
  const later = moments.some(({ at }) => at > Date.now())
    ? []
    : moments.filter(({ at }) => at > cutAt);
  const revision = Math.min(...later.map(({ rev }) => rev - 1));
  const surviving = periods.filter((period) => period.revision <= revision);
  const copied = takeOver(chat, { revision, surviving });
  if (chat.memory.sync || !copied.copy) return copied;
  const sync = chat.memory.compactedAt ? "missed" : "pending";
  return { ...copied, chat: addToLog(copied.chat, { kind: "note", sync, cutAt }) };
}

/** For a fork that takes up the task which its parent only carried: it works on a copy of that. */
export function copyCarried(chat: Chat): Copied {
  const { carried: task, parent: of, here, state } = chat;
  const revision = lastRevision(chat);
  const period = {
    ...stampOf(chat),
    cutAt: undefined,
    revision,
    project: here.project,
    task,
    of,
    carried: task,
  };
  const surviving = [...(state.periods ?? []), period];
  const copied = takeOver(chat, { revision, surviving });
  return { ...copied, chat: addToLog(copied.chat, { kind: "note", carried: null }) };
}
