// Moving an item from one status to another.
import { Refusal } from "../../base/refusal.ts";
import {
  followingBases,
  isLive,
  lastChange,
  stands,
  wasUndone,
  withEntry,
} from "../history/state.ts";
import {
  asHeld,
  isShared,
  pendingChanges,
  unsettled,
  withHolder,
  withPendingChange,
} from "../rules/pending.ts";
import { type Holder, type ItemId, isRule, listIdOf } from "./ids.ts";
import {
  type Actor,
  canBeDone,
  findItem,
  isSameStatement,
  nextRevision,
  requireUser,
  withItem,
  withItems,
} from "./list.ts";
import type { Basis, HistoryEntry, Item, ItemList, PendingChange, Status } from "./schema.ts";

export interface StatusChange {
  id: ItemId;
  status: Status;
  basis: Basis;
  note?: string;
  /** The item that replaces it. */
  by?: ItemId;
  moved?: boolean;
}

const VERBS: Record<Status, string> = {
  open: "reopen",
  done: "finish",
  accepted: "accept",
  replaced: "replace",
  dropped: "drop",
};

/** Sets a status for every reader. That settles any unconfirmed change, and amendments follow. */
export function settle<L extends ItemList>(list: L, id: ItemId, entry: HistoryEntry): L {
  const rev = nextRevision(list);
  const item = withEntry(findItem(list, id), { ...entry, rev, holder: undefined });
  return { ...list, items: followingBases(withItem(list, item).items, rev) };
}

/** Keeps an item from coming into force beside another that says the same. */
export function refuseTwin(item: Item, others: Item[]): void {
  const isTwin = (other: Item): boolean => other.id !== item.id && isSameStatement(other, item);
  const twin = others.find((other) => isTwin(other) && !other.heldBy && isLive(other));
  if (!twin) return;
  const message = `${item.id} says the same as ${twin.id}, which is live. Use that item.`;
  throw new Refusal("bad_status", message);
}

function requireAuthority(list: ItemList, item: Item, { status, basis }: StatusChange): void {
  if (status === "accepted") requireUser(item, basis, "accept");
  const isProgress = status === "done" || (status === "open" && item.status === "done");
  if (isProgress && !isRule(item.id)) return;
  if (item.basis === "user") requireUser(item, basis, VERBS[status]);
  for (const amendment of list.items.filter(({ amends }) => amends === item.id)) {
    const wouldChange = isLive(amendment) !== isLive({ status });
    if (wouldChange) requireAuthority(list, amendment, { id: amendment.id, status, basis });
  }
}

function requireSense(list: ItemList, item: Item, status: Status, holder?: Holder): void {
  const refuse = (reason: string): never => {
    throw new Refusal("bad_status", `${item.id} ${reason}`);
  };
  if (status === "done" && !canBeDone(item.kind)) {
    refuse(
      "is not a goal, criterion or question, so it cannot be done. If it no longer applies, drop or replace it.",
    );
  }
  if (isLive(item) || status === "dropped") return;
  if (status !== "open") {
    if (item.replacedBy)
      refuse(`is already replaced by ${item.replacedBy}. Change that item instead.`);
    refuse(`is ${item.status}. Reopen it first.`);
  }
  const held = list.items.map((each) => asHeld(each, holder));
  const base = held.find(({ id }) => id === item.amends);
  if (base && !isLive(base) && !wasUndone(base))
    refuse(`amends ${base.id}, which has ended. Reopen that item.`);
  refuseTwin(item, held);
}

/** When a pending rule ends, what it would have replaced passes to its replacement, or is back. */
function passOnProposals<L extends ItemList>(list: L, request: StatusChange, at: number): L {
  const { id: from, by: to } = request;
  const passOn = (item: Item): Item => {
    const renew = (old: PendingChange): PendingChange => ({
      ...old,
      at,
      rev: nextRevision(list),
      change: to ? old.change : item.status,
      by: to ?? item.replacedBy,
    });
    const passing = pendingChanges(item).filter(({ by }) => by === from);
    return passing.map(renew).reduce(withPendingChange, item);
  };
  return withItems(list, list.items.map(passOn));
}

/**
 * Whether the user's word would add nothing to what an actor sees of an item. It does add something
 * if a rewind could undo the last entry and leave this turn.
 */
function isSaidAlready(list: ItemList, item: Item, actor: Actor): boolean {
  const seen = [...item.history, ...(item.proposals ?? [])].filter(
    (entry) =>
      stands(entry) &&
      entry.change !== "promoted" &&
      (entry.holder ?? actor.holder) === actor.holder,
  );
  const last = seen.sort((a, b) => (a.rev ?? 0) - (b.rev ?? 0)).at(-1);
  const author = list.writes?.findLast(({ rev }) => rev === last?.rev);
  const isOwn = author?.chat === actor.chat && author?.cutAt === (actor.cutAt ?? author?.cutAt);
  const isUsers = last?.basis === "user" || last?.change === "recorded";
  return isUsers && !last?.follows && (!author || isOwn);
}

/** The item has that status already. A new note, or the user's word from elsewhere, is still kept. */
function repeatStatus<L extends ItemList>(
  list: L,
  item: Item,
  request: StatusChange,
  actor: Actor,
): L {
  const { status, basis, note, by } = request;
  const { at, holder } = actor;
  const isUsers = basis === "user" && item.basis === "user";
  const isNewNote = !!note && note !== lastChange(item)?.note && !isShared(item, holder);
  if (!isNewNote && (!isUsers || isSaidAlready(list, item, actor))) return list;
  const change = basis !== "user" || (isUsers && status === "open") ? "restated" : status;
  const rev = nextRevision(list);
  const entry = { at, rev, change, basis, by, note: isNewNote ? note : undefined } as const;
  if (holder && item.heldBy && isUsers && status === "open")
    return withItem(list, withHolder(item, { ...entry, holder }));
  if (!holder || !isShared(item, holder)) return withItem(list, withEntry(item, entry));
  return withItem(list, withPendingChange(item, { ...entry, change: status, holder }));
}

/** Moves an item to another status. Repeating a change returns the same list. */
export function changeStatus<L extends ItemList>(list: L, request: StatusChange, actor: Actor): L {
  const { id, status, basis, note, by, moved } = request;
  const { at, holder } = actor;
  const item = findItem(list, id, holder);
  const held = asHeld(item, holder);
  // The person's word on a rule also settles what is pending on it.
  const overrules =
    !holder &&
    !item.heldBy &&
    unsettled(item).some(({ change, by }) => change !== status || by !== item.replacedBy);
  if (held.status === status && held.replacedBy === by && !overrules)
    return repeatStatus(list, item, request, actor);

  // A change that is still unconfirmed may be swapped for another.
  const before = held !== item && status !== "open" && isLive(item) ? item : held;
  requireAuthority(list, before, request);
  if (before.status !== status || before.replacedBy !== by)
    requireSense(list, before, status, holder);

  const cites = status === "accepted" || status === "open" ? actor.cites : undefined;
  const entry = { at, change: status, basis, note, moved, by, cites };
  if (holder && isShared(item, holder)) {
    const own = { ...entry, rev: nextRevision(list), holder };
    if (item.heldBy && status === "open" && basis === "user")
      return withItem(list, withHolder(item, { ...own, change: "restated" }));
    return withItem(list, withPendingChange(item, own));
  }
  const settled = settle(list, id, entry);
  return item.heldBy && !isLive({ status }) ? passOnProposals(settled, request, at) : settled;
}

/** Applies the changes that name this list's items, and skips the rest. */
export function changeStatuses<L extends ItemList>(
  list: L,
  changes: StatusChange[],
  actor: Actor,
): L {
  const own = changes.filter(({ id }) => listIdOf(id) === list.id);
  return own.reduce((current, change) => changeStatus(current, change, actor), list);
}

/** Says so if a reopened item now holds beside the one that had replaced it. */
export function warningOnReopening(before: Item, others: Item[]): string[] {
  let successor = others.find(({ id }) => id === before.replacedBy);
  for (let steps = others.length; successor?.replacedBy && steps > 0; steps--) {
    const { replacedBy } = successor;
    successor = others.find(({ id }) => id === replacedBy);
  }
  if (!successor || !isLive(successor)) return [];
  return [
    `${successor.id}, which replaced ${before.id}, is in force too. Drop it if only one should hold.`,
  ];
}
