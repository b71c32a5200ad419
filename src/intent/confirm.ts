import { Refusal } from "./refusal.ts";
import type { Item, Proposal, Sheet } from "./schema.ts";
import { type Actor, asHeld, findItem, isLive, withItem } from "./sheet.ts";
import { refuseTwin, settle } from "./status.ts";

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
export function replacedOnConfirm(rules: Sheet, id: string, holder?: string): Item[] {
  return rules.items.filter((item) => item.proposals?.some((proposal) => proposal.by === id && (!holder || proposal.holder === holder)));
}

export function awaitsUser(item: Item, holder?: string): boolean {
  return item.basis === "user" && (item.heldBy ? isLive(asHeld(item, holder)) : proposalOf(item, holder) !== undefined);
}

export const holds = (item: Item, holder: string): boolean =>
  !!item.heldBy?.includes(holder) || !!item.proposals?.some((proposal) => proposal.holder === holder);

function confirmChange<S extends Sheet>(sheet: S, item: Item, proposal: Proposal, actor: Actor): S {
  const proposals = item.proposals ?? [];
  if (!actor.holder && proposals.some(({ change, by }) => change !== proposal.change || by !== proposal.by)) {
    const choices = proposals.map(({ holder, change, by }) => `--for ${holder} (${by ? `replaced by ${by}` : change})`);
    throw new Refusal("ambiguous", `${item.id} has several pending changes. Choose one: ${choices.join(", ")}.`);
  }
  const successor = sheet.items.find((each) => each.id === proposal.by && each.heldBy);
  if (successor) return confirm(sheet, successor.id, actor);
  if (proposal.change === "open") refuseTwin(item, sheet.items);
  return withItem(sheet, settle(item, { ...proposal, at: actor.at }, proposal.by));
}

/**
 * The user's yes to an agent's guess, a pending rule, or a pending change to a rule. With a holder, it covers only what that
 * holder asked for. Confirming twice changes nothing.
 */
export function confirm<S extends Sheet>(sheet: S, id: string, actor: Actor): S {
  const { at, holder } = actor;
  const found = findItem(sheet, id);
  const proposal = proposalOf(found, holder);
  if (proposal) return confirmChange(sheet, found, proposal, actor);
  if (!found.heldBy && found.basis === "user") return sheet;
  const held = asHeld(found, holder);
  if (!isLive(held))
    throw new Refusal("bad_status", `${id} is ${held.status}, so there is nothing to confirm. Add it again if you want it.`);
  const item = found.basis === "user" ? found : promote(found, at);
  if (!item.heldBy) return withItem(sheet, item);
  const replaced = replacedOnConfirm(sheet, id, holder).map((rule) => settle(rule, { at, change: "replaced", basis: "user" }, id));
  const confirmed: Item = { ...item, heldBy: undefined, history: [...item.history, { at, change: "confirmed", basis: "user" }] };
  const result = [confirmed, ...replaced].reduce(withItem, sheet);
  refuseTwin(confirmed, result.items);
  return result;
}

/** Hands what a chat held before it had a task over to that task. */
export function moveHolder(rules: Sheet, from: string, to: string): Sheet {
  const move = (item: Item): Item => ({
    ...item,
    heldBy: item.heldBy && [...new Set(item.heldBy.map((holder) => (holder === from ? to : holder)))],
    proposals: item.proposals?.map((proposal) => (proposal.holder === from ? { ...proposal, holder: to } : proposal)),
  });
  return rules.items.some((item) => holds(item, from))
    ? { ...rules, items: rules.items.map((item) => (holds(item, from) ? move(item) : item)) }
    : rules;
}
