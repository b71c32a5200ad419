// Which tasks were used lately

import { existsSync, resolve, statSync } from "../../base/builtins.ts";
import { namesIn, readText } from "../../base/files.ts";
import { hmac } from "../../base/hash.ts";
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

/** This worktree's uses of five open tasks, with their names: this branch's first, then newest. */
export function findOffer(key: string, here: Location, taskOf: TaskReader): Offered[] {
  const all = readEntries<Use>(`${here.data}/uses/${here.project}.jsonl`).reverse();
  // When a chat moves to another worktree, its earlier uses of its task go with it.
  const lastOf = ({ task, chat }: Use): Use =>
    all.find((use) => use.task === task && use.chat === chat) as Use;
  const uses = all
    .filter((use) => use.at > Date.now() - IDLE_DAYS * 24 * HOUR)
    .filter((use) => belongsHere(key, here, lastOf(use)))
    .sort((a, b) => +(b.branch === here.branch) - +(a.branch === here.branch) || b.at - a.at);
  const tasks = [...new Set(uses.map((use) => use.task))].slice(0, 5);
  const names = new Map(tasks.map((task) => [task, taskOf(here, task)?.name]));
  return uses.map((use) => ({ ...use, name: names.get(use.task) })).filter(({ name }) => name);
}

/** A use belongs to the main checkout, named "", once its own worktree is gone or made anew. */
export function belongsHere(
  key: string,
  { repository, worktree }: Location,
  use: Pick<Use, "worktree" | "at">,
): boolean {
  if (!repository) return use.worktree === worktree;
  const records = `${repository.git}/worktrees`;
  const name = namesIn(records).find((each) => hmac(key, each) === use.worktree);
  const exists = name && existsSync(resolve(records, name, readText(`${records}/${name}/gitdir`)));
  const isSame = exists && statSync(`${records}/${name}/commondir`).mtimeMs <= use.at;
  return isSame ? use.worktree === worktree : repository.name === "";
}

/** Codex does not say which chat was cleared, so a task is taken only if it plainly came last. */
export function chooseLast(
  { project, branch }: Location,
  offer: Use[],
  hours: number = 12,
): Link | undefined {
  const prefer = (uses: Use[], test: (use: Use) => boolean): Use[] =>
    uses.some(test) ? uses.filter(test) : uses;
  const onBranch = prefer(offer, (use) => use.branch === branch);
  const recent = onBranch.filter(({ at }) => at > Date.now() - hours * HOUR);
  // Uses from the command line count only if no chat has used a task.
  const [last, ...earlier] = prefer(recent, ({ chat }) => chat !== NO_CHAT) as [Use, ...Use[]];
  const hasRival = earlier.some(({ task, at }) => task !== last.task && last.at - at < HOUR / 6);
  return last && !hasRival ? { project, task: last.task } : undefined;
}
