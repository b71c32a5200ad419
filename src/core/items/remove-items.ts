// Taking items out of a list for good.
import { isLive } from "./list.ts";
import type { Item, ItemList, PendingChange } from "./schema.ts";

/** An item, and the ended items of its list that say the same. */
export function withEndedTwins(list: ItemList, id: string): Item[] {
  const text = list.items.find((item) => item.id === id)?.text;
  return list.items.filter((item) => item.id === id || (item.text === text && !isLive(item)));
}

function keepProposals(item: Item, keeps: (proposal: PendingChange) => boolean): Item {
  if (!item.proposals || item.proposals.every(keeps)) return item;
  const proposals = item.proposals.filter(keeps);
  return { ...item, proposals: proposals.length ? proposals : undefined };
}

/** Removes items with their reasons, notes and history. Their ids are not given out again. */
export function without<L extends ItemList>(list: L, gone: Item[]): L {
  const ids = new Set(gone.map(({ id }) => id));
  const pending = new Set(gone.filter(({ heldBy }) => heldBy).map(({ id }) => id));
  const rest = list.items.filter(({ id }) => !ids.has(id));
  return {
    ...list,
    items: rest.map((item) => keepProposals(item, ({ by }) => !pending.has(by ?? ""))),
  };
}

/** Takes holders out of the rules: their pending changes, and pending rules that only they hold. */
export function withoutHolders(
  rules: ItemList,
  isGone: (holder: string) => boolean,
): { rules: ItemList; gone: Item[] } {
  const release = (rule: Item): Item => {
    const kept = keepProposals(rule, ({ holder }) => !isGone(holder));
    return rule.heldBy?.some(isGone)
      ? { ...kept, heldBy: rule.heldBy.filter((each) => !isGone(each)) }
      : kept;
  };
  const items = rules.items.map(release);
  if (items.every((item, index) => item === rules.items[index])) return { rules, gone: [] };
  const gone = rules.items.filter((rule) => rule.heldBy?.length && rule.heldBy.every(isGone));
  const closed = rules.closed?.filter((task) => !isGone(task));
  return { rules: without({ ...rules, items, closed }, gone), gone };
}

/** Every piece of text that an item holds. */
export function textsIn(item: Item): string[] {
  const notes = [...item.history, ...(item.proposals ?? [])].map(({ note }) => note);
  return [item.text, item.why, item.context, ...notes].filter((field) => field !== undefined);
}
