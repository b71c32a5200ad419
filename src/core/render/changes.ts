// What a call changed, as the user is told of it: by id in a notice, and in words in `tell`.
import { isLive, lastChange } from "../history/state.ts";
import { isRule } from "../items/ids.ts";
import { groupBy, isConfirmedRule } from "../items/list.ts";
import type { Item, ItemList } from "../items/schema.ts";
import { shorten } from "../items/text.ts";

export interface ItemChange {
  item: Item;
  verb: "recorded" | "pending" | "confirmed" | "ended" | "marked done" | "reopened";
}

/** The quotes of one `tell` share this many characters, and each gets at least `least`. */
const QUOTES = { characters: 300, least: 50, count: 6 };

function verbFor(before: Item | undefined, after: Item): ItemChange["verb"] | undefined {
  const isNew = !before || before.basis !== after.basis || before.pending !== after.pending;
  if (isNew) return after.pending ? "pending" : "recorded";
  if (before.passing !== after.passing) return "confirmed";
  if (before.status === after.status) return undefined;
  if (!isLive(after)) return "ended";
  return after.status === "done" ? "marked done" : "reopened";
}

export function changesIn(before: ItemList, after: ItemList): ItemChange[] {
  const earlier = new Map(before.items.map((item) => [item.id, item]));
  return after.items
    .filter((item) => item !== earlier.get(item.id))
    .flatMap((item) => {
      const verb = verbFor(earlier.get(item.id), item);
      return verb ? { item, verb } : [];
    });
}

/** Words that continue "Intent Loop", and lead into the quotes. */
function actionOf({ item, verb }: ItemChange): string {
  if (!["recorded", "pending", "confirmed"].includes(verb)) return verb;
  if (item.basis !== "user") return "noted, not as your words";
  if (item.pending) return "noted for this task only, until you confirm it as a rule";
  if (isConfirmedRule(item)) return "confirmed as a rule";
  return isRule(item.id) ? "noted for this repository" : "noted";
}

function quoteOf({ text, context, kind }: Item, room: number): string {
  // The words of a rejection name what is not wanted, and a bare "yes" names nothing.
  const about = context && text.length < room / 2 ? ` (${shorten(context, room / 2)})` : "";
  return `${kind === "rejected" ? "not " : ""}"${shorten(text, room)}"${about}`;
}

/** One sentence for the model to end its answer with, so that the user can catch a misquote. */
export function tellOf(all: ItemChange[]): string | undefined {
  // Only an item's last change counts, and words that moved to another id were not withdrawn.
  const changes = [...new Map(all.map((change) => [change.item.id, change])).values()]
    .filter(({ item }) => !lastChange(item)?.moved && !lastChange(item)?.follows)
    .sort((a, b) => Number(isRule(b.item.id)) - Number(isRule(a.item.id)));
  if (!changes.length) return undefined;
  const quoted = changes.slice(0, QUOTES.count);
  const room = Math.max(QUOTES.least, Math.floor(QUOTES.characters / quoted.length));
  const parts = [...groupBy(quoted, actionOf)].map(
    ([action, group]) => `${action}: ${group.map(({ item }) => quoteOf(item, room)).join(", ")}`,
  );
  const more = changes.length - quoted.length;
  return `Intent Loop ${parts.join("; ")}${more ? `; and ${more} more` : ""}.`;
}
