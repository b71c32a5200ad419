import { Refusal } from "./refusal.ts";
import type { Item, Proposal, Sheet } from "./schema.ts";
import { type Actor, findItem, isLive, withItem } from "./sheet.ts";
import { settle } from "./status.ts";

/** Makes an item the user's. The agent's reason moves to the history, since a snapshot holds the user's words only. */
export function promote(item: Item, at: number): Item {
  const note = item.why && `The reason given before: ${item.why}`;
  return { ...item, basis: "user", why: undefined, history: [...item.history, { at, change: "promoted", basis: "user", note }] };
}

/** The unconfirmed change to a confirmed rule: the holder's own, or for the person the newest. */
export function proposalOf(item: Item, holder?: string): Proposal | undefined {
  return item.heldBy ? undefined : item.proposals?.findLast((proposal) => !holder || proposal.holder === holder);
}

/** The rules that a pending rule replaces once it is confirmed. */
export function replacedOnConfirm(rules: Sheet, id: string): Item[] {
  return rules.items.filter((item) => item.proposals?.some(({ by }) => by === id));
}

export function awaitsUser(item: Item, holder?: string): boolean {
  return item.basis === "user" && (item.heldBy ? isLive(item) : proposalOf(item, holder) !== undefined);
}

/** The user's yes to an agent's guess, a pending rule, or a pending change to a rule. Confirming twice changes nothing. */
export function confirm<S extends Sheet>(sheet: S, id: string, actor: Actor): S {
  const { at, holder } = actor;
  const found = findItem(sheet, id);
  const proposal = proposalOf(found, holder);
  if (proposal) {
    const successor = sheet.items.find((item) => item.id === proposal.by && item.heldBy);
    return successor ? confirm(sheet, successor.id, actor) : withItem(sheet, settle(found, { ...proposal, at }, proposal.by));
  }
  if (!found.heldBy && found.basis === "user") return sheet;
  if (!isLive(found))
    throw new Refusal("bad_status", `${id} is ${found.status}, so there is nothing to confirm. Add it again if you want it.`);
  const item = found.basis === "user" ? found : promote(found, at);
  if (!item.heldBy) return withItem(sheet, item);
  const replaced = replacedOnConfirm(sheet, id).map((rule) => settle(rule, { at, change: "replaced", basis: "user" }, id));
  const confirmed: Item = { ...item, heldBy: undefined, history: [...item.history, { at, change: "confirmed", basis: "user" }] };
  return [confirmed, ...replaced].reduce(withItem, sheet);
}

/** Hands what a chat held before it had a task over to that task. */
export function moveHolder(rules: Sheet, from: string, to: string): Sheet {
  const holds = (item: Item): boolean => item.heldBy?.includes(from) || item.proposals?.some(({ holder }) => holder === from) || false;
  const move = (item: Item): Item => ({
    ...item,
    heldBy: item.heldBy && [...new Set(item.heldBy.map((holder) => (holder === from ? to : holder)))],
    proposals: item.proposals?.map((proposal) => (proposal.holder === from ? { ...proposal, holder: to } : proposal)),
  });
  return rules.items.some(holds) ? { ...rules, items: rules.items.map((item) => (holds(item) ? move(item) : item)) } : rules;
}
