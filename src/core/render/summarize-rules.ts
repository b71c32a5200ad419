// The rules have one summary for every chat, and a small entry for each holder of something pending.

import { type Holder, serialOf } from "../items/ids.ts";
import { groupBy, isInForce } from "../items/list.ts";
import type { Item, ItemList } from "../items/schema.ts";
import { heldItems, holdersOf } from "../rules/pending.ts";
import { EMPTY, type Pending, type RulesSummary, rulesFor, type Summary } from "./snapshot.ts";
import {
  bytesOf,
  LIST_BYTES,
  markOf,
  type Rendered,
  renderItems,
  SPELLED_OUT,
  sentenceHash,
} from "./summarize.ts";

const render = (items: Item[], room?: number): Rendered =>
  renderItems(items, SPELLED_OUT.rules, room);
const isConfirmed = (rule: Item): boolean => !rule.heldBy;
const saysAnything = ({ total, withdrawn, hidden }: Rendered["summary"]): boolean =>
  total > 0 || withdrawn.length > 0 || hidden !== "";

/** Rules that have any of these in common are rendered together. */
function tiesOf({ id, amends, context, text }: Item): string[] {
  const ties = [id, `text ${sentenceHash(text)}`, amends, context && `context ${context}`];
  return ties.filter((tie): tie is string => !!tie);
}

/** Some rules, and every confirmed rule that is tied to them, oldest first. */
function withTied(own: Item[], byTie: Map<string, Item[]>): Item[] {
  const found = new Set(own);
  const ties = new Set(own.flatMap(tiesOf));
  for (const tie of ties) {
    for (const rule of byTie.get(tie) ?? []) {
      found.add(rule);
      for (const next of tiesOf(rule)) ties.add(next);
    }
  }
  return [...found].sort((a, b) => serialOf(a.id) - serialOf(b.id));
}

function summarizeHolder(
  holder: Holder,
  tied: Item[],
  all: Summary,
  lineIds: string[],
): Pending | undefined {
  const ids = new Set(tied.map(({ id }) => id));
  const hide = lineIds.flatMap((id, at) => (ids.has(id) ? at : []));
  // It has the room of the lines that it hides, and enough more for the longest rule.
  const freed = bytesOf(all.lines.filter((_, at) => hide.includes(at)));
  const own = render(heldItems(tied, holder), freed + LIST_BYTES.family).summary;
  if (!saysAnything(own) && !tied.some(isInForce)) return undefined;
  const content = {
    lines: own.lines,
    hide,
    // Its own lines take the place of those that they change. Else they come last, if all fit.
    at: hide[0] ?? (all.lines.length === all.total ? all.total : 0),
    total: all.total - render(tied.filter(isConfirmed)).summary.total + own.total,
    withdrawn: own.withdrawn.filter(
      ({ line }) => !all.withdrawn.some((each) => each.line === line),
    ),
    inForce: own.inForce,
    hidden: [...new Set([all.hidden, own.hidden])].filter(Boolean).join(", "),
  };
  return { mark: markOf([all.mark, content]), ...content };
}

/** With `only`, no other holder's entry is made. */
export function summarizeRules(rules: ItemList, only?: (Holder | undefined)[]): RulesSummary {
  const confirmed = rules.items.filter(isConfirmed);
  const { summary, lineIds } = render(confirmed);
  const all = saysAnything(summary) ? { mark: markOf(summary), ...summary } : EMPTY;
  const closed = new Set(rules.closed);
  const isWanted = (holder: Holder): boolean =>
    !closed.has(holder) && (only?.includes(holder) ?? true);
  const byHolder = groupBy(rules.items, (rule) => holdersOf(rule).filter(isWanted));
  const byTie = groupBy(byHolder.size ? confirmed : [], tiesOf);
  const entries = [...byHolder].flatMap(([holder, own]) => {
    const entry = summarizeHolder(holder, withTied(own, byTie), all, lineIds);
    return entry ? [[holder, entry]] : [];
  });
  return { all, pending: Object.fromEntries(entries) };
}

/** The mark of the rules that a chat gets: that of the first of `holders` to have its own. */
export function rulesMark(rules: ItemList, holders: (Holder | undefined)[]): string {
  return rulesFor(summarizeRules(rules, holders), holders).mark;
}
