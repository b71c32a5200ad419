// A fork inherits its parent's history, and gets its own copy of the task that it shows.
import { afterSaving, warningFrom } from "../../base/refusal.ts";
import { bestEffort } from "../../base/retry.ts";
import { copyTask, inheritPending } from "../../core/history/undo.ts";
import type { Authorship, ItemList, Task } from "../../core/items/schema.ts";
import { entriesOf } from "../../core/items/task.ts";
import { recall } from "../../store/records/log.ts";
import type { TaskPeriod } from "../../store/records/values.ts";
import { findTask } from "../items/read-list.ts";
import { changeRules, createTask } from "../items/write-list.ts";
import { noteUse } from "../project/activity.ts";
import {
  addToLog,
  type Chat,
  changeState,
  lastingWriterOf,
  linkedTask,
  readLog,
  readState,
  withPeriods,
} from "./chat.ts";

export interface Copied {
  chat: Chat;
  /** Says which task was copied to which. */
  copy?: { from: string; to: string };
  warnings: string[];
}

/** What the model is told of a copy, if one was made. */
export const describeCopy = (copy: Copied["copy"]): string[] =>
  copy
    ? [
        `This fork has its own copy of ${copy.from}, named ${copy.to}. Its items keep their numbers.`,
      ]
    : [];

export const taskOf = (chat: Chat, { project, task }: TaskPeriod): Task | undefined =>
  task ? findTask({ data: chat.data, project }, task) : undefined;

export const isSideChat = (chat: Chat): boolean =>
  !!chat.parent && !!(chat.isSide || chat.memory.ephemeral);

/** A side chat reads the task of the chat that it came from. */
export function sideTask(chat: Chat): string | undefined {
  return isSideChat(chat)
    ? linkedTask(readState(chat.data, chat.parent as string), chat.here)
    : undefined;
}

/** When the fork began. An older Codex does not tell the hooks, so then it is the first event. */
export const forkedAt = (chat: Chat): number => chat.memory.cutAt ?? chat.log[0]?.at ?? Date.now();

/** The stretches that a fork has yet to take over. They name the chat that they were of. */
export function parentStretches(chat: Chat): TaskPeriod[] {
  const { parent, state } = chat;
  if (!parent || isSideChat(chat) || state.forked || state.stretches?.length) return [];
  const stretches = readState(chat.data, parent).stretches ?? [];
  return stretches
    .filter(({ at }) => at <= forkedAt(chat))
    .map((period) => ({ ...period, of: period.of ?? parent }));
}

/** A fork of a chat that was carrying a task from before /clear carries it too. */
export function parentCarried(chat: Chat): Chat["memory"]["carried"] {
  return chat.parent
    ? bestEffort(() => recall(readLog(chat.data, chat.parent as string)).carried)
    : undefined;
}

/**
 * Whether a change after `revision` reached the parent in a turn, which must then lie past the cut.
 */
export function wasSeenByParent(
  chat: Chat,
  { of }: TaskPeriod,
  task: Task | undefined,
  revision: number,
): boolean {
  if (!of || !task) return false;
  const log = bestEffort(() => readLog(chat.data, of)) ?? [];
  const prompt = log.findLast(({ kind, at }) => kind === "prompt" && at <= forkedAt(chat));
  return entriesOf(task).some(
    ({ rev = 0, at }) => rev > revision && at <= (prompt?.at ?? Infinity),
  );
}

/**
 * A task that the person closed stays closed. Only the parent's own closing can lie past the cut.
 */
function mayBeCopied(task: Task, parent: string): boolean {
  const closing = task.history?.findLast(({ status }) => status === "open")?.rev;
  return (
    task.status === "open" ||
    !!task.writes?.some(({ rev, chat }) => rev === closing && chat === parent)
  );
}

/** Each inherited write gets a revision of its own, so that a rewind of the fork can undo it. */
function inheritRules(
  rules: ItemList,
  period: TaskPeriod,
  to: string,
  revision: number,
  chat: string,
): ItemList {
  const writeOf = (rev?: number): Authorship | undefined =>
    rules.writes?.find((write) => write.rev === rev && write.chat === period.of);
  const inherited = new Map<number | undefined, number>();
  const result = inheritPending(rules, (period.task ?? period.of) as string, to, {
    isAfterCut: (rev) => (writeOf(rev)?.told ?? 0) > revision,
    revisionFor(rev) {
      if (!inherited.has(rev)) inherited.set(rev, rules.revision + inherited.size + 1);
      return inherited.get(rev) as number;
    },
  });
  if (result === rules) return rules;
  const writes = [...inherited].flatMap(([old, rev]) => {
    const write = writeOf(old);
    return write ? { ...write, rev, chat } : [];
  });
  return {
    ...result,
    revision: rules.revision + inherited.size,
    writes: [...(rules.writes ?? []), ...writes],
  };
}

const lastHere = (chat: Chat, stretches: TaskPeriod[]): TaskPeriod | undefined =>
  stretches.findLast(({ project }) => project === chat.here.project);

/**
 * Stores a chat's stretches. If the last here is inherited, its task is first copied as it was at
 * `revision`, and the parent's writes in it become the fork's own.
 */
export function takeOver(chat: Chat, stretches: TaskPeriod[], revision: number): Copied {
  const save = (all: TaskPeriod[]): Chat =>
    changeState(chat, (state) => ({
      ...withPeriods(chat, state, all),
      forked: chat.parent ? true : undefined,
    }));
  const last = lastHere(chat, stretches);
  if (!last?.of) return { chat: save(stretches), warnings: [] };

  // Making the copy is no turn's doing, so no rewind undoes it.
  const writer = lastingWriterOf(chat);
  const inheritRulesAs = (holder: string): string[] =>
    warningFrom("The parent's unconfirmed rules were not copied.", () =>
      changeRules(writer, (rules) => inheritRules(rules, last, holder, revision, chat.id)),
    );
  if (!last.task) {
    const own = stretches.map((each) => (each === last ? { ...each, of: undefined } : each));
    return { chat: save(own), warnings: inheritRulesAs(chat.id) };
  }
  const source = findTask(chat.here, last.task);
  if (!source || !mayBeCopied(source, last.of)) return { chat: save(stretches), warnings: [] };

  const { after: task } = createTask(writer, (id) => {
    const copy = copyTask(source, Math.min(revision, source.revision), id);
    const writes = copy.writes?.map((write) =>
      write.chat === last.of ? { ...write, chat: chat.id } : write,
    );
    return {
      ...copy,
      writes,
      worktree: chat.here.worktree,
      startedAt: writer.at,
      startedBy: chat.id,
    };
  });
  const adopt = (period: TaskPeriod): TaskPeriod =>
    period.of === last.of && period.task === source.id && period.project === last.project
      ? { ...period, task: task.id, of: undefined }
      : period;
  const linked = afterSaving(`Task ${task.id} was saved`, () => save(stretches.map(adopt)));

  return {
    chat: linked,
    copy: { from: source.id, to: task.id },
    warnings: [...inheritRulesAs(task.id), ...noteUse(chat.here, task, chat.id)],
  };
}

/**
 * For a fork that calls another tool before it syncs: the copy is of the task as the parent had it
 * when the fork began. The cut may lie earlier, so the chat is still asked to sync.
 */
export function copyBeforeSync(chat: Chat): Copied {
  const stretches = parentStretches(chat);
  const last = lastHere(chat, stretches) ?? stretches.at(-1);
  if (!last) return { chat, warnings: [] };
  const cutAt = forkedAt(chat);
  const writes = taskOf(chat, last)?.writes;
  const firstLater = writes?.find((write) => write.chat === last.of && write.at > cutAt);
  const copied = takeOver(chat, stretches, firstLater ? firstLater.rev - 1 : Infinity);
  if (chat.memory.sync || !copied.copy) return copied;
  const sync = chat.memory.compactedAt ? "missed" : "pending";
  return { ...copied, chat: addToLog(copied.chat, { kind: "sync", sync, cutAt }) };
}

/**
 * For a fork whose first call starts or picks a task: it needs no copy, and has nothing to undo.
 */
export function leaveParentTask(chat: Chat): Chat {
  const stretches = parentStretches(chat);
  if (!stretches.length) return chat;
  const own = changeState(chat, (state) => ({ ...state, stretches, forked: true }));
  return addToLog(own, { kind: "sync", sync: "done" });
}
