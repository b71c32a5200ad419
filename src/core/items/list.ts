// Questions about items and lists that every other file here asks.
import { Refusal } from "../../base/refusal.ts";
import { isLive } from "../history/state.ts";
import { type ChatId, type ItemId, isRule } from "./ids.ts";
import type { Authorship, Basis, Check, Citation, Item, ItemList, Kind, Task } from "./schema.ts";

export const NO_RULES: ItemList = { id: "p", next: 1, items: [], revision: 0 };

/** A rewind reaches back over this many of a list's writes. */
const WRITES_KEPT = 1000;

/** Who changes a list, and when. */
export interface Actor extends Partial<Omit<Authorship, "rev">> {
  at: number;
  /** Where the work is that it looks at. */
  here?: Pick<Check, "worktree" | "branch">;
  /** The data folder's key. */
  key: string;
  /** Absent for the person at the command line, whose changes need no yes and outlast a rewind. */
  chat?: ChatId;
  /** In a goal turn, the user's word adds items but ends and amends none of theirs. */
  onlyAdds?: boolean;
  /** The result that the user last saw. */
  cites?: Citation;
}

export const isTask = (list: ItemList): list is Task => !isRule(list.id);
export const isWork = (kind: Kind): boolean => kind === "goal" || kind === "criterion";
export const canBeDone = (kind: Kind): boolean => isWork(kind) || kind === "question";

/** A statement by the user that holds. */
export const isInForce = (item: Item): boolean => item.basis === "user" && isLive(item);

export const isConfirmedRule = ({ id, passing }: Item): boolean => isRule(id) && !passing;

export const howItEnded = ({ status, replacedBy }: Item): string =>
  replacedBy ? `replaced by ${replacedBy}` : status;

/** The item that replaced this one, the one that replaced that, and so on. `find` looks an id up. */
export function laterWordings(item: Item, find: (id?: ItemId) => Item | undefined): Item[] {
  const wordings = new Set([item]);
  for (const { replacedBy } of wordings) wordings.add(find(replacedBy) ?? item);
  return [...wordings].slice(1);
}

export const openCriteria = ({ items }: ItemList): Item[] =>
  items.filter(({ kind, status }) => kind === "criterion" && status === "open");

/** The revision that the list's next write will have. */
export const nextRevision = (list: ItemList): number => list.revision + 1;

/** An edited list as it is stored: at its next revision, with a note of which chat made that. */
export function committed<L extends ItemList>(list: L, actor: Actor): L {
  const { at, chat, window, cutAt, compactedAt = 0 } = actor;
  const rev = nextRevision(list);
  if (!chat) return { ...list, revision: rev };
  const chatRevision = isTask(list) ? undefined : actor.chatRevision;
  const write = { rev, at, chat, window, chatRevision, cutAt, compactedAt };
  return { ...list, revision: rev, writes: [...(list.writes ?? []), write].slice(-WRITES_KEPT) };
}

export function noSuchItem(id: ItemId): never {
  throw new Refusal(
    "not_found",
    `There is no item ${id} here.`,
    "Take an id from mcp__intent_loop__intent_show, or from `intent-loop show --history`.",
  );
}

export const findItem = (list: ItemList, id: ItemId): Item =>
  list.items.find((item) => item.id === id) ?? noSuchItem(id);

/** The same list if no item has changed, so that nothing is written. */
export function withItems<L extends ItemList>(list: L, items: Item[]): L {
  const isSame =
    items.length === list.items.length && items.every((item, at) => item === list.items[at]);
  return isSame ? list : { ...list, items };
}

export function requireUser(item: Item, basis: Basis, action: string): void {
  if (basis === "user") return;
  throw new Refusal(
    "needs_user",
    `Only the user can ${action} ${item.id}.`,
    "If they asked for it in this turn, use basis user; otherwise record a question and ask them.",
  );
}

export function addToGroup<K, T>(groups: Map<K, T[]>, key: K, thing: T): void {
  if (!groups.has(key)) groups.set(key, []);
  groups.get(key)?.push(thing);
}

/** Each group keeps the order given. */
export function groupBy<K, T>(things: T[], keyOf: (thing: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const thing of things) addToGroup(groups, keyOf(thing), thing);
  return groups;
}
