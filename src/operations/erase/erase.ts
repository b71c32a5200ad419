// Erasing an item or a task from every file that holds it.
import { codeOf, stat } from "../../base/files.ts";
import { withProgress } from "../../base/progress.ts";
import { afterSaving, isRefusal, orRefusal, Refusal } from "../../base/refusal.ts";
import { bestEffort, removeFile } from "../../base/retry.ts";
import { isLive } from "../../core/history/state.ts";
import {
  type ItemId,
  idsOf,
  isRule,
  type ListId,
  listIdOf,
  type ProjectId,
  type TaskId,
} from "../../core/items/ids.ts";
import { orphansOf, withEarlierWordings, without } from "../../core/items/remove-items.ts";
import type { Check, Item, ItemList, Task, TaskPeriod } from "../../core/items/schema.ts";
import { sentenceOf } from "../../core/items/statement.ts";
import {
  del,
  encode,
  get,
  pathsIn,
  purge,
  type Stored,
  update,
} from "../../store/engine/keyval.ts";
import {
  logFile,
  numberedFile,
  OUR_NAMES,
  type Project,
  rulesFolder,
  taskFolder,
} from "../../store/engine/paths.ts";
import { erasing } from "../../store/engine/problems.ts";
import { prune, publish } from "../../store/engine/publish.ts";
import { newestNumber } from "../../store/engine/read-first-line.ts";
import { removeOurs } from "../../store/engine/remove.ts";
import { appendEntry, OWED, readEntries, recall } from "../../store/records/log.ts";
import { type ChatState, chatIds, storedChat, storedTask } from "../../store/records/values.ts";
import { findTask, readList, readTasks, taskIds } from "../items/read-list.ts";
import { changeTask, editList, type ListChange, type Writer } from "../items/write-list.ts";
import { dropUses } from "../project/activity.ts";
import { copiesInFiles, copiesInItems, copiesOfCommand } from "./find-leftovers.ts";

/** The ids of what was erased, and where the same words may still be. */
export interface Erasure {
  erased: string[];
  written: ListChange[];
  warnings: string[];
}

const isDiskFull = (error: unknown): error is Refusal =>
  isRefusal(error, "not_saved") && ["ENOSPC", "EDQUOT"].includes(codeOf(error.cause ?? error));

const folderOf = (here: Project, list: ListId): string =>
  isRule(list) ? rulesFolder(here) : taskFolder(here, list);

export const setAsideFiles = (here: Project, list: ListId): string[] =>
  pathsIn(folderOf(here, list), OUR_NAMES.setAside);

/** True if there were any. */
export function removeSetAside(here: Project, list: ListId): boolean {
  return erasing(folderOf(here, list), () => {
    const files = setAsideFiles(here, list);
    for (const file of files) removeFile(file);
    return files.length > 0;
  });
}

/** Replaces whatever is stored, readable or not. On a full disk it makes room first. */
export function overwrite<T>(stored: Stored<T>, value: T | undefined): void {
  const { data, folder } = stored;
  const write = (): void => {
    while (!publish(data, folder, newestNumber(folder) + 1, encode(value, stored)));
  };
  erasing(folder, () => {
    if (bestEffort(() => write() ?? true)) return purge(folder);
    prune(folder, Infinity);
    bestEffort(write);
  });
}

/** Notes in a chat's log what it must still know of a task that is gone. */
function noteLoss(log: string, wasLinked: boolean, revision: number): void {
  if (!stat(log)) return;
  const known = recall(readEntries(log)).revision ?? 0;
  // The chat may hold the task's snapshot, and must be told that it is void.
  appendEntry(log, {
    kind: "note",
    seen: wasLinked ? OWED : undefined,
    revision: Math.max(known, revision),
  });
}

/**
 * Takes a forgotten task, or a whole project, out of every chat's state. An empty state goes too.
 * `revision` is the task's last, above which the chat's revisions must go on rising.
 */
export function unlinkChats({ data, project }: Project, task?: TaskId, revision: number = 0): void {
  const isGone = (link: { project: ProjectId; task?: TaskId }): boolean =>
    link.project === project && (!task || link.task === task);
  const remaining = (periods: TaskPeriod[]): TaskPeriod[] => {
    const [kept, last] = [periods.filter((period) => !isGone(period)), periods.at(-1)];
    if (!last || !isGone(last) || !kept.some((each) => each.project === project)) return kept;
    // The chat had left its earlier task, and does not return to it.
    return [...kept, { ...last, task: undefined, carried: undefined }];
  };
  const unlink = (state: ChatState): ChatState => ({
    ...state,
    links: state.links?.filter((link) => !isGone(link)),
    periods: remaining(state.periods ?? []),
  });
  for (const chat of withProgress("Unlinking chats", chatIds(data))) {
    const stored = storedChat(data, chat);
    const state = bestEffort(() => get(stored));
    if (!state || ![...(state.links ?? []), ...(state.periods ?? [])].some(isGone)) continue;
    const rest = unlink(state);
    bestEffort(() => {
      if (rest.paused || rest.links?.length || rest.periods?.length)
        update(stored, (now) => now && unlink(now));
      else removeOurs(stored.folder);
      noteLoss(logFile(data, chat), !!state.links?.some(isGone), revision);
    });
  }
}

/** Temporary files that a crash left anywhere in the project go too. */
function findCopies(here: Project, texts: string[], isCopy: (text: string) => boolean): string[] {
  const inItems = bestEffort(() => {
    purge(rulesFolder(here));
    for (const id of taskIds(here)) purge(taskFolder(here, id));
    return copiesInItems(here, isCopy);
  });
  return [
    ...(inItems ?? ["The other items could not be searched for copies of the same words."]),
    ...copiesInFiles(here.data, texts),
  ];
}

const alreadyGone = (id: string): Refusal =>
  new Refusal("not_found", `There is no ${id} in this project, and no old copy of it on disk.`);

function notAsShown(id: ItemId | TaskId, noun: string): Refusal {
  const message = `${id} is no longer the ${noun} that was shown, so nothing was erased.`;
  return new Refusal("not_found", message, "Look at it again.");
}

function withoutChecks<L extends ItemList & Pick<Task, "checks">>(list: L, ids: ItemId[]): L {
  const isGone = ({ id }: Check): boolean => ids.includes(id);
  if (![list.checks, list.runs].some((checks) => checks?.some(isGone))) return list;
  const kept = (checks?: Check[]): Check[] | undefined => checks?.filter((each) => !isGone(each));
  return { ...list, checks: kept(list.checks), runs: kept(list.runs) };
}

/** What forgetting an item erases. A rule may have had its earlier wordings in any task. */
export function itemsToErase(here: Project, id: ItemId): Item[] {
  const lists = [readList(here, listIdOf(id)), ...(isRule(id) ? readTasks(here, () => {}) : [])];
  return withEarlierWordings(
    lists.flatMap(({ items }) => items),
    id,
  );
}

/** Old files are purged even when no item is left, which finishes an erase that was cut short. */
function eraseFrom(writer: Writer, listId: ListId, ids: ItemId[]): ListChange {
  const folder = folderOf(writer.here, listId);
  const edit = (list: ItemList): { list: ItemList } => ({
    list: withoutChecks(without(list, ids, writer.at), ids),
  });
  const written = orRefusal(() => editList(writer, listId, edit));
  if (isDiskFull(written)) {
    const file = numberedFile(folder, newestNumber(folder));
    const message = `${ids[0]} was not erased, and is still in ${file}.`;
    throw new Refusal("not_saved", message, written.message);
  }
  if (written instanceof Refusal) throw written;
  purge(folder);
  return written;
}

function eraseItem(writer: Writer, id: ItemId, shown?: string): Erasure {
  const { here } = writer;
  const gone = itemsToErase(here, id);
  const [item, erased] = [gone.find((each) => each.id === id), idsOf(gone)];
  if (item && shown !== undefined && sentenceOf(item.text) !== sentenceOf(shown))
    throw notAsShown(id, "item");
  // Its own list comes last: as long as the item is there, a second try finds the earlier wordings.
  const listIds = [...new Set([id, ...erased].map(listIdOf))].reverse();
  const written = listIds.map((listId) => eraseFrom(writer, listId, erased));
  if (isRule(id)) afterSaving(`${id} was erased`, () => eraseChecksOf(writer, [id, ...erased]));
  if (!item) throw alreadyGone(id);
  const texts = gone.map(({ text }) => text);
  const sentences = texts.map(sentenceOf);
  const isCopy = (text: string): boolean => sentences.some((it) => sentenceOf(text).includes(it));
  const warnings = findCopies(here, texts, isCopy);
  if (item.command) warnings.push(...copiesOfCommand(here, item.command));
  const orphans = written.flatMap(({ before }) => orphansOf(before, erased).filter(isLive));
  if (orphans.length) {
    const dropped = `Its amendments cannot stand alone, and were dropped: ${idsOf(orphans).join(", ")}.`;
    warnings.unshift(`${dropped} Forget those too if their words must go.`);
  }
  return { erased, written, warnings };
}

/** The checks of a rule are kept in the tasks that they were made for. */
function eraseChecksOf(writer: Writer, rules: ItemId[]): void {
  for (const task of readTasks(writer.here, () => {})) {
    if (withoutChecks(task, rules) !== task)
      changeTask(writer, task.id, (stored) => withoutChecks(stored, rules));
  }
}

function eraseTask(writer: Writer, id: TaskId, shown?: string): Erasure {
  const { here } = writer;
  const task: Task | undefined = findTask(here, id);
  if (task && shown !== undefined && task.title !== shown) throw notAsShown(id, "task");
  const deleted = orRefusal((): unknown => del(storedTask(here, id)));
  if (isDiskFull(deleted)) overwrite(storedTask(here, id), undefined);
  else if (deleted instanceof Refusal) throw deleted;
  const wasSetAside = removeSetAside(here, id);
  bestEffort(() => unlinkChats(here, id, task?.revision));
  if (!task && !wasSetAside) throw alreadyGone(id);
  dropUses(here, id);
  const items = task?.items ?? [];
  const texts = new Set(items.map(({ text }) => text));
  const words = task ? [task.title, ...texts] : [...texts];
  const warnings = findCopies(here, words, (text) => texts.has(text));
  return { erased: [id, ...idsOf(items)], written: [], warnings };
}

/** `shown` is the text or title that the user said yes to. Anything else under that id is kept. */
export function erase(writer: Writer, id: string, shown?: string): Erasure {
  // Erasing is for good: no rewind undoes it.
  const forGood = { ...writer, chat: undefined };
  return OUR_NAMES.task.test(id) ? eraseTask(forGood, id, shown) : eraseItem(forGood, id, shown);
}
