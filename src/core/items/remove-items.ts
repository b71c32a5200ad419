// Taking items out of a list for good.
import { isLive, wasUndone, withEntry, withHistory } from "../history/state.ts";
import { Draft } from "./draft.ts";
import { type ItemId, idsOf } from "./ids.ts";
import type { HistoryEntry, Item, ItemList } from "./schema.ts";
import { sentenceOf } from "./statement.ts";

/** An item, and the ended items of its list that have its words. */
export function withEndedTwins(list: ItemList, id: ItemId): Item[] {
  const text = sentenceOf(list.items.find((item) => item.id === id)?.text);
  return list.items.filter(
    (item) => item.id === id || (sentenceOf(item.text) === text && !isLive(item)),
  );
}

/** The amendments of some items that are to be erased. They cannot stand alone. */
export function orphansOf(list: ItemList, gone: Item[]): Item[] {
  const draft = new Draft(list);
  const amendments = new Set(gone.flatMap(({ id }) => draft.amendmentsOf(id)));
  return [...amendments].filter((item) => !gone.includes(item));
}

/**
 * Removes items with their reasons, notes and history. Their ids are not given out again, and their
 * amendments are dropped.
 */
export function without<L extends ItemList>(list: L, gone: Item[], at: number): L {
  const ids = new Set<ItemId | undefined>(idsOf(gone));
  const orphans = new Set(orphansOf(list, gone));
  const release = (item: Item): Item => {
    const linked = ids.has(item.amends) ? { ...item, amends: undefined } : item;
    // What a forgotten item replaced is now replaced by that item's own replacement.
    const heir = gone.find(({ id }) => id === item.replacedBy)?.replacedBy;
    const passOn = (entry: HistoryEntry): HistoryEntry =>
      entry.by === item.replacedBy ? { ...entry, by: heir } : entry;
    const rest = heir && heir !== item.id ? withHistory(linked, item.history.map(passOn)) : linked;
    if (!orphans.has(item) || wasUndone(item)) return rest;
    return withEntry(rest, { at, rev: list.revision + 1, change: "dropped", basis: "user" });
  };
  const items = list.items.filter(({ id }) => !ids.has(id)).map(release);
  return { ...list, items, erasedAt: at };
}

/** Every piece of text that an item holds. */
export function textsIn(item: Item): string[] {
  const inEntries = item.history.flatMap(({ note, why }) => [note, why]);
  return [item.text, item.why, item.context, ...inEntries].filter((field) => field !== undefined);
}
