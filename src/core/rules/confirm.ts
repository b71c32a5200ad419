// The user's yes: to an agent's guess, to a pending rule, or to a pending change to a rule.
import { Refusal } from "../../base/refusal.ts";
import { refuseTwin, settle } from "../items/change-status.ts";
import {
  type Actor,
  asHeld,
  findItem,
  isLive,
  nextRevision,
  pendingChanges,
  withItem,
} from "../items/list.ts";
import type { HistoryEntry, Item, ItemList, PendingChange } from "../items/schema.ts";

/** Makes an item the user's. The agent's reason moves to the history, out of the snapshot. */
export function promote(list: ItemList, item: Item, at: number): Item {
  const note = item.why && `The reason given before: ${item.why}`;
  const entry: HistoryEntry = {
    at,
    rev: nextRevision(list),
    change: "promoted",
    basis: "user",
    note,
  };
  return { ...item, basis: "user", why: undefined, history: [...item.history, entry] };
}

/** The unconfirmed change to a confirmed rule: the holder's own, or for the person the newest. */
export function proposalOf(item: Item, holder?: string): PendingChange | undefined {
  if (item.heldBy) return undefined;
  return pendingChanges(item).findLast((proposal) => !holder || proposal.holder === holder);
}

/** The rules that a pending rule replaces once it is confirmed. */
export function replacedOnConfirm(rules: ItemList, id: string, holder?: string): Item[] {
  const replaces = (proposal: PendingChange): boolean =>
    proposal.by === id && (!holder || proposal.holder === holder);
  return rules.items.filter((item) => pendingChanges(item).some(replaces));
}

export function awaitsUser(item: Item, holder?: string): boolean {
  if (item.basis !== "user") return false;
  return item.heldBy ? isLive(asHeld(item, holder)) : proposalOf(item, holder) !== undefined;
}

/** The tasks and chats in which a rule, or a change to it, is pending. */
export function holdersOf(item: Item): string[] {
  return [...(item.heldBy ?? []), ...pendingChanges(item).map(({ holder }) => holder)];
}

function confirmChange<L extends ItemList>(
  list: L,
  item: Item,
  proposal: PendingChange,
  actor: Actor,
): L {
  const changes = pendingChanges(item);
  if (
    !actor.holder &&
    changes.some(({ change, by }) => change !== proposal.change || by !== proposal.by)
  ) {
    const choices = changes.map(
      ({ holder, change, by }) => `--for ${holder} (${by ? `replaced by ${by}` : change})`,
    );
    throw new Refusal(
      "ambiguous",
      `${item.id} has several pending changes. Choose one: ${choices.join(", ")}.`,
    );
  }
  const successor = list.items.find((each) => each.id === proposal.by && each.heldBy);
  if (successor) return confirm(list, successor.id, actor);
  if (proposal.change === "open") refuseTwin(item, list.items);
  return settle(list, item.id, { ...proposal, at: actor.at });
}

/** Ends the rules that were waiting to be replaced by rule `id`. */
export function endReplacedRules<L extends ItemList>(
  list: L,
  id: string,
  { at, holder }: Actor,
): L {
  const entry = { at, change: "replaced", basis: "user", by: id } as const;
  return replacedOnConfirm(list, id, holder).reduce(
    (current, old) => settle(current, old.id, entry),
    list,
  );
}

/** With a holder, it covers only what that holder asked for. Confirming twice changes nothing. */
export function confirm<L extends ItemList>(list: L, id: string, actor: Actor): L {
  const { at, holder } = actor;
  const found = findItem(list, id);
  const holders = holdersOf(found);
  if (holder && holders.length && !holders.includes(holder)) {
    throw new Refusal(
      "not_found",
      `${id} is not pending in ${holder}, so nothing was changed.`,
      `Use --for ${holders.join(" or --for ")}, or leave --for out.`,
    );
  }
  const proposal = proposalOf(found, holder);
  if (proposal) return confirmChange(list, found, proposal, actor);
  if (!found.heldBy && found.basis === "user") return list;
  const held = asHeld(found, holder);
  if (!isLive(held)) {
    throw new Refusal(
      "bad_status",
      `${id} is ${held.status}, so there is nothing to confirm. Add it again if you want it.`,
    );
  }
  const item = found.basis === "user" ? found : promote(list, found, at);
  if (!item.heldBy) return withItem(list, item);
  if (list.items.some((base) => base.id === item.amends && base.heldBy)) {
    throw new Refusal(
      "bad_status",
      `${id} amends ${item.amends}, which is pending. Confirm that first.`,
    );
  }
  const entry: HistoryEntry = { at, rev: nextRevision(list), change: "confirmed", basis: "user" };
  const confirmed = { ...item, heldBy: undefined, history: [...item.history, entry] };
  const result = endReplacedRules(withItem(list, confirmed), id, actor);
  refuseTwin(confirmed, result.items);
  return result;
}

/** Hands what a chat held before it had a task over to that task. */
export function moveHolder(rules: ItemList, from: string, to: string): ItemList {
  const holds = (item: Item): boolean => holdersOf(item).includes(from);
  const rename = <T extends { holder?: string }>(entry: T): T =>
    entry.holder === from ? { ...entry, holder: to } : entry;
  const move = (item: Item): Item => ({
    ...item,
    heldBy: item.heldBy && [
      ...new Set(item.heldBy.map((holder) => (holder === from ? to : holder))),
    ],
    proposals: item.proposals?.map(rename),
    history: item.history.map(rename),
  });
  if (!rules.items.some(holds)) return rules;
  return { ...rules, items: rules.items.map((item) => (holds(item) ? move(item) : item)) };
}

/** Undoes `moveHolder` for what a chat made pending in some revisions. */
export function takeBack(
  rules: ItemList,
  task: string,
  chat: string,
  revisions: number[],
): ItemList {
  const isOwn = ({ rev = -1 }: HistoryEntry): boolean => revisions.includes(rev);
  const rename = <T extends HistoryEntry>(entry: T): T =>
    isOwn(entry) && entry.holder === task ? { ...entry, holder: chat } : entry;
  const move = (item: Item): Item => {
    const joins = item.history.filter(
      ({ change, holder }) => change === "recorded" || holder === task,
    );
    const staysHeld = (holder: string): boolean => holder !== task || !joins.every(isOwn);
    const heldBy =
      item.heldBy?.includes(task) && joins.some(isOwn)
        ? [...new Set([...item.heldBy.filter(staysHeld), chat])]
        : item.heldBy;
    return {
      ...item,
      heldBy,
      proposals: item.proposals?.map(rename),
      history: item.history.map(rename),
    };
  };
  const wasMoved = (item: Item): boolean =>
    holdersOf(item).includes(task) && [...item.history, ...(item.proposals ?? [])].some(isOwn);
  if (!rules.items.some(wasMoved)) return rules;
  return { ...rules, items: rules.items.map((item) => (wasMoved(item) ? move(item) : item)) };
}

/** Notes in the rules whether a task is closed, so that nothing is rendered for one that is. */
export function withHolderClosed(rules: ItemList, task: string, isClosed: boolean): ItemList {
  const closed = rules.closed ?? [];
  if (closed.includes(task) === isClosed) return rules;
  if (!isClosed) return { ...rules, closed: closed.filter((each) => each !== task) };
  const holdsAny = rules.items.some((item) => holdersOf(item).includes(task));
  return holdsAny ? { ...rules, closed: [...closed, task] } : rules;
}
