// Which task a chat worked on from which revision. A rewind or a fork finds its place by these.
import { bestEffort } from "../../base/retry.ts";
import type { ProjectId, TaskId } from "../../core/items/ids.ts";
import type { TaskPeriod } from "../../core/items/schema.ts";
import type { ChatState } from "../../store/records/values.ts";
import { findTask } from "../items/read-list.ts";
import type { Writer } from "../items/write-list.ts";
import { latestResult } from "../project/activity.ts";
import { addToLog, type Chat, changeState, isSideChat, readState } from "./chat.ts";

/** A rewind reaches back over this many changes of task. */
const PERIODS_KEPT = 100;

export function revisionOf(data: string, project: ProjectId, task?: TaskId): number {
  return (task && bestEffort(() => findTask({ data, project }, task)?.revision)) || 0;
}

/** The periods that a fork has yet to take over. They name the chat that they were of. */
export function parentPeriods(chat: Chat): TaskPeriod[] {
  const { parent, state } = chat;
  if (!parent || isSideChat(chat) || state.forked || state.periods?.length) return [];
  const periods = readState(chat.data, parent).periods ?? [];
  return periods.map((period) => ({ ...period, of: period.of ?? parent, cutAt: undefined }));
}

/** The newest revision that a chat can have been told. */
export function lastRevision(chat: Chat): number {
  const { data, memory, here } = chat;
  const last = (chat.state.periods ?? parentPeriods(chat)).at(-1);
  const tasks = [last, memory.carried, { ...here, task: chat.carried }];
  const revisions = tasks.map((link) => (link ? revisionOf(data, link.project, link.task) : 0));
  return Math.max(last?.revision ?? 0, memory.revision ?? 0, ...revisions);
}

export const owesSync = ({ memory }: Chat): boolean =>
  memory.sync === "pending" || memory.sync === "missed";

/** Where the chat stands, as a later rewind needs to know it. */
export function stampOf(chat: Chat): Pick<TaskPeriod, "at" | "window" | "compactedAt" | "cutAt"> {
  const cutAt = owesSync(chat) ? chat.memory.cutAt : undefined;
  return { at: Date.now(), window: chat.window, compactedAt: chat.memory.compactedAt ?? 0, cutAt };
}

/** Each project's last period says what a chat is linked to there. */
export function withPeriods(chat: Chat, state: ChatState, all: TaskPeriod[]): ChatState {
  const last = new Map(all.map((period) => [period.project, period]));
  const touched = new Set([...(state.periods ?? []), ...all].map(({ project }) => project));
  const untouched = (state.links ?? []).filter(({ project }) => !touched.has(project));
  const links = all.flatMap((period) => {
    const { project, task, of } = period;
    if (last.get(project) !== period || !task || of) return [];
    const known =
      project !== chat.here.project && state.links?.find((link) => link.project === project);
    const own = { worktree: chat.here.worktree, byToken: chat.byToken || undefined };
    return { ...own, ...known, project, task };
  });
  return { ...state, links: [...untouched, ...links], periods: all.slice(-PERIODS_KEPT) };
}

/** From `revision` on, the chat works on `task` here, or on none. */
export function beginPeriod(chat: Chat, task: TaskId | undefined, revision: number): Chat {
  const { here, carried } = chat;
  const period = { ...stampOf(chat), revision, project: here.project, task, carried };
  // A fork that picks its own task takes over its parent's periods, and has nothing to undo.
  const inherited = parentPeriods(chat);
  const forked = inherited.length ? { forked: true } : {};
  const begun = changeState(chat, (state) =>
    withPeriods(chat, { ...state, ...forked }, [...(state.periods ?? inherited), period]),
  );
  const wasCarrying = task && (chat.memory.carried || chat.carried);
  if (!wasCarrying && !inherited.length) return begun;
  // What it was told of the task that it carried stays a revision that it may pass to a sync.
  const carrying = wasCarrying ? { carried: null, revision: lastRevision(chat) } : {};
  const sync = inherited.length ? "done" : undefined;
  return bestEffort(() => addToLog(begun, { kind: "note", sync, ...carrying })) ?? begun;
}

/** Whether the chat's last period is on the task that it is linked to here. */
export function isInPeriod({ state, here, task }: Chat): boolean {
  const last = state.periods?.at(-1);
  return last?.project === here.project && last.task === task && !last.of;
}

export function writerOf(chat: Chat): Writer {
  const { here, key, id, log } = chat;
  return { ...stampOf(chat), here, key, chat: id, cites: latestResult(log) };
}

/** Writes for a chat what no rewind of that chat may undo. */
export const lastingWriterOf = (chat: Chat): Writer => ({ ...writerOf(chat), chat: undefined });
