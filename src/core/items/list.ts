// Questions about items and lists that every other file here asks.
import { Refusal } from "../../base/refusal.ts";
import type {
  Basis,
  Citation,
  HistoryEntry,
  Item,
  ItemList,
  Kind,
  PendingChange,
  Status,
} from "./schema.ts";

export const NO_RULES: ItemList = { id: "p", next: 1, items: [], revision: 0 };

/** Who changes a list, and when. */
export interface Actor {
  at: number;
  /** The data folder's key. */
  key: string;
  /**
   * The task, or the chat without one, that a model acts for. Its changes to project rules hold
   * there only, until confirmed. Absent for the person at the CLI, whose word is the confirmation.
   */
  holder?: string;
  chat?: string;
  /** The chat was rewound and has not synced, so its own earlier changes may yet be undone. */
  awaitsSync?: boolean;
  /** In a goal turn, the user's word adds items but ends and amends none of theirs. */
  onlyAdds?: boolean;
  /** The result that the user last saw. */
  cites?: Citation;
}

export const isRule = (id: string): boolean => id.startsWith("p");
export const listIdOf = (id: string): string => (isRule(id) ? "p" : (id.split(".")[0] as string));
export const serialOf = (id: string): number => Number(id.match(/\d+$/)?.[0]);

export const isLive = ({ status }: { status: Status }): boolean =>
  status === "open" || status === "done";
export const isWork = (kind: Kind): boolean => kind === "goal" || kind === "criterion";
export const canBeDone = (kind: Kind): boolean => isWork(kind) || kind === "question";

/** A statement by the user that holds, and for a rule has been confirmed. */
export const isInForce = (item: Item): boolean =>
  item.basis === "user" && isLive(item) && !item.heldBy;

export const openCriteria = ({ items }: ItemList): Item[] =>
  items.filter(({ kind, status }) => kind === "criterion" && status === "open");

export const isVisible = (item: Item, holder?: string): boolean =>
  !item.heldBy || !holder || item.heldBy.includes(holder);

/** Whether other chats have this rule too, so that a change by `holder` needs the user's yes. */
export const isShared = (item: Item, holder: string): boolean =>
  isRule(item.id) && (item.heldBy?.some((other) => other !== holder) ?? true);

export type Words = Pick<Item, "text" | "kind" | "context" | "unmasked">;

/** Statements that differed before masking are not the same. */
export function saysTheSame(stored: Words, other: Words): boolean {
  if (stored.text !== other.text || stored.kind !== other.kind) return false;
  const isSameSecret = !other.unmasked || stored.unmasked === other.unmasked;
  return (stored.context || "") === (other.context || "") && isSameSecret;
}

/** The newest change that no rewind has undone. */
export const lastChange = (item: Item): HistoryEntry | undefined =>
  item.history.findLast(({ undone, change }) => !undone && change !== "undone");

/** The revision that the list's next write will have. */
export const nextRevision = (list: ItemList): number => list.revision + 1;

export function findItem(list: ItemList, id: string, holder?: string): Item {
  const item = list.items.find((each) => each.id === id);
  if (item && isVisible(item, holder)) return item;
  throw new Refusal(
    "not_found",
    `There is no item ${id} here.`,
    "Take an id from intent_show, or from `intent-loop show --history`.",
  );
}

export function withItem<L extends ItemList>(list: L, item: Item): L {
  return { ...list, items: list.items.map((each) => (each.id === item.id ? item : each)) };
}

/** Each holder's unconfirmed change to a rule. A proposal of the rule's own status cancels one. */
export function pendingChanges(item: Item): PendingChange[] {
  if (!item.proposals) return [];
  const last = new Map(item.proposals.map((proposal) => [proposal.holder, proposal]));
  return [...last.values()].filter(
    ({ change, by }) => change !== item.status || by !== item.replacedBy,
  );
}

/** An item as one holder sees it: with that holder's unconfirmed change applied. */
export function asHeld(item: Item, holder?: string): Item {
  const proposal = pendingChanges(item).find((each) => each.holder === holder);
  return proposal ? withStatus(item, proposal) : item;
}

export type StatusEntry = HistoryEntry & { change: Status };

export function withStatus(item: Item, entry: StatusEntry): Item {
  return { ...item, status: entry.change, replacedBy: entry.by, history: [...item.history, entry] };
}

/**
 * The change that an amendment takes from the item that it amends: they end and return together.
 */
export function changeFollowing(base: Item, amendment: Item): StatusEntry | undefined {
  const { at = 0, rev, basis = "user" } = lastChange(base) ?? {};
  const entry = { at, rev, basis, follows: true };
  if (!isLive(base))
    return isLive(amendment) ? { ...entry, change: base.status, by: base.replacedBy } : undefined;
  return !isLive(amendment) && lastChange(amendment)?.follows
    ? { ...entry, change: "open" }
    : undefined;
}

/** The items that one holder has, as it has them. An amendment always comes after its item. */
export function heldItems(items: Item[], holder: string): Item[] {
  const changed = new Map<string | undefined, Item>();
  const hold = (stored: Item): Item => {
    const own = asHeld(stored, holder);
    const base = changed.get(stored.amends);
    const following = base && changeFollowing(base, own);
    const item = following ? withStatus(own, following) : own;
    if (item !== stored) changed.set(item.id, item);
    return item;
  };
  return items.filter((item) => isVisible(item, holder)).map(hold);
}

export function requireUser(item: Item, basis: Basis, action: string): void {
  if (basis === "user") return;
  throw new Refusal(
    "needs_user",
    `Only the user can ${action} ${item.id}.`,
    "If they asked for it in this turn, use basis user; otherwise record a question and ask them.",
  );
}
