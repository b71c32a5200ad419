// The user's yes: to an agent's guess, to a pending rule, or to a pending change to a rule.
import { Refusal } from "../../base/refusal.ts";
import { EARLIER_REASON, isLive, withEntry } from "../history/state.ts";
import { refuseTwin, settle } from "../items/change-status.ts";
import type { Holder, ItemId } from "../items/ids.ts";
import { type Actor, findItem, nextRevision, withItem } from "../items/list.ts";
import type { HistoryEntry, Item, ItemList, PendingChange } from "../items/schema.ts";
import { asHeld, holdersOf, pendingChangeOf, pendingChanges } from "./pending.ts";

/** The entry that makes an item the user's. The agent's reason moves there, out of the snapshot. */
export function promotion(list: ItemList, { why }: Item, at: number): HistoryEntry {
  const note = why && EARLIER_REASON + why;
  return { at, rev: nextRevision(list), change: "promoted", basis: "user", note };
}

/** The rules that a pending rule replaces once it is confirmed. */
export function replacedOnConfirm(rules: ItemList, id: ItemId, holder?: Holder): Item[] {
  const replaces = (proposal: PendingChange): boolean =>
    proposal.by === id && (!holder || proposal.holder === holder);
  return rules.items.filter((item) => pendingChanges(item).some(replaces));
}

function confirmChange<L extends ItemList>(
  list: L,
  item: Item,
  proposal: PendingChange,
  actor: Actor,
): L {
  const changes = pendingChanges(item);
  const differs = ({ change, by }: PendingChange): boolean =>
    change !== proposal.change || by !== proposal.by;
  if (!actor.holder && changes.some(differs)) {
    const choices = changes.map(
      ({ holder, change, by }) => `--for ${holder} (${by ? `replaced by ${by}` : change})`,
    );
    const advice = `Choose one: ${choices.join(", ")}.`;
    throw new Refusal("ambiguous", `${item.id} has several pending changes.`, advice);
  }
  const successor = list.items.find((each) => each.id === proposal.by && each.heldBy);
  if (successor) return confirm(list, successor.id, actor);
  if (proposal.change === "open") refuseTwin(item, list.items);
  return settle(list, item.id, { ...proposal, at: actor.at });
}

/** Ends the rules that were waiting to be replaced by rule `id`. */
export function endReplacedRules<L extends ItemList>(list: L, id: ItemId, actor: Actor): L {
  const entry = { at: actor.at, change: "replaced", basis: "user", by: id } as const;
  const replaced = replacedOnConfirm(list, id, actor.holder);
  return replaced.reduce((current, old) => settle(current, old.id, entry), list);
}

/** With a holder, it covers only what that holder asked for. Confirming twice changes nothing. */
export function confirm<L extends ItemList>(list: L, id: ItemId, actor: Actor): L {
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
  const proposal = pendingChangeOf(found, holder);
  if (proposal) return confirmChange(list, found, proposal, actor);
  if (!found.heldBy && found.basis === "user") return list;
  const held = asHeld(found, holder);
  if (!isLive(held)) {
    const message = `${id} is ${held.status}, so there is nothing to confirm.`;
    throw new Refusal("bad_status", message, "Add it again if you want it.");
  }
  const item = found.basis === "user" ? found : withEntry(found, promotion(list, found, at));
  if (!item.heldBy) return withItem(list, item);
  if (list.items.some((base) => base.id === item.amends && base.heldBy)) {
    const message = `${id} amends ${item.amends}, which is pending.`;
    throw new Refusal("bad_status", message, "Confirm that first.");
  }
  const entry: HistoryEntry = { at, rev: nextRevision(list), change: "confirmed", basis: "user" };
  const confirmed = withItem(list, withEntry(item, entry));
  // It may have been ended by another of its holders.
  const open = isLive(item) ? confirmed : settle(confirmed, id, { ...entry, change: held.status });
  const result = endReplacedRules(open, id, actor);
  refuseTwin(item, result.items);
  return result;
}
