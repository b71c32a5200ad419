// Making items into confirmed rules, on the user's yes.
import { Refusal } from "../../base/refusal.ts";
import { isLive, saidAt } from "../history/state.ts";
import { confirm } from "../items/confirm.ts";
import type { Draft } from "../items/draft.ts";
import { type ItemId, isRule } from "../items/ids.ts";
import type { NewItem } from "../items/input.ts";
import { type Actor, howItEnded, isInForce, laterWordings } from "../items/list.ts";
import { record } from "../items/record.ts";
import type { Item } from "../items/schema.ts";
import { isSameStatement } from "../items/statement.ts";

/** An item and the user's amendments of it, which are promoted together or not at all. */
export type Family = [Item, ...Item[]];

/** The family that an item belongs to. @throws If the item has ended. */
export function familyOf(draft: Draft, id: ItemId): Family {
  const item = draft.find(id);
  if (!isLive(item)) {
    const message = `${id} is ${howItEnded(item)}, so it cannot be confirmed or promoted.`;
    throw new Refusal("bad_status", message, "Add it again if you want it.");
  }
  const base = draft.get(item.amends);
  if (base && isLive(base)) return familyOf(draft, base.id);
  return [item, ...draft.amendmentsOf(id).filter(isInForce)];
}

/** @throws If a rule that an item corrects has another wording by now, which would hold beside it. */
function requireStillCorrects(item: Item, rules: Draft): void {
  const corrected = item.exception?.replaces ?? [];
  const rival = corrected
    .flatMap((id) => rules.get(id) ?? [])
    .flatMap((rule) => laterWordings(rule, (id) => rules.get(id)))
    .find(
      (rule) => isLive(rule) && !corrected.includes(rule.id) && !isSameStatement(rule, item),
    )?.id;
  if (!rival) return;
  const message = `${item.id} corrects a rule that has since been replaced by ${rival}.`;
  throw new Refusal("bad_status", message, `Replace ${rival} instead, or drop ${item.id}.`);
}

/** A task's item as the rule that it would be. It corrects what it was an exception to. */
export function ruleFrom(item: Item, rules: Draft): NewItem {
  requireStillCorrects(item, rules);
  const { text, kind, context, exact, imported, command, exception } = item;
  return {
    ...{ text, kind, context, exact, imported, command, basis: "user", warrant: "yes" },
    // An agent's reason for its guess does not become the user's.
    why: item.basis === "user" ? item.why : undefined,
    replaces: exception?.replaces?.filter((id) => isLive(rules.get(id) ?? {})),
    amends: exception?.amends,
    saidAt: saidAt(item),
  };
}

/** Confirms the rules among some items, and adds the rest. `ruleOf` is told what each became. */
export function addAsRules(
  rules: Draft,
  items: Item[],
  ruleOf: Map<ItemId, ItemId>,
  actor: Actor,
): void {
  for (const item of items) {
    if (isRule(item.id)) {
      confirm(rules, item.id, actor.at);
      ruleOf.set(item.id, item.id);
      continue;
    }
    const rule = ruleFrom(item, rules);
    const amends = ruleOf.get(item.amends ?? "") ?? rule.amends;
    ruleOf.set(item.id, record(rules, [{ ...rule, amends }], actor)[0] as ItemId);
  }
}
