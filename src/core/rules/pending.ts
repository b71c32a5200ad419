// Rules, and changes to rules, that hold only for their holders until the user confirms them.
import {
  followingBases,
  fullHistory,
  isLive,
  stands,
  withEntry,
  withHistory,
} from "../history/state.ts";
import { type Holder, isRule, type TaskId } from "../items/ids.ts";
import { isVisible, withItems } from "../items/list.ts";
import type { HistoryEntry, Item, ItemList, PendingChange } from "../items/schema.ts";

/** Whether other chats have this rule too, so that a change by `holder` needs the user's yes. */
export const isShared = (item: Item, holder?: Holder): boolean =>
  !!holder && isRule(item.id) && (item.heldBy?.some((other) => other !== holder) ?? true);

/** The changes that holders have made to a rule since its status was last set for everyone. */
export function unsettled(item: Item): PendingChange[] {
  if (!item.proposals) return [];
  const settles = (entry: HistoryEntry): boolean =>
    stands(entry) && !["restated", "confirmed"].includes(entry.change);
  const settledIn = item.history.findLast(settles)?.rev ?? 0;
  return item.proposals.filter(({ rev = 0 }) => rev >= settledIn);
}

/** Each holder's unconfirmed change to a rule: its last, unless that gives the rule's own status. */
export function pendingChanges(item: Item): PendingChange[] {
  const last = new Map(unsettled(item).map((proposal) => [proposal.holder, proposal]));
  return [...last.values()].filter(
    ({ change, by }) => change !== item.status || by !== item.replacedBy,
  );
}

export const withPendingChange = (item: Item, change: PendingChange): Item => ({
  ...item,
  proposals: [...(item.proposals ?? []), change],
});

/** An item as one holder sees it: with that holder's unconfirmed change applied. */
export function asHeld(item: Item, holder?: Holder): Item {
  const change = pendingChanges(item).find((each) => each.holder === holder);
  return change ? withEntry(item, change) : item;
}

/** The items that one holder has, as it has them. */
export const heldItems = (items: Item[], holder: Holder): Item[] =>
  followingBases(
    items.filter((item) => isVisible(item, holder)).map((item) => asHeld(item, holder)),
  );

/** The unconfirmed change to a confirmed rule: the holder's own, or for the person the newest. */
export function pendingChangeOf(item: Item, holder?: Holder): PendingChange | undefined {
  if (item.heldBy) return undefined;
  return pendingChanges(item).findLast((change) => !holder || change.holder === holder);
}

export function awaitsUser(item: Item, holder?: Holder): boolean {
  if (item.basis !== "user") return false;
  return item.heldBy ? isLive(asHeld(item, holder)) : pendingChangeOf(item, holder) !== undefined;
}

/** The tasks and chats in which a rule, or a change to it, is pending. */
export const holdersOf = (item: Item): Holder[] => [
  ...(item.heldBy ?? []),
  ...pendingChanges(item).map(({ holder }) => holder),
];

/** Gives a pending rule one more holder, for whom it is open whatever the others do to it. */
export function withHolder(rule: Item, entry: HistoryEntry & { holder: Holder }): Item {
  const { at, rev, basis, holder } = entry;
  return withPendingChange(withEntry(rule, entry), { at, rev, basis, holder, change: "open" });
}

/**
 * Hands what one holder made pending to another, as when a chat starts a task, or with no `to`
 * takes it away. `isMoved` can limit that to some revisions.
 */
export function moveHolder(
  rules: ItemList,
  from: Holder,
  to: Holder | undefined,
  isMoved: (rev?: number) => boolean = () => true,
): ItemList {
  const moves = ({ holder, rev }: HistoryEntry): boolean => holder === from && isMoved(rev);
  const rename = (entry: HistoryEntry): HistoryEntry =>
    moves(entry) ? { ...entry, holder: to } : entry;
  const move = (rule: Item): Item => {
    if (!rule.heldBy?.includes(from) && !rule.proposals?.some(moves)) return rule;
    const proposals = rule.proposals?.map(rename).filter(({ holder }) => holder) as PendingChange[];
    // Release 0.1.0 named a rule's later holders only here, and in no revision.
    const heldBy = rule.heldBy?.flatMap((each) => (each !== from ? each : (isMoved() && to) || []));
    const moved = { ...rule, heldBy, proposals: proposals?.length ? proposals : undefined };
    return withHistory(moved, fullHistory(rule).map(rename));
  };
  return withItems(rules, rules.items.map(move));
}

/** Notes in the rules whether a task is closed, so that nothing is rendered for one that is. */
export function withHolderClosed(rules: ItemList, task: TaskId, isClosed: boolean): ItemList {
  const closed = rules.closed ?? [];
  if (closed.includes(task) === isClosed) return rules;
  if (!isClosed) return { ...rules, closed: closed.filter((each) => each !== task) };
  const holdsAny = rules.items.some((item) => holdersOf(item).includes(task));
  return holdsAny ? { ...rules, closed: [...closed, task] } : rules;
}
