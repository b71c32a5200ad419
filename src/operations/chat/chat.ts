// A chat as the store knows it: its link, its log, and where it is.
import { isRefusal } from "../../base/refusal.ts";
import { bestEffort, retry } from "../../base/retry.ts";
import type { ChatId, Holder, ProjectId, TaskId } from "../../core/items/ids.ts";
import type { TaskPeriod } from "../../core/items/schema.ts";
import { get, update } from "../../store/engine/keyval.ts";
import { logFile, type Project } from "../../store/engine/paths.ts";
import { notSaved, reading } from "../../store/engine/problems.ts";
import type { Location } from "../../store/project/locate.ts";
import type { Store } from "../../store/records/key.ts";
import {
  appendEntry,
  type LogEntry,
  type Memory,
  OWED,
  readEntries,
  recall,
} from "../../store/records/log.ts";
import { standingMark } from "../../store/records/standing-markers.ts";
import { trimLog } from "../../store/records/trim-logs.ts";
import { type ChatState, storedChat } from "../../store/records/values.ts";
import { findTask, isOpen } from "../items/read-list.ts";
import type { Writer } from "../items/write-list.ts";
import { latestResult } from "../project/activity.ts";

export { readToken } from "../../store/records/token.ts";
export type { LogEntry };
export { OWED };

/** A rewind reaches back over this many changes of task. */
const PERIODS_KEPT = 100;

/** What a call says about the chat that it comes from. Ids are hashed. */
export interface Origin {
  id: ChatId;
  /** The chat that it was forked from. */
  parent?: ChatId;
  /** The call says that it is a side chat's. To the hooks, one with a transcript is a fork. */
  isSide?: boolean;
  /** How many compactions its history holds, if Codex says. */
  window?: number;
  byToken: boolean;
  locate: () => Location;
}

/** A chat at one moment. A change to it gives a new one. */
export interface Chat extends Store, Origin {
  here: Location;
  state: ChatState;
  log: LogEntry[];
  memory: Memory;
  /** The open task that it is linked to in this project. */
  task?: TaskId;
  /** With no such task: the one that it carries from before /clear. */
  carried?: TaskId;
  /** The mark of the other tasks' standing items when the call began. */
  standing?: string;
}

/** It throws, because an unreadable log must not pass for one in which no hook has run. */
export const readLog = (data: string, chat: ChatId): LogEntry[] =>
  reading(`This chat's log in ${data}`, () => readEntries(logFile(data, chat)));

export const readState = (data: string, chat: ChatId): ChatState =>
  get(storedChat(data, chat)) ?? {};

export function linkedTask(state: ChatState, here: Project): TaskId | undefined {
  const link = state.links?.find(({ project }) => project === here.project);
  return link && isOpen(here, link.task) ? link.task : undefined;
}

export const parentMemory = ({ data, parent }: Store & Origin): Memory | undefined =>
  parent ? bestEffort(() => recall(readLog(data, parent))) : undefined;

function settled(chat: Omit<Chat, "memory">): Chat {
  const memory = recall(chat.log);
  const task = linkedTask(chat.state, chat.here);
  // A fork of a chat that was carrying a task from before /clear carries it too.
  const link =
    memory.carried === undefined && chat.parent ? parentMemory(chat)?.carried : memory.carried;
  const carries = !task && link?.project === chat.here.project && isOpen(chat.here, link.task);
  return { ...chat, memory, task, carried: carries ? link.task : undefined };
}

/** As in the hooks, a chat whose folder cannot be found is taken to be where it last linked. */
function findHere(data: string, origin: Origin, state: ChatState): Location {
  try {
    return origin.locate();
  } catch (error) {
    const link = state.links?.at(-1);
    if (!link || !isRefusal(error, "no_project")) throw error;
    return { data, project: link.project, worktree: link.worktree };
  }
}

export function openChat(store: Store, origin: Origin): Chat {
  const state = readState(store.data, origin.id);
  const here = findHere(store.data, origin, state);
  const chat = settled({ ...store, ...origin, state, here, log: readLog(store.data, origin.id) });
  return { ...chat, standing: bestEffort(() => standingMark(here, chat.task)) };
}

export function changeState(chat: Chat, change: (state: ChatState) => ChatState): Chat {
  const state = update(storedChat(chat.data, chat.id), (stored) => {
    const changed = change(stored ?? {});
    return JSON.stringify(changed) === JSON.stringify(stored ?? {}) ? stored : changed;
  });
  return settled({ ...chat, state: state ?? {} });
}

export function addToLog(chat: Chat, entry: Omit<LogEntry, "at">): Chat {
  const file = logFile(chat.data, chat.id);
  try {
    retry(() => appendEntry(file, entry));
  } catch (error) {
    throw notSaved(chat.data, error);
  }
  bestEffort(() => trimLog(file));
  return settled({ ...chat, log: [...chat.log, { ...entry, at: Date.now() }] });
}

export function revisionOf(data: string, project: ProjectId, task?: TaskId): number {
  return (task && bestEffort(() => findTask({ data, project }, task)?.revision)) || 0;
}

export const isSideChat = (chat: Chat): boolean =>
  !!chat.parent && !!(chat.isSide || chat.memory.ephemeral);

/** The periods that a fork has yet to take over. They name the chat that they were of. */
export function parentPeriods(chat: Chat): TaskPeriod[] {
  const { parent, state } = chat;
  if (!parent || isSideChat(chat) || state.forked || state.stretches?.length) return [];
  const periods = readState(chat.data, parent).stretches ?? [];
  return periods.map((period) => ({ ...period, of: period.of ?? parent, cutAt: undefined }));
}

/** The newest revision that a chat can have been told. */
export function lastRevision(chat: Chat): number {
  const { data, memory, here } = chat;
  const last = (chat.state.stretches ?? parentPeriods(chat)).at(-1);
  const tasks = [last, memory.carried, { ...here, task: chat.carried }];
  const revisions = tasks.map((link) => (link ? revisionOf(data, link.project, link.task) : 0));
  return Math.max(last?.revision ?? 0, memory.revision ?? 0, ...revisions);
}

export const owesSync = ({ memory }: Chat): boolean =>
  memory.sync === "pending" || memory.sync === "missed";

/** Where the chat stands, as a later rewind needs to know it. */
function stampOf(chat: Chat): Pick<Writer, "at" | "window" | "compactedAt" | "cutAt"> {
  const cutAt = owesSync(chat) ? chat.memory.cutAt : undefined;
  return { at: Date.now(), window: chat.window, compactedAt: chat.memory.compactedAt ?? 0, cutAt };
}

/** Each project's last period says what a chat is linked to there. */
export function withPeriods(chat: Chat, state: ChatState, all: TaskPeriod[]): ChatState {
  const last = new Map(all.map((period) => [period.project, period]));
  const touched = new Set([...(state.stretches ?? []), ...all].map(({ project }) => project));
  const untouched = (state.links ?? []).filter(({ project }) => !touched.has(project));
  const links = all.flatMap((period) => {
    const { project, task, of } = period;
    if (last.get(project) !== period || !task || of) return [];
    const known =
      project !== chat.here.project && state.links?.find((link) => link.project === project);
    const own = { worktree: chat.here.worktree, byToken: chat.byToken || undefined };
    return { ...own, ...known, project, task };
  });
  return { ...state, links: [...untouched, ...links], stretches: all.slice(-PERIODS_KEPT) };
}

/** From `revision` on, the chat works on `task` here, or on none. */
export function beginPeriod(chat: Chat, task: TaskId | undefined, revision: number): Chat {
  const { here, carried } = chat;
  const period = { ...stampOf(chat), revision, project: here.project, task, carried };
  // A fork that picks its own task takes over its parent's periods, and has nothing to undo.
  const inherited = parentPeriods(chat);
  const forked = inherited.length ? { forked: true } : {};
  const begun = changeState(chat, (state) =>
    withPeriods(chat, { ...state, ...forked }, [...(state.stretches ?? inherited), period]),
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
  const last = state.stretches?.at(-1);
  return last?.project === here.project && last.task === task && !last.of;
}

export const holderOf = (chat: Chat): Holder => chat.task ?? chat.id;

/** The holders whose pending rules the hooks give a chat: the first that has any. */
export const holdersFor = (chat: Chat): (Holder | undefined)[] =>
  chat.task ? [chat.task] : [chat.id, chat.carried];

export function writerOf(chat: Chat): Writer {
  const { here, key, id, log } = chat;
  return {
    ...stampOf(chat),
    here,
    key,
    chat: id,
    holder: holderOf(chat),
    cites: latestResult(log),
  };
}

/** Writes for a chat what no rewind of that chat may undo. */
export const lastingWriterOf = (chat: Chat): Writer => ({ ...writerOf(chat), chat: undefined });

/** `turn` is the turn's hash, where a later call must be able to tell that it is the same turn. */
export function setPaused(chat: Chat, paused: boolean, turn: string | undefined): Chat {
  if (paused === !!chat.state.paused) return chat;
  if (paused) {
    const pause = { paused, pausedIn: turn, pausedAfter: lastRevision(chat) };
    return changeState(chat, (state) => ({ ...state, ...pause }));
  }
  // The chat may have been compacted unseen, so it is owed a snapshot before the pause ends.
  const owing = addToLog(chat, { kind: "note", seen: OWED });
  const unpause = { paused: undefined, pausedIn: undefined, unpausedIn: turn };
  return changeState(owing, (state) => ({ ...state, ...unpause }));
}
