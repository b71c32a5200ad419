// Undoing the revisions that a rewind or a fork has removed. Their entries are flagged, never
// deleted, and each item is worked out again from the entries that survive.
import { moveInto } from "../items/change-status.ts";
import { Draft, edited } from "../items/draft.ts";
import { type ItemId, idsOf, isRule, type ListId, listIdOf } from "../items/ids.ts";
import { isConfirmedRule, isTask, nextRevision } from "../items/list.ts";
import type { Dated, HistoryEntry, Item, ItemList, Task } from "../items/schema.ts";
import { isSameStatement } from "../items/statement.ts";
import { ownId } from "../items/task.ts";
import { isLive, isStatement, lastChange, survives, wasUndone, withHistory } from "./state.ts";

/** What a cut removes, and the lists that it reaches, as they were before it. */
export interface Removal {
  at: number;
  lists: ItemList[];
  isRemoved(list: ListId, rev: number): boolean;
}

type Cut = Removal & { items: Map<ItemId | undefined, Item> };

const isCorrection = ({ change, by, follows }: HistoryEntry): boolean =>
  change === "replaced" && !!by && !follows;

/** The user has said yes to a confirmed rule and to each change of it, whatever became of the turn. */
const outlastsCuts = (item: Item, { change }: HistoryEntry): boolean =>
  isConfirmedRule(item) && change !== "restated";

const isCutOut = (item: Item, entry: HistoryEntry, cut: Cut): boolean =>
  !outlastsCuts(item, entry) && cut.isRemoved(listIdOf(item.id), entry.rev);

/**
 * Whether `old` stays replaced by its heir, as `entry` says. It does for as long as someone asks for
 * the heir, or for what has replaced the heir in turn. `path` holds the items that led here.
 *
 * Say that chat A replaced "3 retries" with "5 retries", and is rewound. "3 retries" returns. But if
 * chat B has said "5 retries" since, or has corrected it to "7 retries", "3 retries" stays ended.
 */
function correctionHolds(old: Item, entry: HistoryEntry, cut: Cut, path: Item[] = []): boolean {
  const isRemoved = isCutOut(old, entry, cut);
  const heir = cut.items.get(entry.by);
  if (!heir || path.includes(heir) || outlastsCuts(old, entry)) return !isRemoved;

  // Of a removed correction, only what has been said of the heir since then counts.
  const task = cut.lists.filter(isTask).find(({ id }) => id === listIdOf(old.id));
  const namesOld = ({ replaces }: HistoryEntry): boolean =>
    !!replaces?.some((id) => ownId(task, id) === old.id);
  const isSameList = listIdOf(heir.id) === listIdOf(old.id);
  const onHeir = isSameList ? entry : heir.history.findLast(namesOld);
  const first = isRemoved ? onHeir?.rev : (heir.history.find(namesOld)?.rev ?? 0);
  if (first === undefined) return false;

  // If the words only moved, even the user's ending of the heir was meant for them.
  const speaksOfHeir = (each: HistoryEntry): boolean =>
    isStatement(each) || (!!entry.moved && each.basis === "user" && !each.follows);
  return heir.history
    .filter((each) => survives(each) && each.rev >= first)
    .some((each) =>
      isCorrection(each)
        ? correctionHolds(heir, each, cut, [...path, old])
        : speaksOfHeir(each) && !isCutOut(heir, each, cut),
    );
}

function undoItem(item: Item, cut: Cut, rev: number): Item {
  const goes = (entry: HistoryEntry): boolean =>
    survives(entry) &&
    (isCorrection(entry) ? !correctionHolds(item, entry, cut) : isCutOut(item, entry, cut));
  if (!item.history.some(goes)) return item;
  const flagged = item.history.map((entry) => (goes(entry) ? { ...entry, undone: rev } : entry));
  return withHistory(item, [...flagged, { at: cut.at, rev, change: "undone", basis: "user" }]);
}

/**
 * While an item was ended, another writer may have said it anew under another id. Their last word
 * on it counts: the item that has returned gives way, unless that would lose its amendments.
 */
function mergeWithTwin(draft: Draft, item: Item, at: number): void {
  const [live] = draft.twinsOf(item);
  if (!live) {
    const endedLater = (twin: Item): boolean =>
      isSameStatement(twin, item) &&
      (lastChange(twin)?.rev ?? 0) > (lastChange(item)?.rev ?? 0) &&
      lastChange(twin)?.basis === "user" &&
      !wasUndone(twin) &&
      twin.replacedBy !== item.id;
    const ended = draft.saying(item).findLast(endedLater);
    if (ended) moveInto(draft, item.id, ended.id, at);
    return;
  }
  const mayGo = (one: Item, other: Item): boolean =>
    (one.basis !== "user" || other.basis === "user") &&
    (!isConfirmedRule(one) || isConfirmedRule(other)) &&
    !draft.amendmentsOf(one.id).some(isLive);
  const [goes, stays] = mayGo(item, live) ? [item, live] : [live, item];
  if (mayGo(goes, stays)) moveInto(draft, goes.id, stays.id, at);
}

const flagging = <T extends Dated>(
  entries: T[] | undefined,
  isRemoved: (rev: number) => boolean,
  rev: number,
): T[] | undefined =>
  entries?.map((entry) =>
    !entry.undone && isRemoved(entry.rev) ? { ...entry, undone: rev } : entry,
  );

/** Goes back over the removed changes to a task's title, status and checks. */
function undoTask(task: Task, isRemoved: (rev: number) => boolean): Task {
  const own = [...(task.history ?? []), ...(task.checks ?? [])];
  if (!own.some(({ undone, rev }) => !undone && isRemoved(rev))) return task;
  const history = flagging(task.history, isRemoved, nextRevision(task)) ?? [];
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
    checks: flagging(task.checks, isRemoved, nextRevision(task)),
  };
}

/** A list without the removed revisions. The same list if they did not touch it. */
export function undo<L extends ItemList>(list: L, removal: Removal): L {
  const lists = [list, ...removal.lists.filter(({ id }) => id !== list.id)];
  const items = new Map(lists.flatMap((each) => each.items.map((item) => [item.id, item])));
  let result = edited(list, (draft) => {
    for (const item of list.items)
      draft.put(undoItem(item, { ...removal, lists, items }, draft.rev));
    for (const { id, amends } of list.items) if (!amends) draft.updateAmendmentsOf(id);
    for (const { id } of list.items.filter((item) => !isLive(item)))
      if (isLive(draft.find(id))) mergeWithTwin(draft, draft.find(id), removal.at);
  });
  const isRemoved = (rev: number): boolean => removal.isRemoved(list.id, rev);
  if (isTask(result)) result = undoTask(result, isRemoved) as ItemList as L;
  if (result === list) return list;
  // What is left of these revisions now rests on other writers, so no later cut removes them again.
  return { ...result, writes: list.writes?.filter(({ rev }) => !isRemoved(rev)) };
}

/** The ids whose status or basis an undoing changed, and what may surprise in it. */
export function describeUndoing(
  before: ItemList,
  after: ItemList,
  removal: Removal,
): { undone: ItemId[]; remarks: string[] } {
  const [earlier, now] = [new Draft(before), new Draft(after)];
  const hasChanged = ({ id, status, basis }: Item): boolean =>
    now.find(id).status !== status || now.find(id).basis !== basis;
  const remarkOn = (was: Item): string | false => {
    const [item, base, last] = [now.find(was.id), earlier.get(was.amends), lastChange(was)];
    if (!last || last.follows) return false;
    if (!isLive(item)) {
      const staysEnded =
        !isLive(was) && removal.isRemoved(before.id, last.rev) && !!item.replacedBy;
      return (
        staysEnded &&
        `${item.id} stays ended: ${item.replacedBy}, which took its place, was said or corrected in what is left.`
      );
    }
    if (base && !wasUndone(base) && wasUndone(now.find(base.id)))
      return `${item.id} now stands alone: ${base.id}, which it amends, was undone.`;
    const isBack = isRule(item.id) && !!was.replacedBy;
    return (
      isBack &&
      `The rule ${item.id} is in force again: ${was.replacedBy}, which replaced it, was undone.`
    );
  };
  return {
    undone: idsOf(before.items.filter(hasChanged)),
    remarks: before.items.flatMap((item) => remarkOn(item) || []),
  };
}
