// Taking items out of a list for good.
import { fullHistory, isLive, wasUndone, withEntry, withHistory } from "../history/state.ts";
import { holdersOf, moveHolder } from "../rules/pending.ts";
import { type Holder, type ItemId, idsOf } from "./ids.ts";
import { amendmentsOf, comparable, nextRevision } from "./list.ts";
import type { HistoryEntry, Item, ItemList } from "./schema.ts";

/** An item, and the ended items of its list that have its words. */
export function withEndedTwins(list: ItemList, id: ItemId): Item[] {
  const text = comparable(list.items.find((item) => item.id === id)?.text);
  return list.items.filter(
    (item) => item.id === id || (comparable(item.text) === text && !isLive(item)),
  );
}

/**
 * Removes items with their reasons, notes and history. Their ids are not given out again. Their
 * amendments, which cannot stand alone, are dropped.
 */
export function without<L extends ItemList>(list: L, gone: Item[], at: number): L {
  const ids = new Set<ItemId | undefined>(idsOf(gone));
  const pending = new Set<ItemId | undefined>(idsOf(gone.filter(({ heldBy }) => heldBy)));
  const orphans = new Set(amendmentsOf(list, idsOf(gone)));
  const release = (item: Item): Item => {
    const kept = item.proposals?.filter(({ by }) => !pending.has(by));
    const amends = ids.has(item.amends) ? undefined : item.amends;
    const linked = { ...item, amends, proposals: kept?.length ? kept : undefined };
    // What a forgotten item replaced is now replaced by that item's own replacement.
    const heir = gone.find(({ id }) => id === item.replacedBy)?.replacedBy;
    const passOn = (entry: HistoryEntry): HistoryEntry =>
      entry.by === item.replacedBy ? { ...entry, by: heir } : entry;
    const rest =
      heir && heir !== item.id ? withHistory(linked, fullHistory(item).map(passOn)) : linked;
    if (!orphans.has(item) || wasUndone(item)) return rest;
    return withEntry(rest, { at, rev: nextRevision(list), change: "dropped", basis: "user" });
  };
  return { ...list, items: list.items.filter(({ id }) => !ids.has(id)).map(release) };
}

/** Takes holders out of the rules: their pending changes, and pending rules that only they hold. */
export function withoutHolders(
  rules: ItemList,
  isGone: (holder: Holder) => boolean,
  at: number,
): { list: ItemList; gone: Item[] } {
  const named = (rule: Item): Holder[] => [
    ...holdersOf(rule),
    ...(rule.proposals ?? []).map(({ holder }) => holder),
  ];
  const holders = [...new Set(rules.items.flatMap(named))].filter(isGone);
  if (!holders.length) return { list: rules, gone: [] };
  const gone = rules.items.filter((rule) => rule.heldBy?.length && rule.heldBy.every(isGone));
  const closed = rules.closed?.filter((task) => !isGone(task));
  let list: ItemList = without({ ...rules, closed }, gone, at);
  for (const holder of holders) list = moveHolder(list, holder, undefined);
  return { list, gone };
}

/** Every piece of text that an item holds. */
export function textsIn(item: Item): string[] {
  const entries = [...item.history, ...(item.proposals ?? [])];
  const inEntries = entries.flatMap(({ note, why }) => [note, why]);
  return [item.text, item.why, item.context, ...inEntries].filter((field) => field !== undefined);
}
