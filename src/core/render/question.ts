// How a change to the rules reads in a form. The user says yes to exactly these words.
import { firstFew } from "../../base/words.ts";
import { isLive } from "../history/state.ts";
import type { Draft } from "../items/draft.ts";
import type { ItemId } from "../items/ids.ts";
import type { NewItem } from "../items/input.ts";
import type { Item } from "../items/schema.ts";
import { shorten } from "../items/text.ts";
import type { Change } from "../rules/consent.ts";
import { KIND_LABELS, quote } from "./lines.ts";

const VERBS = { open: "Restore", done: "Mark as done", accepted: "End", dropped: "Drop" };
const OLD_RULES = { quoted: 3, characters: 100 };

type Wording = Pick<Item, "kind" | "text" | "why" | "context">;

export function quoteWhole({ kind, context, text, why }: Wording): string {
  const about = context ? ` [context: ${quote(context)}]` : "";
  return `${KIND_LABELS[kind]}${about}: ${quote(text)}${why ? ` (why: ${quote(why)})` : ""}`;
}

/** A new rule, and the rules that it would replace or amend. */
export function describeRule(item: NewItem, rules: Draft): string {
  const named = (relation: string, ids: (ItemId | undefined)[] = []): string => {
    const quotes = ids
      .flatMap((id) => rules.get(id) ?? [])
      .filter(isLive)
      .map(({ id, text }) => `${id} ${quote(shorten(text, OLD_RULES.characters))}`);
    return quotes.length ? `, ${relation} ${firstFew(quotes, OLD_RULES.quoted)}` : "";
  };
  return quoteWhole(item) + named("in place of", item.replaces) + named("amending", [item.amends]);
}

export function describeChange(change: Change, rules: Draft): string {
  if (!("id" in change)) return `Add ${describeRule(change, rules)}`;
  const amendments = rules.amendmentsOf(change.id).length ? ", with its amendments" : "";
  const verb = VERBS[change.status ?? "open"];
  return `${verb} ${change.id} ${quoteWhole(rules.find(change.id))}${amendments}`;
}
