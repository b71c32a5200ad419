// When and where tasks were worked on.

import { existsSync, resolve } from "../../base/builtins.ts";
import { namesIn, readText } from "../../base/files.ts";
import { hmac } from "../../base/hash.ts";
import { bestEffort } from "../../base/retry.ts";
import type { ChatId, TaskId } from "../../core/items/ids.ts";
import type { Citation, Task } from "../../core/items/schema.ts";
import { changedAt } from "../../core/items/task.ts";
import { logFile, type Project, usesFile } from "../../store/engine/paths.ts";
import {
  chooseLast,
  findOffer,
  HOUR,
  IDLE_DAYS,
  NO_CHAT,
  type Use,
} from "../../store/project/find-offer.ts";
import type { Location, Repository } from "../../store/project/locate.ts";
import { appendEntry, type LogEntry, readEntries } from "../../store/records/log.ts";
import { rewriteLog, trimUses } from "../../store/records/trim-logs.ts";
import { isOpen } from "../items/read-list.ts";

export { IDLE_DAYS };

const fileOf = ({ data, project }: Project): string => usesFile(data, project);

/** Keeps a task among those that new chats are offered. Gives a warning if it cannot. */
export function noteUse(here: Location, task: Task, chat?: ChatId): string[] {
  const worktree = chat ? here.worktree : task.worktree;
  const branch = worktree === here.worktree ? here.branch : undefined;
  const use = { task: task.id, chat: chat ?? NO_CHAT, worktree, branch };
  const isNoted = bestEffort(() => appendEntry(fileOf(here), use) ?? true);
  bestEffort(() => trimUses(fileOf(here)));
  return isNoted
    ? []
    : ["Saved, but new chats may not be offered this task. Check the disk and the data folder."];
}

/** For restored tasks: each open one counts as last used when it last changed. */
export function noteOldUses(here: Location, tasks: Task[]): void {
  const uses = tasks
    .filter(({ status }) => status === "open")
    .map((task) => ({
      task: task.id,
      chat: NO_CHAT,
      worktree: task.worktree,
      at: changedAt(task),
    }));
  bestEffort(() => {
    rewriteLog(fileOf(here), () => uses.sort((a, b) => a.at - b.at));
    trimUses(fileOf(here));
  });
}

/** Hooks skip a closed task anyway. This frees its place among the five that are offered. */
export function dropUses(here: Project, task: TaskId): void {
  const isOfTask = (use: Use): boolean => use.task === task;
  const without = (uses: Use[]): Use[] =>
    uses.some(isOfTask) ? uses.filter((use) => !isOfTask(use)) : uses;
  bestEffort(() => rewriteLog(fileOf(here), without));
}

export interface Activity {
  /** Whether a task's chats last worked in this worktree. */
  isHere(task: Task): boolean;
  usedAt(task: Task): number;
  isIdle(task: Task): boolean;
  /** The open task that was plainly used last on this branch, or if it has none, in this worktree. */
  current(): TaskId | undefined;
  /** The newest result in the chat that last worked on a task. */
  lastResult(task: TaskId): Citation | undefined;
}

/** The worktrees that still exist, apart from the main checkout. */
function worktreesOf(key: string, { git }: Repository): string[] {
  const records = `${git}/worktrees`;
  return namesIn(records)
    .filter((name) => existsSync(resolve(records, name, readText(`${records}/${name}/gitdir`))))
    .map((name) => hmac(key, name));
}

export function readActivity(key: string, here: Location): Activity {
  const all = (bestEffort(() => readEntries<Use>(fileOf(here))) ?? []).reverse();
  const usedAt = (task: Task): number =>
    Math.max(changedAt(task), all.find((use) => use.task === task.id)?.at ?? 0);
  const { repository } = here;
  const others =
    repository?.name === "" ? bestEffort(() => worktreesOf(key, repository)) : undefined;
  // The tasks of a worktree that is gone belong to the main checkout.
  const belongsHere = ({ worktree }: Pick<Use, "worktree">): boolean =>
    worktree === here.worktree || (!!others && !others.includes(worktree));
  return {
    usedAt,
    isIdle: (task) => usedAt(task) < Date.now() - IDLE_DAYS * 24 * HOUR,
    isHere(task) {
      const uses = all.filter((use) => use.task === task.id);
      const isLastOfChat = (use: Use): boolean =>
        use === uses.find(({ chat }) => chat === use.chat);
      return (uses.length ? uses.filter(isLastOfChat) : [task]).some(belongsHere);
    },
    current() {
      const ifOpen = (_: Location, name: string): { name: string } | null =>
        isOpen(here, name) ? { name } : null;
      const offer = bestEffort(() => findOffer(here, ifOpen)) ?? [];
      // At the command line, a command's use counts as much as a chat's.
      const uses = offer.map((use) => ({ ...use, chat: NO_CHAT }));
      return chooseLast(here, uses, Infinity)?.task;
    },
    lastResult(task) {
      const use = all.find((each) => each.task === task && each.chat !== NO_CHAT);
      return use && bestEffort(() => latestResult(readEntries(logFile(here.data, use.chat))));
    },
  };
}

/** The last reply that a chat's hooks saw, as an acceptance cites it. */
export function latestResult(log: LogEntry[]): Citation | undefined {
  const result = log.findLast(({ kind, hash }) => (kind === "result" || kind === "end") && hash);
  return result && { event: result.event, hash: result.hash as string, at: result.at };
}
