// When and where tasks were worked on.
import { hmac } from "../base/hash.ts";
import { ifPossible } from "../base/retry.ts";
import type { Citation, Task } from "../intent/schema.ts";
import { changedAt } from "../intent/task.ts";
import type { Location } from "../store/location.ts";
import { appendEntry, type Candidate, readEntries, rewriteLog } from "../store/log.ts";
import { logFile, type Project, usesFile } from "../store/paths.ts";
import { readTaskSummary } from "../store/rendered.ts";
import {
  HOURS,
  hoursSince,
  lastUses,
  NO_CHAT,
  plainlyLast,
  trimUses,
  type Use,
  usesHere,
  worktreeDates,
  worktreeOf,
} from "../store/uses.ts";

export const IDLE_DAYS = HOURS.offered / 24;

const fileOf = ({ data, project }: Project): string => usesFile(data, project);

/** Keeps a task among those that new chats are offered. Gives a warning if it cannot. */
export function noteUse(here: Location, task: Task, chat?: string): string[] {
  const use = {
    task: task.id,
    chat: chat ?? NO_CHAT,
    worktree: chat ? here.worktree : task.worktree,
  };
  const isNoted = ifPossible(() => appendEntry(fileOf(here), use) ?? true);
  ifPossible(() => trimUses(fileOf(here)));
  return isNoted
    ? []
    : ["Saved, but new chats may not be offered this task. Check the disk and the data folder."];
}

/** For restored tasks, which were last used when they last changed. */
export function noteOldUses(here: Location, tasks: Task[]): void {
  const uses = tasks.map((task) => ({
    task: task.id,
    chat: NO_CHAT,
    worktree: task.worktree,
    at: changedAt(task),
  }));
  ifPossible(() => {
    rewriteLog(fileOf(here), lastUses(uses).reverse());
    trimUses(fileOf(here));
  });
}

/** Hooks skip a closed task anyway. This only spares them a look at it. */
export function dropUses(here: Project, task: string): void {
  ifPossible(() => {
    const uses = readEntries<Use>(fileOf(here));
    if (uses.some((use) => use.task === task))
      rewriteLog(
        fileOf(here),
        uses.filter((use) => use.task !== task),
      );
  });
}

export interface Activity {
  /** Whether a task's chats last worked in this worktree. */
  isHere(task: Task): boolean;
  usedAt(task: Task): number;
  isIdle(task: Task): boolean;
  /** The open task here that was plainly used last. */
  current(): string | undefined;
  /** The newest result in the chat that last worked on a task. */
  lastResult(task: string): Citation | undefined;
}

export function readActivity(key: string, here: Location): Activity {
  const local = ifPossible(() => usesHere(key, here)) ?? [];
  const all = lastUses([...local, ...(ifPossible(() => readEntries<Use>(fileOf(here))) ?? [])]);
  const dates = ifPossible(() => worktreeDates(key, here)) ?? new Map();
  const usedAt = (task: Task): number =>
    Math.max(changedAt(task), all.find((use) => use.task === task.id)?.at ?? 0);
  const mainWorktree = hmac(key, "");
  // Without the folder, as for a call by token, there is no telling whether a worktree is gone.
  const startedIn = ({ worktree, startedAt }: Task): string =>
    here.gitFolder ? worktreeOf(mainWorktree, dates, { worktree, at: startedAt }) : worktree;
  return {
    usedAt,
    isIdle: (task) => hoursSince(usedAt(task)) > HOURS.offered,
    isHere(task) {
      if (local.some((use) => use.task === task.id)) return true;
      return (
        (!here.gitFolder || !all.some((use) => use.task === task.id)) &&
        startedIn(task) === here.worktree
      );
    },
    current() {
      const open: Use[] = [];
      for (const use of local.filter(({ at }) => hoursSince(at) < HOURS.offered)) {
        // A task that cannot be read may well be open.
        if (ifPossible(() => readTaskSummary(here, use.task)) !== null) open.push(use);
        if (open.some(({ task }) => task !== open[0]?.task)) break;
      }
      return plainlyLast(open);
    },
    lastResult(task) {
      const use = all.find((each) => each.task === task && each.chat !== NO_CHAT);
      return use && ifPossible(() => latestResult(readEntries(logFile(here.data, use.chat))));
    },
  };
}

/** The last reply that a chat's hooks saw, as an acceptance cites it. */
export function latestResult(log: Candidate[]): Citation | undefined {
  const result = log.findLast(({ kind, hash }) => (kind === "result" || kind === "end") && hash);
  return result && { event: result.event, hash: result.hash as string, at: result.at };
}
