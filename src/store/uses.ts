// Which tasks were used lately

import { existsSync, resolve, statSync } from "../base/builtins.ts";
import { namesIn, readText } from "../base/files.ts";
import { hmac } from "../base/hash.ts";
import type { Location } from "./location.ts";
import { readEntries, rewriteLog } from "./log.ts";
import { recentFolder, usesFile } from "./paths.ts";
import { readFirstLine } from "./summary.ts";

/** That a chat, or the command line, worked on a task in a worktree. */
export interface Use {
  task: string;
  chat: string;
  worktree: string;
  at: number;
}

/** A log of uses is trimmed at about 65 entries. Its size tells that without reading it. */
const USES = { mostBytes: 7000, kept: 50 };
const HOUR_MS = 3_600_000;

/** How far ahead of any other task's last use a task must be to have plainly come last. */
const LEAD_MS = 10 * 60_000;

/** How long after its last use a task is offered, and how long it can be carried past /clear. */
export const HOURS = { offered: 14 * 24, carried: 12 };

/** In place of a chat, for a use from the command line. */
export const NO_CHAT = "none";

export const hoursSince = (at: number): number => (Date.now() - at) / HOUR_MS;

/** Newest first, and only the last of those that `labelOf` gives the same label. */
function lastOfEach(uses: Use[], labelOf: (use: Use) => string): Use[] {
  const last = new Map<string, Use>();
  for (const use of uses) last.set(labelOf(use), use);
  return [...last.values()].sort((a, b) => b.at - a.at);
}

/** The last use of each task by each chat, newest first. */
export const lastUses = (uses: Use[]): Use[] =>
  lastOfEach(uses, ({ task, chat }) => `${task} ${chat}`);

/** In a long log, a task keeps two uses in each worktree: the last by a chat, and by a command. */
export function trimUses(file: string): void {
  if (statSync(file).size <= USES.mostBytes) return;
  const uses = readEntries<Use>(file);
  // Another chat has trimmed it meanwhile, or is just doing so.
  if (uses.length <= USES.kept) return;
  const labelOf = (use: Use): string => `${use.task} ${use.worktree} ${use.chat === NO_CHAT}`;
  const kept = lastOfEach(lastUses(uses).reverse(), labelOf);
  rewriteLog(file, kept.slice(0, USES.kept).reverse());
}

/** When each of a repository's linked worktrees was made, by its id: the hash of its name. */
export function worktreeDates(key: string, { gitFolder }: Location): Map<string, number> {
  if (!gitFolder) return new Map();
  const folder = `${gitFolder}/worktrees`;
  const names = namesIn(folder).filter((name) => isCheckedOut(`${folder}/${name}`));

  // Git writes the file `commondir` once, when it makes the worktree.
  const madeAt = (name: string): number => statSync(`${folder}/${name}/commondir`).mtimeMs;
  return new Map(names.map((name) => [hmac(key, name), madeAt(name)]));
}

/** Git keeps its record of a worktree for a while after the folder has been deleted. */
function isCheckedOut(record: string): boolean {
  const gitdir = readText(`${record}/gitdir`);
  return gitdir !== "" && existsSync(resolve(record, gitdir));
}

/**
 * The id of the worktree that a use now belongs to: the linked worktree where it happened, if that
 * is still there, or else the main checkout. So a deleted worktree's tasks are not lost from view.
 */
export function worktreeOf(
  mainWorktree: string,
  dates: Map<string, number>,
  use: Pick<Use, "worktree" | "at">,
): string {
  // There is no date for the main checkout, nor for a worktree that has been deleted.
  const madeAt = dates.get(use.worktree);

  // A worktree that was made after the use is a new one, which only has the old one's name.
  const isStillThere = madeAt !== undefined && madeAt <= use.at;
  return isStillThere ? use.worktree : mainWorktree;
}

/** Of each chat's last use of each task, those that belong to this worktree, newest first. */
export function usesHere(key: string, here: Location): Use[] {
  // Format 1 kept a list for each worktree, in place of the log.
  const oldList = readFirstLine<Use[]>(`${recentFolder(here)}/${here.worktree}`) ?? [];
  const oldUses = oldList.map((use) => ({ ...use, worktree: here.worktree }));
  const uses = lastUses([...oldUses, ...readEntries<Use>(usesFile(here.data, here.project))]);
  const dates = worktreeDates(key, here);

  // Like `here.worktree`, this is the hash of a worktree's name. The main checkout's name is empty.
  const mainWorktree = hmac(key, "");
  return uses.filter((use) => worktreeOf(mainWorktree, dates, use) === here.worktree);
}

/** The task of the newest use, if no other task was used in the minutes before it. */
export function plainlyLast([last, ...earlier]: Use[]): string | undefined {
  if (!last) return undefined;
  const rival = earlier.find(({ task }) => task !== last.task);
  const isTooClose = rival && last.at - rival.at < LEAD_MS;
  return isTooClose ? undefined : last.task;
}
