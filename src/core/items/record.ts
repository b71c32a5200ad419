// Adding items to one list.
import { hmac } from "../../base/hash.ts";
import { Refusal } from "../../base/refusal.ts";
import { isLive, withEntry, withHistory } from "../history/state.ts";
import { changeStatus, requireYes } from "./change-status.ts";
import { commandOf, setCommand } from "./commands.ts";
import { confirm } from "./confirm.ts";
import type { Draft } from "./draft.ts";
import { type ItemId, isRule, listIdOf } from "./ids.ts";
import type { NewItem } from "./input.ts";
import { type Actor, isConfirmedRule, requireUser } from "./list.ts";
import { type Basis, type HistoryEntry, type Item, LIMITS } from "./schema.ts";
import { comparable, isSameStatement, isSameWording, type Statement } from "./statement.ts";

export function statementOf(given: NewItem, key: string): Statement {
  const { text, kind, context, amends, typed = given } = given;
  const wasMasked = typed.text !== text || typed.context !== context;
  const words = comparable(JSON.stringify([typed.context, typed.text]));
  const unmasked = wasMasked ? hmac(key, words) : undefined;
  return { text, kind, context: context || undefined, amends, unmasked };
}

/** On whose word a new item ends or amends another. */
const authorityOf = (given: NewItem, actor: Actor): Basis =>
  actor.onlyAdds ? "agent" : given.basis;

/** The item that a new one amends: the one that it names, or that of an amendment it replaces. */
function baseIdOf(draft: Draft, { amends, replaces = [] }: NewItem): ItemId | undefined {
  if (amends) return amends;
  const base = draft.get(replaces.map((id) => draft.get(id)?.amends).find(Boolean));
  return base && isLive(base) && !replaces.includes(base.id) ? base.id : undefined;
}

/**
 * The live item that a new one repeats. `ending` names the items that the same call ends.
 * Say that t1.2 amends t1.1. Its words alone, with no `amends`, still repeat t1.2, unless the call
 * ends t1.1: t1.2 would then end too, and the words would be lost.
 */
export function findTwin(
  draft: Draft,
  given: NewItem,
  ending: ItemId[],
  key: string,
): Item | undefined {
  const statement = { ...statementOf(given, key), amends: baseIdOf(draft, given) };
  const isDoomed = (item: Item): boolean =>
    ending.some((id) => draft.amendmentsOf(id).includes(item));
  const mayAmendAnything = (item: Item): boolean =>
    statement.amends ? statement.amends === item.id : !given.replaces?.length && !isDoomed(item);
  const repeats = (item: Item): boolean =>
    isSameStatement(
      item,
      mayAmendAnything(item) ? { ...statement, amends: item.amends } : statement,
    );
  // An item that is named in `replaces` is corrected by any difference, a capital or a reason too.
  const corrects = (item: Item): boolean =>
    !!given.replaces?.includes(item.id) &&
    !isSameWording(item, { ...given, why: given.why ?? item.why });
  const twins = draft.saying(statement).filter((it) => isLive(it) && repeats(it) && !corrects(it));
  return twins.find(({ amends }) => !amends) ?? twins[0];
}

/** A call may restate an item and also replace it. Repeating that call must not bring it back. */
function findReplaced(
  draft: Draft,
  given: NewItem,
  call: NewItem[],
  key: string,
): Item | undefined {
  const statement = statementOf(given, key);
  return call
    .flatMap((other) => (other.text !== given.text && other.replaces) || [])
    .map((id) => draft.get(id))
    .find((item) => item?.status === "replaced" && isSameStatement(item, statement));
}

/** @throws Unless `base` is live, and the new item has the authority to change it. */
export function requireAmendable(base: Item, given: NewItem, actor: Actor): void {
  const { id, status, replacedBy } = base;
  if (!isLive(base)) {
    const advice = replacedBy
      ? `Amend ${replacedBy}, which replaced it.`
      : "Record a whole item instead.";
    throw new Refusal("bad_status", `${id} is ${status}, so it cannot be amended.`, advice);
  }
  if (base.basis === "user") requireUser(base, authorityOf(given, actor), "amend");
}

function requireRoom({ list, size }: Draft): void {
  if (size < LIMITS.items) return;
  const what = isRule(list.id) ? "The project's rules hold" : `${list.id} holds`;
  const advice = isRule(list.id) ? "Forget some." : "Start a new task, or forget some.";
  const message = `${what} at most ${LIMITS.items} items, ended ones included.`;
  throw new Refusal("too_many_items", message, advice, "Nothing was saved.");
}

function create(draft: Draft, given: NewItem, actor: Actor): ItemId {
  requireRoom(draft);
  const { basis, why, replaces, warrant, exception, exact, imported } = given;
  const amends = baseIdOf(draft, given);
  const base = amends ? draft.find(amends) : undefined;
  if (base && given.amends) requireAmendable(base, given, actor);
  if (base && isConfirmedRule(base)) requireYes(base, warrant, actor);

  const isForRules = isRule(draft.list.id);
  const id = isForRules ? `p${draft.next++}` : `${draft.list.id}.${draft.next++}`;
  const entry: HistoryEntry = {
    at: given.saidAt ?? actor.at,
    rev: draft.rev,
    change: "recorded",
    basis,
    why: why || undefined,
    replaces,
    passing: (isForRules && warrant !== "yes") || undefined,
    pending: given.pending || undefined,
    exception,
  };
  const statement = { ...statementOf(given, actor.key), amends };
  const blank: Item = { id, ...statement, basis, status: "open", history: [], exact, imported };
  draft.put(withHistory(blank, [entry]));
  // Work that was done is no longer done once what was asked for has changed.
  if (base?.status === "done") changeStatus(draft, { id: base.id, status: "open", basis }, actor);
  return id;
}

/** What saying an item again adds to it: the user's authority, a reason, a link or more reach. */
function restate(draft: Draft, { id, basis }: Item, given: NewItem, actor: Actor): ItemId {
  const { warrant } = given;
  if (basis === "user" && given.basis !== "user") return id;
  if (given.basis === "user" && warrant !== "proof") confirm(draft, id, actor.at);
  const item = draft.find(id);
  const takesNewWords = !isConfirmedRule(item) || warrant === "yes";
  const links = given.replaces?.filter((old) => old !== id && !item.replaces?.includes(old));
  const isSameException = JSON.stringify(given.exception) === JSON.stringify(item.exception);
  const news = {
    why: (!item.why && takesNewWords && given.why) || undefined,
    replaces: links?.length ? links : undefined,
    pending: given.pending === !!item.pending ? undefined : given.pending,
    exception: isSameException ? undefined : given.exception,
  };
  const entry = { at: actor.at, rev: draft.rev, change: "restated", basis: given.basis } as const;
  if (Object.values(news).some((field) => field !== undefined))
    draft.put(withEntry(item, { ...entry, ...news }));
  if (given.basis === "user")
    changeStatus(draft, { id, status: "open", basis: "user", warrant }, actor);
  return id;
}

/**
 * Ends the items of this list that a new item, recorded as `by`, replaces. One that was dropped or
 * accepted stays so. So does one that another item of the same call (`siblings`) has replaced, and a
 * task's copy that has just ended with its rule.
 */
export function endReplaced(
  draft: Draft,
  given: NewItem,
  by: ItemId,
  siblings: ItemId[],
  actor: Actor,
): void {
  const ids = given.replaces?.filter((id) => id !== by && listIdOf(id) === draft.list.id);
  for (const id of ids ?? []) {
    const item = draft.find(id);
    const hasEnded = !isLive(item) && item.status !== "replaced";
    const successors = [...siblings, ...(given.replaces?.filter(isRule) ?? [])];
    if (hasEnded || successors.includes(item.replacedBy ?? "")) continue;
    const moved = (listIdOf(by) !== draft.list.id && isSameStatement(item, given)) || undefined;
    const [basis, warrant] = [authorityOf(given, actor), given.warrant];
    changeStatus(draft, { id, status: "replaced", basis, by, moved, warrant }, actor);
  }
}

/**
 * Adds the items of one call to a list, and gives their ids. Repeating the call changes nothing.
 * `dropping` names the items that the call goes on to drop.
 */
export function record(
  draft: Draft,
  items: NewItem[],
  actor: Actor,
  dropping: ItemId[] = [],
): ItemId[] {
  const ending = [...dropping, ...items.flatMap(({ replaces = [] }) => replaces)];
  const ids: ItemId[] = [];
  for (const given of items) {
    const replaced = findReplaced(draft, given, items, actor.key);
    const twin = findTwin(draft, given, ending, actor.key);
    const id =
      replaced?.id ?? (twin ? restate(draft, twin, given, actor) : create(draft, given, actor));
    const command = given.command ?? commandOf((given.replaces ?? []).map((old) => draft.get(old)));
    // A repeated correction must not bring back a command that the user has taken away since.
    const isRepeat = (replaced ?? twin)?.replaces?.some((old) => given.replaces?.includes(old));
    if (command && !draft.find(id).command && !isRepeat) setCommand(draft, id, command);
    endReplaced(draft, given, id, ids, actor);
    ids.push(id);
  }
  return ids;
}
