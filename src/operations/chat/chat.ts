// A chat as the store knows it: its link, its log, and where it is.
import { isRefusal } from "../../base/refusal.ts";
import { bestEffort, retry } from "../../base/retry.ts";
import type { ChatId, TaskId } from "../../core/items/ids.ts";
import { get, update } from "../../store/engine/keyval.ts";
import { logFile, type Project } from "../../store/engine/paths.ts";
import { notSaved, reading } from "../../store/engine/problems.ts";
import type { Location } from "../../store/project/locate.ts";
import type { Store } from "../../store/records/key.ts";
import {
  appendEntry,
  type LogEntry,
  type Memory,
  readEntries,
  recall,
} from "../../store/records/log.ts";
import { CHAT_ENTRIES, trimLog } from "../../store/records/trim-logs.ts";
import { type ChatState, storedChat } from "../../store/records/values.ts";
import { isOpen } from "../items/read-list.ts";

export { type LogEntry, OWED, promptsIn } from "../../store/records/log.ts";
export { readToken } from "../../store/records/token.ts";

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

/** Works out the rest of a chat from its state and its log. */
function withDerivedFields(chat: Omit<Chat, "memory">): Chat {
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
  return withDerivedFields({
    ...store,
    ...origin,
    state,
    here,
    log: readLog(store.data, origin.id),
  });
}

export function changeState(chat: Chat, change: (state: ChatState) => ChatState): Chat {
  const state = update(storedChat(chat.data, chat.id), (stored) => {
    const changed = change(stored ?? {});
    return JSON.stringify(changed) === JSON.stringify(stored ?? {}) ? stored : changed;
  });
  return withDerivedFields({ ...chat, state: state ?? {} });
}

export function addToLog(chat: Chat, entry: Omit<LogEntry, "at">): Chat {
  const file = logFile(chat.data, chat.id);
  try {
    retry(() => appendEntry(file, entry));
  } catch (error) {
    throw notSaved(chat.data, error);
  }
  if (chat.log.length >= CHAT_ENTRIES.most) bestEffort(() => trimLog(file));
  return withDerivedFields({ ...chat, log: [...chat.log, { ...entry, at: Date.now() }] });
}

export const isSideChat = (chat: Chat): boolean =>
  !!chat.parent && !!(chat.isSide || chat.memory.ephemeral);
