// Adding items to one list.
import { hmac } from "../../base/hash.ts";
import { Refusal } from "../../base/refusal.ts";
import { isLive, withEntry, withHistory } from "../history/state.ts";
import { confirm, endReplacedRules, promotion } from "../rules/confirm.ts";
import { asHeld, isShared, pendingChanges, withHolder } from "../rules/pending.ts";
import { isStanding } from "../standing/standing.ts";
import { changeStatus } from "./change-status.ts";
import { commandOf, withCommand } from "./commands.ts";
import { type ItemId, isRule, listIdOf } from "./ids.ts";
import type { NewItem } from "./input.ts";
import {
  type Actor,
  amendmentsOf,
  comparable,
  findItem,
  isSameStatement,
  isVisible,
  nextRevision,
  requireUser,
  type Statement,
  withItem,
} from "./list.ts";
import { type Basis, type HistoryEntry, type Item, type ItemList, LIMITS } from "./schema.ts";

interface Added<L> {
  list: L;
  id: ItemId;
}

export function statementOf(given: NewItem, key: string): Statement {
  const { text, kind, context, original, amends } = given;
  const unmasked = original && hmac(key, comparable(original));
  return { text, kind, context: context || undefined, amends, unmasked };
}

/** On whose word a new item ends or amends another. */
const authorityOf = (given: NewItem, actor: Actor): Basis =>
  actor.onlyAdds ? "agent" : given.basis;

/** The item that a new one amends: the one that it names, or that of an amendment it replaces. */
function baseIdOf(list: ItemList, given: NewItem, { holder }: Actor): ItemId | undefined {
  const { amends, replaces = [] } = given;
  if (amends || !replaces.length) return amends;
  const inherited = list.items.find((item) => item.amends && replaces.includes(item.id))?.amends;
  const base = list.items.find(({ id }) => id === inherited);
  return base && isLive(asHeld(base, holder)) && !replaces.includes(base.id) ? base.id : undefined;
}

/**
 * The live item that a new one repeats. Replacing it with another reason is no repeat. Words that
 * name no item to amend repeat an amendment too, unless the call is `ending` what that amends.
 */
function findTwin(
  list: ItemList,
  given: NewItem,
  ending: ItemId[],
  actor: Actor,
): Item | undefined {
  const statement = { ...statementOf(given, actor.key), amends: baseIdOf(list, given, actor) };
  const doomed = ending.length ? amendmentsOf(list, ending) : [];
  const corrects = (item: Item): boolean =>
    given.why !== undefined &&
    given.why !== (item.why ?? "") &&
    !!given.replaces?.includes(item.id);
  const mayTakeBase = (item: Item): boolean =>
    statement.amends
      ? statement.amends === item.id
      : !given.replaces?.length && !doomed.includes(item);
  const isTwin = (item: Item): boolean =>
    isSameStatement(item, mayTakeBase(item) ? { ...statement, amends: item.amends } : statement) &&
    !corrects(item);
  const twins = list.items.filter(isTwin).sort((a, b) => Number(!!a.amends) - Number(!!b.amends));
  return twins.find((item) => isLive(asHeld(item, actor.holder))) ?? twins.find(isLive);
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
    isSameStatement(item, statementOf(given, actor.key)) &&
    asHeld(item, actor.holder).status === "replaced";
  return ids.length ? list.items.find(isIt) : undefined;
}

function requireAmendable(list: ItemList, id: ItemId, given: NewItem, actor: Actor): void {
  if (given.replaces?.includes(id))
    throw new Refusal("bad_arguments", `An item cannot both amend and replace ${id}. Choose one.`);
  const base = asHeld(findItem(list, id, actor.holder), actor.holder);
  if (!isLive(base)) {
    const advice = base.replacedBy
      ? `Amend ${base.replacedBy}, which replaced it.`
      : "Record a whole item instead.";
    throw new Refusal("bad_status", `${id} is ${base.status}, so it cannot be amended.`, advice);
  }
  if (base.heldBy && !actor.holder)
    throw new Refusal("bad_status", `${id} is pending. Confirm it before you amend it.`);
  if (base.basis === "user") requireUser(base, authorityOf(given, actor), "amend");
}

/** Whether a statement makes its item standing, or no longer so. A correction inherits that. */
function standingOf(list: ItemList, { basis, standing, replaces }: NewItem): boolean | undefined {
  if (isRule(list.id) || basis !== "user") return undefined;
  const inherits = list.items.some((item) => replaces?.includes(item.id) && isStanding(item));
  return standing ?? (inherits || undefined);
}

function create<L extends ItemList>(list: L, given: NewItem, actor: Actor): Added<L> {
  if (list.items.length >= LIMITS.items) {
    const what = isRule(list.id) ? "The project's rules hold" : `${list.id} holds`;
    const advice = isRule(list.id) ? "Forget some." : "Start a new task, or forget some.";
    const message = `${what} at most ${LIMITS.items} items, ended ones included.`;
    throw new Refusal("too_many_items", message, advice, "Nothing was saved.");
  }
  if (given.amends) requireAmendable(list, given.amends, given, actor);
  const { basis, why, replaces, exact, imported } = given;
  const id = isRule(list.id) ? `p${list.next}` : `${list.id}.${list.next}`;
  const amends = baseIdOf(list, given, actor);
  const holder = isRule(id) ? actor.holder : undefined;
  const standing = (!amends && standingOf(list, given)) || undefined;
  const recorded = { at: actor.at, rev: nextRevision(list), change: "recorded", basis } as const;
  const entry: HistoryEntry = { ...recorded, why: why || undefined, replaces, holder, standing };
  const statement = { ...statementOf(given, actor.key), amends };
  const blank: Item = { id, ...statement, basis, status: "open", history: [], exact, imported };
  const item = withHistory({ ...blank, heldBy: holder ? [] : undefined }, [entry]);
  const added = { ...list, next: list.next + 1, items: [...list.items, item] };
  // Work that was done is no longer done once what was asked for has changed.
  const reopens = amends && asHeld(findItem(list, amends), holder).status === "done";
  if (!reopens) return { id, list: added };
  return { id, list: changeStatus(added, { id: amends, status: "open", basis }, actor) };
}

/** What saying an item again adds to it: the user's authority, a reason, a link or more reach. */
function restate<L extends ItemList>(list: L, twin: Item, given: NewItem, actor: Actor): L {
  const { at, holder } = actor;
  if (twin.basis === "user" && given.basis !== "user") return list;
  const item =
    given.basis === "user" && twin.basis !== "user"
      ? withEntry(twin, promotion(list, twin, at))
      : twin;
  // A confirmed rule reaches every chat, so it takes no new words without the user's yes.
  const why = (!item.why && !isShared(item, holder) && given.why) || undefined;
  const links = given.replaces?.filter((id) => id !== item.id && !item.replaces?.includes(id));
  const replaces = links?.length ? links : undefined;
  const said = standingOf(list, given);
  // A turn that may only add cannot take an item away from other chats.
  const standing = said !== !!item.standing && (said || !actor.onlyAdds) ? said : undefined;
  const restatement = {
    at,
    rev: nextRevision(list),
    change: "restated",
    basis: given.basis,
  } as const;
  const entry: HistoryEntry = { ...restatement, why, replaces, standing };

  const isNew = why || replaces || standing !== undefined || !isVisible(item, holder);
  const restated =
    holder && item.heldBy
      ? withHolder(item, { ...entry, holder })
      : withEntry(item, { ...entry, holder: isRule(item.id) ? holder : undefined });
  const kept = isNew ? restated : item;
  // Only the person can take back their own no.
  const standsAgain = given.standing && !holder && kept.asRule === "declined";
  const result = withItem(list, standsAgain ? { ...kept, asRule: "offered" } : kept);
  if (item.heldBy && !holder) return confirm(result, item.id, actor);
  return given.basis === "user"
    ? changeStatus(result, { id: item.id, status: "open", basis: "user" }, actor)
    : result;
}

/**
 * Ends the items of this list that a new item, recorded as `by`, replaces. One that was dropped or
 * accepted stays so, and so does one that another item of the same call (`siblings`) has replaced.
 */
export function endReplaced<L extends ItemList>(
  list: L,
  given: NewItem,
  by: ItemId,
  siblings: ItemId[],
  actor: Actor,
): L {
  const end = (current: L, id: ItemId): L => {
    const item = findItem(current, id, actor.holder);
    const hasEnded = !isLive(item) && item.status !== "replaced" && !pendingChanges(item).length;
    if (hasEnded || siblings.includes(asHeld(item, actor.holder).replacedBy ?? "")) return current;
    const moved = (listIdOf(by) !== list.id && isSameStatement(item, given)) || undefined;
    const basis = authorityOf(given, actor);
    const ended = changeStatus(current, { id, status: "replaced", basis, by, moved }, actor);
    // The person's replacement of a pending rule needs no yes, so it ends what that rule would have.
    return item.heldBy && !actor.holder ? endReplacedRules(ended, by, actor) : ended;
  };
  return (given.replaces ?? [])
    .filter((id) => id !== by && listIdOf(id) === list.id)
    .reduce(end, list);
}

/**
 * Adds items to a list, all or none, and gives their ids. A repeat returns the same list.
 * `dropping` names the items that the same call goes on to drop.
 */
export function record<L extends ItemList>(
  list: L,
  items: NewItem[],
  actor: Actor,
  dropping: ItemId[] = [],
): { list: L; ids: ItemId[] } {
  const corrections = items.filter(({ replaces }) => replaces);
  const ending = [...dropping, ...corrections.flatMap(({ replaces = [] }) => replaces)];
  const add = (current: L, given: NewItem): Added<L> => {
    const replaced = findReplaced(current, given, corrections, actor);
    if (replaced) return { list: current, id: replaced.id };
    const twin = findTwin(current, given, ending, actor);
    return twin
      ? { list: restate(current, twin, given, actor), id: twin.id }
      : create(current, given, actor);
  };
  const ids: ItemId[] = [];
  let current = list;
  for (const given of items) {
    const added = add(current, given);
    const command = given.command ?? commandOf(current.items, given.replaces);
    // A repeated correction must not bring back a command that the user has taken away since.
    const known = current.items.find(({ id }) => id === added.id);
    const isRepeat = known?.replaces?.some((id) => given.replaces?.includes(id));
    const inherits = command && !known?.command && !isRepeat;
    current = inherits ? withCommand(added.list, added.id, command) : added.list;
    current = endReplaced(current, given, added.id, ids, actor);
    ids.push(added.id);
  }
  return { list: current, ids };
}
