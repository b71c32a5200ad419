// What a call changed, as the user is told of it: by id in a notice, and in words in `tell`.
import { isLive, lastChange } from "../history/state.ts";
import { type Holder, isRule } from "../items/ids.ts";
import { groupBy } from "../items/list.ts";
import type { Item, ItemList } from "../items/schema.ts";
import { shorten, visible } from "../items/text.ts";
import { awaitsUser, heldItems } from "../rules/pending.ts";
import { isStanding } from "../standing/standing.ts";

export interface ItemChange {
  item: Item;
  verb: "recorded" | "ended" | "marked done" | "reopened" | "limited";
  /** It is a rule, or a change to one, that the user has not confirmed. */
  isPending: boolean;
}

/** The quotes of one `tell` share this many characters, and each gets at least `least`. */
const QUOTES = { characters: 300, least: 50, count: 6 };

function verbFor(before: Item | undefined, after: Item): ItemChange["verb"] | undefined {
  if (!before || before.basis !== after.basis) return "recorded";
  if (before.status === after.status) {
    if (isStanding(after) === isStanding(before)) return undefined;
    return isStanding(after) ? "recorded" : "limited";
  }
  if (!isLive(after)) return "ended";
  return after.status === "done" ? "marked done" : "reopened";
}

export function changesIn(before: ItemList, after: ItemList, holder: Holder): ItemChange[] {
  const earlier = new Map(heldItems(before.items, holder).map((item) => [item.id, item]));
  const stored = new Map(before.items.map((item) => [item.id, item]));
  const waiting = new Set(
    after.items.filter((item) => awaitsUser(item, holder)).map(({ id }) => id),
  );
  return heldItems(after.items, holder).flatMap((item) => {
    // A pending rule that passes from the chat to its task is nothing new.
    const isMoved =
      !earlier.has(item.id) &&
      !!stored.get(item.id)?.heldBy &&
      (item.history.at(-1)?.rev ?? 0) <= before.revision;
    const verb = isMoved ? undefined : verbFor(earlier.get(item.id), item);
    return verb ? { item, verb, isPending: waiting.has(item.id) } : [];
  });
}

function headingOf({ item, verb, isPending }: ItemChange): string {
  if (verb === "limited") return "kept to its task only";
  if (verb !== "recorded") return isPending ? `${verb} here only, until you confirm` : verb;
  if (item.basis !== "user") return "noted, not as your words";
  if (isRule(item.id)) return isPending ? "pending as a rule" : "now a rule";
  return isStanding(item) ? "noted for this repository" : "noted";
}

function quoteOf({ text, context, kind }: Item, room: number): string {
  // The words of a rejection name what is not wanted, and a bare "yes" names nothing.
  const about = context && text.length < room / 2 ? ` (${shorten(context, room / 2)})` : "";
  return `${kind === "rejected" ? "not " : ""}"${shorten(text, room)}"${about}`;
}

/** One line for the model to end its answer with, so that the user can catch a misquote. */
export function tellOf(all: ItemChange[]): string | undefined {
  // Words that moved between a task and the rules were not withdrawn.
  const changes = all.filter(({ item }) => !lastChange(item)?.moved && !lastChange(item)?.follows);
  if (!changes.length) return undefined;
  const quoted = changes.slice(0, QUOTES.count);
  const room = Math.max(QUOTES.least, Math.floor(QUOTES.characters / quoted.length));
  const parts = [...groupBy(quoted, (change) => [headingOf(change)])].map(
    ([heading, group]) => `${heading}: ${group.map(({ item }) => quoteOf(item, room)).join(", ")}`,
  );
  const more = changes.length > quoted.length ? [`and ${changes.length - quoted.length} more`] : [];
  return visible(`Intent Loop ${[...parts, ...more].join("; ")}`);
}
