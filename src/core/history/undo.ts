// Undoing the revisions that a rewind or a fork has removed. Their entries are marked, never
// deleted, and each item is worked out again from the entries that stand.
import { type Holder, type ItemId, isRule, type ListId, listIdOf } from "../items/ids.ts";
import {
  amendmentsOf,
  isSameStatement,
  isTask,
  nextRevision,
  withItem,
  withItems,
} from "../items/list.ts";
import type { Dated, HistoryEntry, Item, ItemList, Task } from "../items/schema.ts";
import { ownId } from "../items/task.ts";
import { heldItems } from "../rules/pending.ts";
import {
  followingBases,
  fullHistory,
  isLive,
  isStatement,
  lastChange,
  stands,
  wasUndone,
  withEntry,
  withHistory,
} from "./state.ts";

/** What a cut removes, and the lists that it reaches, as they were before it. */
export interface Removal {
  at: number;
  lists: ItemList[];
  isRemoved(list: ListId, rev: number | undefined): boolean;
}

const isCorrected = ({ change, by, follows }: HistoryEntry): boolean =>
  change === "replaced" && !!by && !follows;

/** What made a confirmed rule is the user's, whatever becomes of the turn. */
function isRemovedFrom(item: Item, { rev = 0 }: HistoryEntry, removal: Removal): boolean {
  const confirmedIn = item.history.find(({ change }) => change === "confirmed")?.rev ?? -1;
  return rev > confirmedIn && removal.isRemoved(listIdOf(item.id), rev);
}

/**
 * An item stays replaced for exactly as long as its replacement is still asked for, or has itself
 * been replaced by one that is. `path` holds the items that led here.
 */
function correctionStands(
  old: Item,
  entry: HistoryEntry,
  removal: Removal,
  path: Item[] = [],
): boolean {
  const isRemoved = removal.isRemoved(listIdOf(old.id), entry.rev);
  const list = removal.lists.find(({ id }) => id === listIdOf(entry.by as ItemId));
  const heir = list?.items.find(({ id }) => id === entry.by);
  if (!heir || path.includes(heir)) return !isRemoved;
  if (!isRemoved && isRule(heir.id) && !heir.heldBy) return true;

  // A pending rule replaces something only for those who hold it.
  const holder = entry.holder ?? (isRule(old.id) ? undefined : listIdOf(old.id));

  // Of a removed correction, only what has been said of the replacement since then counts.
  const history = fullHistory(heir);
  const task = removal.lists.filter(isTask).find(({ id }) => id === listIdOf(old.id));
  const names = (each: HistoryEntry): boolean =>
    (!holder || (each.holder ?? holder) === holder) &&
    !!each.replaces?.some((id) => ownId(task, id) === old.id);
  const from = Math.max(0, isRemoved ? history.findLastIndex(names) : history.findIndex(names));
  const isSameList = list?.id === listIdOf(old.id);
  const first = (isRemoved && isSameList ? entry : history[from])?.rev ?? 0;

  const pending = heir.proposals?.filter((each) => each.holder === holder) ?? [];
  const since = [...history, ...pending].filter((each) => stands(each) && (each.rev ?? 0) >= first);
  const asksForIt = (each: HistoryEntry): boolean =>
    isStatement(each) &&
    !isRemovedFrom(heir, each, removal) &&
    (!heir.heldBy || !holder || each.holder === holder);
  return since.some((each) =>
    isCorrected(each) ? correctionStands(heir, each, removal, [...path, old]) : asksForIt(each),
  );
}

function undoItem(item: Item, removal: Removal, note: HistoryEntry): Item {
  const goes = (entry: HistoryEntry, isRemoved: boolean): boolean =>
    stands(entry) && (isCorrected(entry) ? !correctionStands(item, entry, removal) : isRemoved);
  const kept = item.proposals?.filter((each) => !goes(each, removal.isRemoved("p", each.rev)));
  const rest =
    kept?.length === item.proposals?.length
      ? item
      : { ...item, proposals: kept?.length ? kept : undefined };
  const history = fullHistory(item);
  const going = history.filter((entry) => goes(entry, isRemovedFrom(item, entry, removal)));
  if (!going.length) return rest;
  const marked = history.map((entry) =>
    going.includes(entry) ? { ...entry, undone: note.rev } : entry,
  );
  return withHistory(rest, [...marked, note]);
}

/**
 * While an item was ended, another writer may have said it anew under another id. Their last word
 * on it counts: the item that has returned gives way, unless that would lose its amendments.
 */
function withoutDouble<L extends ItemList>(list: L, id: ItemId, note: HistoryEntry): L {
  const item = list.items.find((each) => each.id === id) as Item;
  const revisionOf = (each: Item): number => lastChange(each)?.rev ?? 0;
  const isTwin = (other: Item): boolean =>
    other !== item &&
    isSameStatement(other, item) &&
    !wasUndone(other) &&
    (!other.heldBy || !!item.heldBy?.every((holder) => other.heldBy?.includes(holder)));
  const twins = isLive(item) ? list.items.filter(isTwin) : [];
  const live = twins.find(isLive);
  if (!live) {
    const isLater = (twin: Item): boolean =>
      revisionOf(twin) > revisionOf(item) &&
      lastChange(twin)?.basis === "user" &&
      twin.replacedBy !== id;
    const ended = twins.findLast(isLater);
    return ended
      ? withItem(list, withEntry(item, { ...note, change: "replaced", by: ended.id, moved: true }))
      : list;
  }
  const mayGo = (one: Item, other: Item): boolean =>
    (one.basis !== "user" || other.basis === "user") &&
    !!one.heldBy >= !!other.heldBy &&
    !amendmentsOf(list, [one.id]).some(isLive);
  const [goes, stays] = mayGo(item, live) ? [item, live] : [live, item];
  const entry: HistoryEntry = { ...note, change: "replaced", by: stays.id, moved: true };
  return mayGo(goes, stays) ? withItem(list, withEntry(goes, entry)) : list;
}

const marking = <T extends Dated>(
  entries: T[] | undefined,
  isRemoved: (rev?: number) => boolean,
  rev: number,
): T[] | undefined =>
  entries?.map((entry) =>
    !entry.undone && isRemoved(entry.rev) ? { ...entry, undone: rev } : entry,
  );

/** Goes back over the removed changes to a task's title, status and checks. */
function undoTask(task: Task, isRemoved: (rev?: number) => boolean): Task {
  const own = [...(task.history ?? []), ...(task.checks ?? [])];
  if (!own.some(({ undone, rev }) => !undone && isRemoved(rev))) return task;
  const history = marking(task.history, isRemoved, nextRevision(task)) ?? [];
  // Each entry holds what came before it, so the first that is undone, of the newest, says it all.
  const before = (field: "title" | "status") => {
    const changes = history.filter((entry) => entry[field] !== undefined);
    return changes[changes.findLastIndex(({ undone }) => !undone) + 1];
  };
  const { title = task.title, titleByAgent } = before("title") ?? task;
  const isAbandoned =
    history.some(({ started, undone }) => started && undone) &&
    !task.items.some(isLive) &&
    (task.writes ?? []).every(({ rev }) => isRemoved(rev));
  const status = isAbandoned ? "closed" : (before("status")?.status ?? task.status);
  return {
    ...task,
    title,
    titleByAgent,
    status,
    history,
    checks: marking(task.checks, isRemoved, nextRevision(task)),
  };
}

/** A list without the removed revisions. The same list if they did not touch it. */
export function undo<L extends ItemList>(list: L, removal: Removal): L {
  const note: HistoryEntry = {
    at: removal.at,
    rev: nextRevision(list),
    change: "undone",
    basis: "user",
  };
  const current = { ...removal, lists: [list, ...removal.lists] };
  const follow = (each: L): L => withItems(each, followingBases(each.items, note.rev));
  const marked = withItems(
    list,
    list.items.map((item) => undoItem(item, current, note)),
  );
  let result = marked === list ? list : follow(marked);
  const returned = result.items.filter(
    (item, at) => isLive(item) && !isLive(list.items[at] as Item),
  );
  for (const { id } of returned) result = follow(withoutDouble(result, id, note));
  const isRemoved = (rev?: number): boolean => removal.isRemoved(list.id, rev);
  if (isTask(result)) result = undoTask(result, isRemoved) as ItemList as L;
  if (result === list) return list;
  // What is left of these revisions now rests on other writers, so no later cut removes them again.
  return { ...result, writes: list.writes?.filter(({ rev }) => !isRemoved(rev)) };
}

/** The ids whose status or basis an undoing changed for a holder, and what may surprise in it. */
export function describeUndoing(
  before: ItemList,
  after: ItemList,
  removal: Removal,
  holder: Holder,
): { undone: ItemId[]; remarks: string[] } {
  const now = new Map<ItemId | undefined, Item>(
    heldItems(after.items, holder).map((item) => [item.id, item]),
  );
  const earlier = heldItems(before.items, holder);
  const hasChanged = ({ id, status, basis }: Item): boolean =>
    now.get(id)?.status !== status || now.get(id)?.basis !== basis;
  const remarkOn = (was: Item): string[] => {
    const item = now.get(was.id);
    const base = earlier.find(({ id }) => id === was.amends);
    const last = lastChange(was);
    if (!item || !last) return [];
    if (!isLive(item)) {
      const wasRemoved = !isLive(was) && !last.follows && removal.isRemoved(before.id, last.rev);
      return wasRemoved && item.replacedBy
        ? [
            `${item.id} stays ended: ${item.replacedBy}, which took its place, was said or corrected in what is left.`,
          ]
        : [];
    }
    if (base && !wasUndone(base) && wasUndone(now.get(base.id) ?? base))
      return [`${item.id} now stands alone: ${base.id}, which it amends, was undone.`];
    const isBack = isRule(item.id) && was.replacedBy && !last.holder && !last.follows;
    return isBack
      ? [`The rule ${item.id} is in force again: ${was.replacedBy}, which replaced it, was undone.`]
      : [];
  };
  return {
    undone: earlier.filter(hasChanged).map(({ id }) => id),
    remarks: earlier.flatMap(remarkOn),
  };
}
