// Taking items out of a list for good.

import { isLive, wasUndone, withEntry } from "../history/state.ts";
import { Draft } from "./draft.ts";
import { type ItemId, listIdOf } from "./ids.ts";
import { groupBy } from "./list.ts";
import type { Item, ItemList } from "./schema.ts";
import { sentenceOf } from "./statement.ts";

/** An item and what goes with it: ended items that have its words, and its earlier wordings. */
export function withEarlierWordings(items: Item[], id: ItemId): Item[] {
  const item = items.filter((each) => each.id === id);
  const isEndedTwin = (other: Item): boolean =>
    listIdOf(other.id) === listIdOf(id) &&
    !isLive(other) &&
    sentenceOf(other.text) === sentenceOf(item[0]?.text);
  const replaced = groupBy(items, ({ replacedBy }) => replacedBy);
  const found = new Set([...item, ...items.filter(isEndedTwin)]);
  for (const later of found) for (const earlier of replaced.get(later.id) ?? []) found.add(earlier);
  return items.filter((each) => found.has(each));
}

/** The amendments of some items that are to be erased. They cannot stand alone. */
export function orphansOf(list: ItemList, gone: ItemId[]): Item[] {
  const draft = new Draft(list);
  const amendments = new Set(gone.flatMap((id) => draft.amendmentsOf(id)));
  return [...amendments].filter(({ id }) => !gone.includes(id));
}

/**
 * Removes items with their reasons, notes and history. Their ids are not given out again, and their
 * amendments are dropped.
 */
export function without<L extends ItemList>(list: L, gone: ItemId[], at: number): L {
  const ids = new Set<ItemId | undefined>(gone);
  if (!list.items.some(({ id }) => ids.has(id))) return list;
  const orphans = new Set(orphansOf(list, gone));
  const release = (item: Item): Item => {
    const rest = ids.has(item.amends) ? { ...item, amends: undefined } : item;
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
