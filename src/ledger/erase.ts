import { withEndedTwins, without, withoutHolder, wordsOf } from "../intent/forget.ts";
import { Refusal } from "../intent/refusal.ts";
import type { Item, Sheet } from "../intent/schema.ts";
import { isRule, sheetOf } from "../intent/sheet.ts";
import { join, readdirSync } from "../store/builtins.ts";
import { stat } from "../store/files.ts";
import { del, folderOf, get, purge, SET_ASIDE } from "../store/keyval.ts";
import { notErased } from "../store/problems.ts";
import { ifPossible, patiently, remove } from "../store/publish.ts";
import { changeRules, changeSheet, type Project, readRules, readTasks, rulesStore, taskIds, taskStore } from "./project.ts";
import { dropUse } from "./recent.ts";
import { partly } from "./record.ts";

/** The ids of what was erased, and where the same words may still be. */
export interface Erasure {
  erased: string[];
  warnings: string[];
}

const NAMED_COPIES = 10;

export function setAsideFiles(folder: string): string[] {
  return (stat(folder) ? readdirSync(folder) : []).filter((name) => name.endsWith(SET_ASIDE)).map((name) => join(folder, name));
}

/** True if there were any. */
export function removeSetAside(folder: string): boolean {
  try {
    const files = patiently(() => setAsideFiles(folder));
    for (const file of files) remove(file);
    return files.length > 0;
  } catch (error) {
    throw notErased(folder, error);
  }
}

/** Other items are the user's to erase, so copies of the text are named and left. Drafts left by a crash are deleted. */
function findCopies(project: Project, isCopy: (text: string) => boolean): string[] {
  const warnings: string[] = [];
  const holders = (sheet: Sheet): string[] => sheet.items.filter((item) => wordsOf(item).some(isCopy)).map(({ id }) => id);
  try {
    purge("rules", rulesStore(project));
    for (const id of taskIds(project)) purge(id, taskStore(project));
    const ids = holders(readRules(project));
    for (const task of readTasks(project, (problem) => warnings.push(`Not searched for copies. ${problem.message}`))) {
      ids.push(...(isCopy(task.title) ? [task.id] : []), ...holders(task));
    }
    if (ids.length) warnings.push(`The same words are also in ${ids.slice(0, NAMED_COPIES).join(", ")}. Forget those too if they must go.`);
    const kept = setAsideFiles(folderOf("rules", rulesStore(project)));
    if (kept.length) warnings.push(`Files that were set aside as damaged were not searched: ${kept.join(", ")}.`);
  } catch {
    warnings.push("The other items could not be searched for copies of the same words.");
  }
  return warnings;
}

const alreadyGone = (id: string): Refusal => new Refusal("not_found", `There is no ${id} in this project, and no old copy of it on disk.`);

/** Old revisions are purged even when the item is gone, which finishes an erase that was cut short. */
function eraseItem(project: Project, id: string): Erasure {
  let gone: Item[] = [];
  changeSheet(project, sheetOf(id), (sheet) => {
    gone = withEndedTwins(sheet, id);
    return gone.length ? without(sheet, gone) : sheet;
  });
  if (isRule(id)) purge("rules", rulesStore(project));
  else purge(sheetOf(id), taskStore(project));
  const [first] = gone;
  if (!first) throw alreadyGone(id);
  return { erased: gone.map((item) => item.id), warnings: findCopies(project, (text) => text.includes(first.text)) };
}

function eraseTask(project: Project, id: string): Erasure {
  const store = taskStore(project);
  const task = get(id, store);
  del(id, store);
  const wasSetAside = removeSetAside(folderOf(id, store));
  let held: Item[] = [];
  try {
    changeRules(project, (rules) => {
      const released = withoutHolder(rules, id);
      held = released.gone;
      return released.rules;
    });
    purge("rules", rulesStore(project));
  } catch (error) {
    throw partly(`Task ${id} was erased`, error);
  }
  if (!task && !wasSetAside && !held.length) throw alreadyGone(id);
  if (task) ifPossible(() => dropUse(project, task));
  const items = [...(task?.items ?? []), ...held];
  const texts = new Set(items.map(({ text }) => text));
  return { erased: [id, ...items.map((item) => item.id)], warnings: findCopies(project, (text) => texts.has(text)) };
}

/** Removes an item or a task from every file that holds it, old revisions included. */
export function erase(project: Project, id: string): Erasure {
  return /^t\d+$/.test(id) ? eraseTask(project, id) : eraseItem(project, id);
}
