// Rewinds and forks. Every history entry names the revision that made it, so an item's state can
// be worked out again from any choice of its entries.
import {
  asHeld,
  changeFollowing,
  heldItems,
  isLive,
  isRule,
  listIdOf,
  nextRevision,
  saysTheSame,
  serialOf,
  withStatus,
} from "../items/list.ts";
import type { Dated, HistoryEntry, Item, ItemList, Status, Task } from "../items/schema.ts";

/** Whether a rewind has removed the turn that made a revision. */
export type IsRemoved = (rev: number | undefined) => boolean;

/** An item's status after some entries. Undefined if nobody who is left has asked for it. */
function statusAfter(entries: HistoryEntry[]): { status?: Status; by?: string } {
  let state: { status?: Status; by?: string } = {};
  for (const { change, basis, by } of entries) {
    if (change === "undone") continue;
    if (change === "restated") {
      if (basis === "user") state = { status: "open" };
    } else if (change === "recorded" || change === "promoted" || change === "confirmed") {
      state = state.status ? state : { status: "open" };
    } else if (state.status || (basis === "user" && change !== "done")) {
      state = { status: change, by };
    }
  }
  return state;
}

/** An item as its entries that still stand leave it. One that none supports is dropped. */
function replay(item: Item, history: HistoryEntry[]): Item {
  const standing = history.filter(({ undone }) => !undone);
  const { status = "dropped", by } = statusAfter(standing);
  const givesAuthority = ({ change, basis }: HistoryEntry): boolean =>
    basis === "user" && ["recorded", "restated", "promoted", "confirmed"].includes(change);
  const basis = standing.some(givesAuthority) ? item.basis : (history[0]?.basis ?? item.basis);
  const lostWhy =
    item.history.some(({ addsWhy }) => addsWhy) && !standing.some(({ addsWhy }) => addsWhy);
  return { ...item, status, replacedBy: by, basis, why: lostWhy ? undefined : item.why, history };
}

/** Whether a rewind took an item away altogether. The chat's history no longer mentions it. */
export function wasUndone(item: Item): boolean {
  if (!item.history.some(({ undone }) => undone)) return false;
  return !statusAfter(item.history.filter(({ undone }) => !undone)).status;
}

const marking = <T extends Dated>(entries: T[], isRemoved: IsRemoved, rev: number): T[] =>
  entries.map((entry) =>
    !entry.undone && isRemoved(entry.rev) ? { ...entry, undone: rev } : entry,
  );

const hasRemoved = (entries: Dated[] | undefined, isRemoved: IsRemoved): boolean =>
  !!entries?.some((entry) => !entry.undone && isRemoved(entry.rev));

function undoItem(item: Item, isRemoved: IsRemoved, note: HistoryEntry & { rev: number }): Item {
  if (!hasRemoved(item.history, isRemoved)) return item;
  return replay(item, [...marking(item.history, isRemoved, note.rev), note]);
}

/** A confirmed rule stays. Only what is pending is undone. */
function undoRule(
  rule: Item,
  holder: string[],
  isRemoved: IsRemoved,
  note: HistoryEntry & { rev: number },
): Item {
  const proposals = rule.proposals?.filter(({ rev }) => !isRemoved(rev));
  const kept = proposals?.length === rule.proposals?.length ? rule : { ...rule, proposals };
  if (!rule.heldBy || !hasRemoved(rule.history, isRemoved)) return kept;
  const undone = undoItem(kept, isRemoved, note);
  const joined = rule.history.filter((entry) => isRemoved(entry.rev));
  const leaving = joined.flatMap((entry) =>
    entry.change === "recorded" ? holder : (entry.holder ?? []),
  );
  const heldBy = rule.heldBy.filter((each) => !leaving.includes(each));
  return wasUndone(undone) || !heldBy.length ? undone : { ...undone, heldBy };
}

/** An item that returns gives way to one with the same words that was added from elsewhere. */
function withoutDoubles(items: Item[], before: Item[], note: HistoryEntry): Item[] {
  return items.map((item, index) => {
    const hasReturned = isLive(item) && !isLive(before[index] as Item);
    const isTwin = (other: Item, at: number): boolean =>
      isLive(other) &&
      isLive(before[at] as Item) &&
      other.basis === item.basis &&
      saysTheSame(other, item);
    const twin = hasReturned && !isRule(item.id) ? items.find(isTwin) : undefined;
    if (!twin) return item;
    // It has the revision of the twin's first entry, so undoing that brings this item back.
    const entry: HistoryEntry = {
      ...note,
      rev: twin.history[0]?.rev,
      change: "replaced",
      by: twin.id,
      moved: true,
    };
    return { ...item, status: "replaced", replacedBy: twin.id, history: [...item.history, entry] };
  });
}

/** An amendment that returns ends again if its item has been ended from elsewhere. */
function withoutOrphans(items: Item[]): Item[] {
  const settled = new Map<string | undefined, Item>();
  for (const item of items) {
    const base = settled.get(item.amends);
    const following = base && !isLive(base) && !wasUndone(base) && changeFollowing(base, item);
    settled.set(item.id, following ? withStatus(item, following) : item);
  }
  return [...settled.values()];
}

/** Undoes the removed revisions' changes to a list's items. `holders` are those of the chat. */
export function undoItems<L extends ItemList>(
  list: L,
  isRemoved: IsRemoved,
  holders: string[],
  at: number,
): L {
  const note = { at, rev: nextRevision(list), change: "undone", basis: "user" } as const;
  const undo = (item: Item): Item =>
    isRule(item.id) ? undoRule(item, holders, isRemoved, note) : undoItem(item, isRemoved, note);
  const items = list.items.map(undo);
  if (items.every((item, index) => item === list.items[index])) return list;
  return { ...list, items: withoutOrphans(withoutDoubles(items, list.items, note)) };
}

/** Goes back over the newest changes to a task's title and status, as far as `isGone` says. */
function revertTask(task: Task, isGone: (entry: Dated) => boolean): Task {
  const entries = task.history ?? [];
  const firstGone = (field: "title" | "status") => {
    const changes = entries.filter((entry) => entry[field] !== undefined);
    return changes[changes.findLastIndex((entry) => !isGone(entry)) + 1];
  };
  const { title = task.title, titleByAgent } = firstGone("title") ?? task;
  return { ...task, title, titleByAgent, status: firstGone("status")?.status ?? task.status };
}

export const wasNeverStarted = ({ history = [] }: Task): boolean =>
  history.some(({ started, undone }) => started && undone);

/** Undoes the removed revisions in a task. If they started it and nothing is left, it is closed. */
export function undoTask(stored: Task, isRemoved: IsRemoved, at: number): Task {
  const task = undoItems(stored, isRemoved, [], at);
  if (!hasRemoved(task.history, isRemoved) && !hasRemoved(task.checks, isRemoved)) return task;
  const rev = nextRevision(task);
  const history = marking(task.history ?? [], isRemoved, rev);
  const checks = task.checks && marking(task.checks, isRemoved, rev);
  const reverted = revertTask({ ...task, history, checks }, ({ undone }) => !!undone);
  return wasNeverStarted(reverted) && !task.items.some(isLive)
    ? { ...reverted, status: "closed" }
    : reverted;
}

/** The entries that had been made by a revision, each undone only if it had been by then. */
function asOf<T extends Dated>(entries: T[], revision: number): T[] {
  const made = entries.filter(({ rev = 0 }) => rev <= revision);
  return made.map((entry) =>
    (entry.undone ?? 0) > revision ? { ...entry, undone: undefined } : entry,
  );
}

function itemAsOf(item: Item, revision: number): Item[] {
  const isUnchanged = item.history.every(
    ({ rev = 0, undone = 0 }) => Math.max(rev, undone) <= revision,
  );
  if (isUnchanged) return [item];
  const history = asOf(item.history, revision);
  return history.some(({ change }) => change === "recorded") ? [replay(item, history)] : [];
}

/** A task as it was at a revision, under another id. Its items keep their numbers. */
export function copyTask(task: Task, revision: number, id: string): Task {
  const rename = (old: string): string =>
    listIdOf(old) === task.id ? `${id}.${serialOf(old)}` : old;
  const renameItem = (item: Item): Item => ({
    ...item,
    id: rename(item.id),
    amends: item.amends && rename(item.amends),
    replaces: item.replaces?.map(rename),
    replacedBy: item.replacedBy && rename(item.replacedBy),
    history: item.history.map((entry) => ({ ...entry, by: entry.by && rename(entry.by) })),
    sources: undefined,
  });
  const isLater = ({ rev = 0, undone = Infinity }: Dated): boolean =>
    rev > revision || undone <= revision;
  return {
    ...revertTask(task, isLater),
    id,
    status: "open",
    revision,
    copyOf: [...(task.copyOf ?? []), task.id],
    items: task.items.flatMap((item) => itemAsOf(item, revision)).map(renameItem),
    history: task.history && asOf(task.history, revision),
    checks:
      task.checks &&
      asOf(task.checks, revision).map((check) => ({ ...check, id: rename(check.id) })),
    writes: task.writes?.filter(({ rev }) => rev <= revision),
  };
}

/**
 * Gives a fork's task what was pending for its parent's. Revisions that came after the cut are
 * left out. `revisionFor` gives the revision under which the fork inherits one of the parent's.
 */
export function inheritPending(
  rules: ItemList,
  from: string,
  to: string,
  inheritance: Inheritance,
): ItemList {
  const { isAfterCut, revisionFor } = inheritance;
  const inherit = (rule: Item): Item => {
    const proposals = (rule.proposals ?? []).filter(
      ({ holder, rev }) => holder === from && !isAfterCut(rev),
    );
    const copies = proposals.map((proposal) => ({
      ...proposal,
      holder: to,
      rev: revisionFor(proposal.rev),
    }));
    const inherited = copies.length
      ? { ...rule, proposals: [...(rule.proposals ?? []), ...copies] }
      : rule;
    if (!rule.heldBy?.includes(from) || rule.heldBy.includes(to)) return inherited;

    const joined =
      rule.history.find(({ holder }) => holder === from) ?? (rule.history[0] as HistoryEntry);
    const then = statusAfter(rule.history.filter(({ rev, undone }) => !undone && !isAfterCut(rev)));
    if (isAfterCut(joined.rev) || !isLive({ status: then.status ?? "dropped" })) return inherited;
    const entry = { at: joined.at, rev: revisionFor(joined.rev), basis: rule.basis, holder: to };
    const held = {
      ...inherited,
      heldBy: [...rule.heldBy, to],
      history: [...rule.history, { ...entry, change: "restated" as const }],
    };
    // The parent has ended it since the cut. For the fork it still holds.
    return isLive(rule)
      ? held
      : { ...held, proposals: [...(held.proposals ?? []), { ...entry, change: "open" }] };
  };
  const items = rules.items.map(inherit);
  return items.every((item, index) => item === rules.items[index]) ? rules : { ...rules, items };
}

interface Inheritance {
  isAfterCut: IsRemoved;
  revisionFor: (rev: number | undefined) => number;
}

/** The ids of the items whose status or authority differs between two states of a list. */
export function changedIds(before: ItemList, after: ItemList, holder: string): string[] {
  const stateOf = (item: Item): string => `${asHeld(item, holder).status} ${item.basis}`;
  const earlier = new Map(heldItems(before.items, holder).map((item) => [item.id, stateOf(item)]));
  const later = new Map(heldItems(after.items, holder).map((item) => [item.id, stateOf(item)]));
  return [...earlier].filter(([id, state]) => later.get(id) !== state).map(([id]) => id);
}
