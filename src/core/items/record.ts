// Adding items to one list.
import { hmac } from "../../base/hash.ts";
import { Refusal } from "../../base/refusal.ts";
import { confirm, endReplacedRules, promote } from "../rules/confirm.ts";
import { changeStatus } from "./change-status.ts";
import type { NewItem } from "./input.ts";
import {
  type Actor,
  asHeld,
  findItem,
  isLive,
  isRule,
  isShared,
  listIdOf,
  nextRevision,
  requireUser,
  saysTheSame,
  type Words,
  withItem,
} from "./list.ts";
import { type Basis, type HistoryEntry, type Item, type ItemList, LIMITS } from "./schema.ts";

interface Added<L> {
  list: L;
  id: string;
}

export function wordsOf(given: NewItem, key: string): Words {
  const { text, kind, context, original } = given;
  return { text, kind, context: context || undefined, unmasked: original && hmac(key, original) };
}

/** On whose word a new item ends or amends another. */
const authorityOf = (given: NewItem, actor: Actor): Basis =>
  actor.onlyAdds ? "agent" : given.basis;

/** Whether an item amends one of some items, directly or through another amendment. */
function amendsAny(list: ItemList, { amends }: Item, ids: string[]): boolean {
  if (!amends || !ids.length) return false;
  return ids.includes(amends) || amendsAny(list, findItem(list, amends), ids);
}

/**
 * The live item that a new one repeats. Replacing it with another reason is no repeat, and nor is
 * restating an amendment of an item that the call is `ending`, since the two would end together.
 */
function findTwin(
  list: ItemList,
  given: NewItem,
  ending: string[],
  { key, holder }: Actor,
): Item | undefined {
  const words = wordsOf(given, key);
  const corrects = (item: Item): boolean =>
    given.why !== undefined &&
    given.why !== (item.why ?? "") &&
    !!given.replaces?.includes(item.id);
  const isTwin = (item: Item): boolean =>
    saysTheSame(item, words) &&
    !corrects(item) &&
    !amendsAny(list, item, ending) &&
    (!given.amends || [item.amends, item.id].includes(given.amends));
  const twins = list.items.filter(isTwin);
  return twins.find((item) => isLive(asHeld(item, holder))) ?? twins.find(isLive);
}

/** A call may restate an item and also replace it. Repeating that call must not bring it back. */
function findReplaced(
  list: ItemList,
  given: NewItem,
  call: NewItem[],
  actor: Actor,
): Item | undefined {
  const ids = call.flatMap((other) =>
    other.replaces && other.text !== given.text ? other.replaces : [],
  );
  const isIt = (item: Item): boolean =>
    ids.includes(item.id) &&
    saysTheSame(item, wordsOf(given, actor.key)) &&
    asHeld(item, actor.holder).status === "replaced";
  return ids.length ? list.items.find(isIt) : undefined;
}

/** The item that a new one amends: the one that it names, or that of an amendment it replaces. */
function findBase(list: ItemList, given: NewItem, actor: Actor): Item | undefined {
  const replaced = given.replaces ?? [];
  const inherited = replaced.length
    ? list.items.find((item) => item.amends && replaced.includes(item.id))?.amends
    : undefined;
  if (!given.amends) {
    const base = inherited ? list.items.find(({ id }) => id === inherited) : undefined;
    return base && isLive(asHeld(base, actor.holder)) && !replaced.includes(base.id)
      ? base
      : undefined;
  }
  if (replaced.includes(given.amends)) {
    throw new Refusal(
      "bad_arguments",
      `An item cannot both amend and replace ${given.amends}. Choose one.`,
    );
  }
  const base = asHeld(findItem(list, given.amends, actor.holder), actor.holder);
  if (!isLive(base)) {
    const advice = base.replacedBy
      ? `Amend ${base.replacedBy}, which replaced it.`
      : "Record a whole item instead.";
    throw new Refusal(
      "bad_status",
      `${base.id} is ${base.status}, so it cannot be amended.`,
      advice,
    );
  }
  if (base.heldBy && !actor.holder) {
    throw new Refusal("bad_status", `${base.id} is pending. Confirm it before you amend it.`);
  }
  if (base.basis === "user") requireUser(base, authorityOf(given, actor), "amend");
  return base;
}

function create<L extends ItemList>(list: L, given: NewItem, actor: Actor): Added<L> {
  if (list.items.length >= LIMITS.items) {
    const what = isRule(list.id) ? "The project's rules hold" : `${list.id} holds`;
    const advice = isRule(list.id) ? "Forget some." : "Start a new task, or forget some.";
    throw new Refusal(
      "too_many_items",
      `${what} at most ${LIMITS.items} items, ended ones included.`,
      advice,
      "Nothing was saved.",
    );
  }
  const { basis, why, exact, source } = given;
  const base = findBase(list, given, actor);
  const id = isRule(list.id) ? `p${list.next}` : `${list.id}.${list.next}`;
  const item: Item = {
    id,
    ...wordsOf(given, actor.key),
    basis,
    status: "open",
    why: why || undefined,
    amends: base?.id,
    heldBy: isRule(id) && actor.holder ? [actor.holder] : undefined,
    exact,
    sources: source ? [source] : undefined,
    history: [{ at: actor.at, rev: nextRevision(list), change: "recorded", basis }],
  };
  const added = { ...list, next: list.next + 1, items: [...list.items, item] };
  // Work that was done is no longer done once what was asked for has changed.
  const isUndone = base?.status === "done";
  return {
    id,
    list: isUndone ? changeStatus(added, { id: base.id, status: "open", basis }, actor) : added,
  };
}

/** What saying an item again adds to it: the user's authority, a missing reason, or a holder. */
function restate<L extends ItemList>(list: L, twin: Item, given: NewItem, actor: Actor): L {
  const { at, holder } = actor;
  if (twin.basis === "user" && given.basis !== "user") return list;
  let item = twin;
  if (given.basis === "user" && twin.basis !== "user") {
    item = { ...promote(list, twin, at), heldBy: twin.heldBy && [], proposals: undefined };
  }
  const entry: HistoryEntry = {
    at,
    rev: nextRevision(list),
    change: "restated",
    basis: given.basis,
  };
  // A confirmed rule reaches every chat, so it takes no new words without the user's yes.
  if (given.why && !item.why && (holder === undefined || !isShared(item, holder))) {
    item = { ...item, why: given.why, history: [...item.history, { ...entry, addsWhy: true }] };
  }
  if (item.heldBy && holder && !item.heldBy.includes(holder)) {
    item = {
      ...item,
      heldBy: [...item.heldBy, holder],
      history: [...item.history, { ...entry, holder }],
    };
  }
  const restated = item === twin ? list : withItem(list, item);
  if (item.heldBy && !holder) return confirm(restated, item.id, actor);
  if (given.basis !== "user") return restated;
  return changeStatus(restated, { id: item.id, status: "open", basis: "user" }, actor);
}

/**
 * Ends the items of this list that a new item, recorded as `by`, replaces. One that was dropped or
 * accepted stays so, and so does one that another item of the same call (`siblings`) has replaced.
 */
export function endReplaced<L extends ItemList>(
  list: L,
  given: NewItem,
  by: string,
  siblings: string[],
  actor: Actor,
): L {
  const end = (current: L, id: string): L => {
    const item = findItem(current, id, actor.holder);
    const hasEnded = !isLive(item) && item.status !== "replaced";
    if (hasEnded || siblings.includes(asHeld(item, actor.holder).replacedBy ?? "")) return current;
    const moved = (listIdOf(by) !== list.id && saysTheSame(item, given)) || undefined;
    const basis = authorityOf(given, actor);
    const ended = changeStatus(current, { id, status: "replaced", basis, by, moved }, actor);
    // The person's replacement of a pending rule needs no yes, so it ends what that rule would
    // have.
    return item.heldBy && !actor.holder ? endReplacedRules(ended, by, actor) : ended;
  };
  return (given.replaces ?? [])
    .filter((id) => id !== by && listIdOf(id) === list.id)
    .reduce(end, list);
}

function addOne<L extends ItemList>(
  list: L,
  given: NewItem,
  call: NewItem[],
  ending: string[],
  actor: Actor,
): Added<L> {
  const replaced = findReplaced(list, given, call, actor);
  if (replaced) return { list, id: replaced.id };
  const twin = findTwin(list, given, given.amends ? [] : ending, actor);
  return twin
    ? { list: restate(list, twin, given, actor), id: twin.id }
    : create(list, given, actor);
}

function noteReplaces<L extends ItemList>({ list, id }: Added<L>, replaces: string[] = []): L {
  if (!replaces.length) return list;
  const item = findItem(list, id);
  const added = replaces.filter((other) => other !== id && !item.replaces?.includes(other));
  return added.length
    ? withItem(list, { ...item, replaces: [...new Set([...(item.replaces ?? []), ...added])] })
    : list;
}

/**
 * Adds items to a list, all or none, and gives their ids. A repeat returns the same list.
 * `dropping` names the items that the same call goes on to drop.
 */
export function record<L extends ItemList>(
  list: L,
  items: NewItem[],
  actor: Actor,
  dropping: string[] = [],
): { list: L; ids: string[] } {
  const ids: string[] = [];
  const corrections = items.filter(({ replaces }) => replaces);
  const ending = [...dropping, ...corrections.flatMap(({ replaces = [] }) => replaces)];
  let current = list;
  for (const given of items) {
    const added = addOne(current, given, corrections, ending, actor);
    current = endReplaced(noteReplaces(added, given.replaces), given, added.id, ids, actor);
    ids.push(added.id);
  }
  return { list: current, ids };
}
