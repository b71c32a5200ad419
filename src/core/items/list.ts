// Questions about items and lists that every other file here asks.
import { Refusal } from "../../base/refusal.ts";
import { isLive } from "../history/state.ts";
import { type ChatId, type Holder, type ItemId, isRule, type TaskId } from "./ids.ts";
import type { Authorship, Basis, Check, Citation, Item, ItemList, Kind, Task } from "./schema.ts";

export const NO_RULES: ItemList = { id: "p", next: 1, items: [], revision: 0 };

/** A rewind reaches back over this many of a list's writes. */
const WRITES_KEPT = 1000;

/** Who changes a list, and when. */
export interface Actor extends Omit<Authorship, "rev" | "chat"> {
  /** Where the work is that it looks at. */
  here?: Pick<Check, "worktree" | "branch">;
  /** The data folder's key. */
  key: string;
  /** What an actor without a chat writes, no rewind undoes. */
  chat?: ChatId;
  /**
   * What a model acts for. Its changes to project rules hold there only, until confirmed. Absent
   * for the person at the CLI, whose word is the confirmation.
   */
  holder?: Holder;
  /** In a goal turn, the user's word adds items but ends and amends none of theirs. */
  onlyAdds?: boolean;
  /** The tasks, other than its own, whose standing items it changes. */
  otherTasks?: TaskId[];
  /** The result that the user last saw. */
  cites?: Citation;
}

export const isTask = (list: ItemList): list is Task => !isRule(list.id);
export const isWork = (kind: Kind): boolean => kind === "goal" || kind === "criterion";
export const canBeDone = (kind: Kind): boolean => isWork(kind) || kind === "question";

/** A statement by the user that holds, and for a rule has been confirmed. */
export const isInForce = (item: Item): boolean =>
  item.basis === "user" && isLive(item) && !item.heldBy;

export const howItEnded = ({ status, replacedBy }: Item): string =>
  replacedBy ? `replaced by ${replacedBy}` : status;

export const openCriteria = ({ items }: ItemList): Item[] =>
  items.filter(({ kind, status }) => kind === "criterion" && status === "open");

export const isVisible = (item: Item, holder?: Holder): boolean =>
  !item.heldBy || !holder || item.heldBy.includes(holder);

/** One letter can be spelled in two ways in Unicode. This is the spelling that is compared. */
export const comparable = (text: string = ""): string => text.normalize("NFC");

export type Statement = Pick<Item, "text" | "kind" | "context" | "amends" | "unmasked">;

/**
 * Whether two items of one list, and so of one scope, are the same statement. Words that differed
 * before masking are not the same.
 */
export const isSameStatement = (stored: Statement, other: Statement): boolean =>
  stored.kind === other.kind &&
  stored.amends === other.amends &&
  comparable(stored.text) === comparable(other.text) &&
  comparable(stored.context) === comparable(other.context) &&
  (!other.unmasked || stored.unmasked === other.unmasked);

/** The revision that the list's next write will have. */
export const nextRevision = (list: ItemList): number => list.revision + 1;

/** An edited list as it is stored: at its next revision, with a note of which chat made that. */
export function committed<L extends ItemList>(list: L, actor: Actor): L {
  const { at, chat, window, cutAt, compactedAt } = actor;
  const isOwnTask = isTask(list) && !actor.otherTasks?.includes(list.id);
  const [rev, told] = [nextRevision(list), isOwnTask ? undefined : actor.told];
  if (!chat) return { ...list, revision: rev };
  const write = { rev, at, chat, window, told, cutAt, compactedAt };
  return { ...list, revision: rev, writes: [...(list.writes ?? []), write].slice(-WRITES_KEPT) };
}

export function findItem(list: ItemList, id: ItemId, holder?: Holder): Item {
  const item = list.items.find((each) => each.id === id);
  if (item && isVisible(item, holder)) return item;
  throw new Refusal(
    "not_found",
    `There is no item ${id} here.`,
    "Take an id from mcp__intent_loop__intent_show, or from `intent-loop show --history`.",
  );
}

/** The same list if no item has changed, so that nothing is written. */
export function withItems<L extends ItemList>(list: L, items: Item[]): L {
  const isSame =
    items.length === list.items.length && items.every((item, at) => item === list.items[at]);
  return isSame ? list : { ...list, items };
}

export function withItem<L extends ItemList>(list: L, item: Item): L {
  const items = list.items.map((each) => (each.id === item.id ? item : each));
  return withItems(list, items);
}

/** The amendments of some items, and theirs in turn. */
export function amendmentsOf({ items }: ItemList, ids: ItemId[]): Item[] {
  const bases = new Set<ItemId | undefined>(ids);
  const found = [];
  for (const item of items) {
    if (!bases.has(item.amends)) continue;
    bases.add(item.id);
    found.push(item);
  }
  return found;
}

export function requireUser(item: Item, basis: Basis, action: string): void {
  if (basis === "user") return;
  throw new Refusal(
    "needs_user",
    `Only the user can ${action} ${item.id}.`,
    "If they asked for it in this turn, use basis user; otherwise record a question and ask them.",
  );
}

/** Each thing is put in the group of every key that it has, in the order given. */
export function groupBy<T>(things: T[], keysOf: (thing: T) => string[]): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const thing of things) {
    for (const key of new Set(keysOf(thing))) {
      if (!groups.has(key)) groups.set(key, []);
      groups.get(key)?.push(thing);
    }
  }
  return groups;
}
