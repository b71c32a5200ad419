// @hook-section Which tasks were used lately

import type { ChatId, TaskId, WorktreeId } from "../../core/items/ids.ts";
import { type Link, readEntries } from "../records/log.ts";
import type { Location } from "./locate.ts";

/** That a chat, or the command line, worked on a task in a worktree and on a branch. */
export interface Use {
  task: TaskId;
  chat: ChatId;
  worktree: WorktreeId;
  branch?: string;
  at: number;
}

export type Offered = Use & { name?: string };

export const HOUR = 3_600_000;
export const IDLE_DAYS = 14;
export const NO_CHAT = "none";

type TaskReader = (here: Location, task: TaskId) => { name?: string } | null;

/** The recent uses of five open tasks, with their names: this worktree's and branch's first. */
export function findOffer(here: Location, taskOf: TaskReader): Offered[] {
  const nearness = (use: Use): number =>
    (use.worktree === here.worktree ? 2 : 0) + (use.branch === here.branch ? 1 : 0);
  const uses = readEntries<Use>(`${here.data}/uses/${here.project}.jsonl`)
    .reverse()
    .filter((use) => use.at > Date.now() - IDLE_DAYS * 24 * HOUR)
    .sort((a, b) => nearness(b) - nearness(a) || b.at - a.at);
  const tasks = [...new Set(uses.map((use) => use.task))].slice(0, 5);
  const names = new Map(tasks.map((task) => [task, taskOf(here, task)?.name]));
  return uses.map((use) => ({ ...use, name: names.get(use.task) })).filter(({ name }) => name);
}

/** Codex does not say which chat was cleared, so a task is taken only if it plainly came last. */
export function chooseLast(
  { project, worktree, branch }: Location,
  offer: Use[],
  hours: number = 12,
): Link | undefined {
  const prefer = (uses: Use[], test: (use: Use) => boolean): Use[] =>
    uses.some(test) ? uses.filter(test) : uses;
  const inWorktree = offer.filter((use) => use.worktree === worktree);
  const onBranch = prefer(inWorktree, (use) => use.branch === branch);
  const recent = onBranch.filter(({ at }) => at > Date.now() - hours * HOUR);
  // Uses from the command line count only if no chat has used a task.
  const [last, ...earlier] = prefer(recent, ({ chat }) => chat !== NO_CHAT) as [Use, ...Use[]];
  const hasRival = earlier.some(({ task, at }) => task !== last.task && last.at - at < HOUR / 6);
  return last && !hasRival ? { project, task: last.task } : undefined;
}
