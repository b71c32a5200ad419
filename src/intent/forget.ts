import type { Item, Sheet } from "./schema.ts";
import { isLive, isRule } from "./sheet.ts";
import { passOnProposals } from "./status.ts";

/** An item, and the ended items of its sheet that say the same. */
export function withEndedTwins(sheet: Sheet, id: string): Item[] {
  const text = sheet.items.find((item) => item.id === id)?.text;
  return sheet.items.filter((item) => item.id === id || (item.text === text && !isLive(item)));
}

/** Removes items with their reasons, notes and history. Their ids are not given out again. */
export function without<S extends Sheet>(sheet: S, gone: Item[]): S {
  const ids = new Set(gone.map(({ id }) => id));
  const rest = { ...sheet, items: sheet.items.filter(({ id }) => !ids.has(id)) };
  return gone.filter((item) => isRule(item.id) && item.heldBy).reduce((current, { id }) => passOnProposals(current, id), rest);
}

/** Whether a text field of the item holds `text`. */
export function mentions(item: Item, text: string): boolean {
  const notes = [...item.history, ...(item.proposals ?? [])].map(({ note }) => note);
  return [item.text, item.why, ...notes].some((field) => field?.includes(text));
}
