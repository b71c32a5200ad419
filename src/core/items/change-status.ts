// Moving an item from one status to another.
import { Refusal } from "../../base/refusal.ts";
import {
  type Actor,
  asHeld,
  canBeDone,
  changeFollowing,
  findItem,
  isLive,
  isRule,
  isShared,
  lastChange,
  nextRevision,
  pendingChanges,
  requireUser,
  type StatusEntry,
  saysTheSame,
  withItem,
  withStatus,
} from "./list.ts";
import type { Basis, Item, ItemList, PendingChange, Status } from "./schema.ts";

export interface StatusChange {
  id: string;
  status: Status;
  basis: Basis;
  note?: string;
  /** The item that replaces it. */
  by?: string;
  moved?: boolean;
}

const VERBS: Record<Status, string> = {
  open: "reopen",
  done: "finish",
  accepted: "accept",
  replaced: "replace",
  dropped: "drop",
};

/**
 * Sets a status for every reader. That settles any unconfirmed change, and its amendments follow.
 */
export function settle<L extends ItemList>(list: L, id: string, entry: StatusEntry): L {
  const stamped = { ...entry, rev: nextRevision(list), holder: undefined };
  const item = { ...withStatus(findItem(list, id), stamped), proposals: undefined };
  const follow = (current: L, amendment: Item): L => {
    const change = changeFollowing(item, amendment);
    return change ? settle(current, amendment.id, change) : current;
  };
  return list.items.filter(({ amends }) => amends === id).reduce(follow, withItem(list, item));
}

/** Keeps an item from coming into force beside another that says the same. */
export function refuseTwin(item: Item, others: Item[]): void {
  const isTwin = (other: Item): boolean =>
    other.id !== item.id && saysTheSame(other, item) && other.amends === item.amends;
  const twin = others.find((other) => isTwin(other) && !other.heldBy && isLive(other));
  if (!twin) return;
  throw new Refusal(
    "bad_status",
    `${item.id} says the same as ${twin.id}, which is live. Use that item.`,
  );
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

function requireSense(list: ItemList, item: Item, status: Status, holder?: string): void {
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
      refuse(`is already replaced by ${item.replacedBy}. HistoryEntry that item instead.`);
    refuse(`is ${item.status}. Reopen it first.`);
  }
  const held = list.items.map((each) => asHeld(each, holder));
  const base = held.find(({ id }) => id === item.amends);
  if (base && !isLive(base)) refuse(`amends ${base.id}, which has ended. Reopen that item.`);
  refuseTwin(item, held);
}

/** When a pending rule ends, what it would have replaced passes to its replacement, or is back. */
function passOnProposals<L extends ItemList>(
  list: L,
  from: string,
  to: string | undefined,
  at: number,
): L {
  const passOn = (item: Item): Item => {
    const renew = (old: PendingChange): PendingChange => ({
      ...old,
      at,
      rev: nextRevision(list),
      change: to ? old.change : item.status,
      by: to ?? item.replacedBy,
    });
    const renewed = pendingChanges(item)
      .filter(({ by }) => by === from)
      .map(renew);
    return renewed.length ? { ...item, proposals: [...(item.proposals ?? []), ...renewed] } : item;
  };
  return { ...list, items: list.items.map(passOn) };
}

/**
 * Whether an item's status rests on a change that a rewind could undo without touching this
 * actor's word. Saying the same again then has to leave an entry of its own.
 */
function needsOwnEntry(list: ItemList, item: Item, actor: Actor): boolean {
  const rev = lastChange(item)?.rev;
  const chat = list.writes?.findLast((write) => write.rev === rev)?.chat;
  const canBeUndone = !!chat && (!isRule(item.id) || !!item.heldBy);
  return canBeUndone && (chat !== actor.chat || !!actor.awaitsSync);
}

/**
 * The item has that status already. A new note, or the user's word from elsewhere, is still kept.
 */
function repeatStatus<L extends ItemList>(
  list: L,
  item: Item,
  request: StatusChange,
  actor: Actor,
): L {
  const { status, basis, note, by } = request;
  const mayWrite = actor.holder === undefined || !isShared(item, actor.holder);
  const isNewNote = !!note && note !== lastChange(item)?.note;
  const isNewWord = basis === "user" && needsOwnEntry(list, item, actor);
  if (!mayWrite || !(isNewNote || isNewWord)) return list;
  const change = status === "open" || basis !== "user" ? ("restated" as const) : status;
  const entry = { at: actor.at, rev: nextRevision(list), change, basis, note, by };
  return withItem(list, { ...item, history: [...item.history, entry] });
}

/** Moves an item to another status. Repeating a change returns the same list. */
export function changeStatus<L extends ItemList>(list: L, request: StatusChange, actor: Actor): L {
  const { id, status, basis, note, by, moved } = request;
  const { at, holder } = actor;
  const item = findItem(list, id, holder);
  const held = asHeld(item, holder);
  if (held.status === status && held.replacedBy === by)
    return repeatStatus(list, item, request, actor);

  // A change that is still unconfirmed may be swapped for another.
  const before = held !== item && status !== "open" && isLive(item) ? item : held;
  requireAuthority(list, before, request);
  requireSense(list, before, status, holder);

  const cites = status === "accepted" || status === "open" ? actor.cites : undefined;
  const entry = { at, change: status, basis, note, moved, by, cites };
  if (holder !== undefined && isShared(item, holder)) {
    const proposal = { ...entry, rev: nextRevision(list), holder };
    return withItem(list, { ...item, proposals: [...(item.proposals ?? []), proposal] });
  }
  const settled = settle(list, id, entry);
  return item.heldBy && !isLive({ status }) ? passOnProposals(settled, id, by, at) : settled;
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
