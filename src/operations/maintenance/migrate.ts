// Brings what older releases stored up to format 3. Each step is one atomic write and can be
// repeated, so a kill at any point, or an older server that is still writing, loses nothing.
import { writePrivate } from "../../base/files.ts";
import { withProgress } from "../../base/progress.ts";
import { orRefusal, Refusal } from "../../base/refusal.ts";
import { bestEffort } from "../../base/retry.ts";
import type { ItemList } from "../../core/items/schema.ts";
import { changedAt } from "../../core/items/task.ts";
import type { RulesSummary, Summary } from "../../core/render/snapshot.ts";
import { bytesOf, LIST_BYTES, linesIn } from "../../core/render/summarize.ts";
import { get, keys, type Stored, update } from "../../store/engine/keyval.ts";
import { OUR_NAMES, type Project, recentFolder, usesFile } from "../../store/engine/paths.ts";
import { readFirstLine } from "../../store/engine/read-first-line.ts";
import { removeOurs } from "../../store/engine/remove.ts";
import { requireCurrentPlugin } from "../../store/engine/require-current-plugin.ts";
import { expire } from "../../store/records/expire.ts";
import { isOurs } from "../../store/records/open-store.ts";
import { asLog } from "../../store/records/trim-logs.ts";
import {
  placeHashes,
  projectIds,
  storedOwner,
  storedPlace,
  storedRecent,
  storedRules,
  storedTask,
} from "../../store/records/values.ts";
import { isOpen, readContents, taskIds } from "../items/read-list.ts";

const isOutdated = (summary: Summary): boolean =>
  !!summary.lifted || bytesOf(linesIn(summary)) > LIST_BYTES.all;

/** Writes a list again as it is, which renews its summary. A damaged one is left for `doctor`. */
function renew<L extends ItemList, S>(stored: Stored<L>, isOld: (summary: S) => boolean): void {
  const summary = bestEffort(() => readFirstLine<S>(stored.folder));
  if (!summary || !isOld(summary) || orRefusal(() => get(stored)) instanceof Refusal) return;
  update(stored, (list) => list && { ...list });
}

function moveRecentToUses(here: Project): void {
  const uses = keys(recentFolder(here), OUR_NAMES.hash).flatMap((worktree) => {
    const recent = bestEffort(() => get(storedRecent(here, worktree))) ?? [];
    return recent.filter(({ task }) => isOpen(here, task)).map((use) => ({ ...use, worktree }));
  });
  const log = asLog(uses.sort((a, b) => a.at - b.at));
  if (log) writePrivate(usesFile(here.data, here.project), log, { flag: "a" });
  removeOurs(recentFolder(here));
}

/**
 * The latest time at which a project's folder can have been made.
 * Release 0.2.0 pointed the folder's inode at it, if the disk has creation times, so then its path
 * need not count. Release 0.1.0 left only the time of a write.
 */
function folderMadeBy(here: Project): number {
  const pointsHere = (hash: string): boolean =>
    bestEffort(() => get(storedPlace(here.data, hash))) === here.project;
  if (placeHashes(here.data).some(pointsHere)) return 0;
  const { rules, tasks, problems } = readContents(here);
  const ofRules = rules.items.flatMap(({ history }) => history.map(({ at }) => at));
  const times = [...ofRules, ...tasks.map(changedAt), problems.length ? Date.now() : 0];
  return times.reduce((latest, at) => Math.max(latest, at));
}

/**
 * A project that has an owner was migrated before. Since then only its rules can have become
 * unreadable to the hooks, through a 0.2.0 server that was still running.
 */
export function migrateProject(here: Project): void {
  requireCurrentPlugin(here.data);
  renew(storedRules(here), ({ all, pages }: RulesSummary) => !!pages?.length || isOutdated(all));
  if (get(storedOwner(here))) return;
  for (const id of withProgress("Upgrading tasks", taskIds(here)))
    renew(storedTask(here, id), isOutdated);
  moveRecentToUses(here);
  const madeBy = folderMadeBy(here);
  update(storedOwner(here), (owner) => owner ?? { madeBy, seen: [] });
}

/** Migrates every project, and sweeps the logs. Gives what went wrong, to be tried again later. */
export function maintain(data: string): string[] {
  if (!isOurs(data)) return [];
  const problems: string[] = [];
  for (const project of bestEffort(() => projectIds(data)) ?? []) {
    try {
      migrateProject({ data, project });
    } catch (error) {
      problems.push((error as Error).message);
    }
  }
  expire(data);
  return [...new Set(problems)];
}
