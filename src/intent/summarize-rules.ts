// The rules have one summary for every chat, and one more for each holder of something pending.
// A holder's summary spells out only what differs, so it costs its own size.
import { holdersOf } from "./confirm.ts";
import { heldItems, isInForce, serialOf } from "./list.ts";
import type { Item, ItemList } from "./schema.ts";
import { EMPTY, type EndedLine, type Summary } from "./snapshot.ts";
import { markOf, type Rendered, renderItems, SPELLED_OUT, sentenceHash } from "./summarize.ts";

/** A run of the common summary's lines. */
export type Range = [from: number, to: number];

export interface HolderSummary extends Omit<Summary, "lines" | "withdrawn"> {
  lines: (string | Range)[];
  withdrawn: (EndedLine | Range)[];
}

export interface RuleSummaries {
  common: Summary;
  holders: Map<string, HolderSummary>;
}

const render = (items: Item[]): Rendered => renderItems(items, SPELLED_OUT.rules);
const isConfirmed = (rule: Item): boolean => !rule.heldBy;
const saysAnything = ({ total, withdrawn, hidden }: Rendered["summary"]): boolean =>
  total > 0 || withdrawn.length > 0 || hidden !== "";

function groupBy(items: Item[], keysOf: (item: Item) => string[]): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    for (const key of new Set(keysOf(item))) {
      if (!groups.has(key)) groups.set(key, []);
      groups.get(key)?.push(item);
    }
  }
  return groups;
}

/** Rules that have any of these in common are rendered together. */
function tiesOf({ id, amends, context, text }: Item): string[] {
  return [
    id,
    `text ${sentenceHash(text)}`,
    ...(amends ? [amends] : []),
    ...(context ? [`context ${context}`] : []),
  ];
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

/** The runs of lines from `from` to `to` that are not hidden. */
function runs(from: number, to: number, hidden: number[]): Range[] {
  const cuts = hidden.filter((index) => index >= from && index < to);
  const starts = [from, ...cuts.map((index) => index + 1)];
  return starts
    .map((start, at): Range => [start, cuts[at] ?? to])
    .filter(([start, end]) => start < end);
}

function summarizeHolder(
  holder: string,
  tied: Item[],
  common: Rendered,
  mark: string,
): HolderSummary | undefined {
  const before = render(tied.filter(isConfirmed)).summary;
  const own = render(heldItems(tied, holder)).summary;
  if (!saysAnything(own) && !tied.some(isInForce)) return undefined;
  const ids = new Set(tied.map(({ id }) => id));
  const indexesIn = (all: string[]): number[] =>
    all.flatMap((id, index) => (ids.has(id) ? index : []));
  const hidden = indexesIn(common.lineIds);
  const count = common.lineIds.length;
  // Its own lines take the place of those that they change. Else they come last, if all fit.
  const at = hidden[0] ?? (count === common.summary.total ? count : 0);
  const content = {
    ...own,
    lines: [...runs(0, at, hidden), ...own.lines, ...runs(at, count, hidden)],
    withdrawn: [
      ...own.withdrawn,
      ...runs(0, common.withdrawnIds.length, indexesIn(common.withdrawnIds)),
    ],
    total: common.summary.total - before.total + own.total,
    hidden: [...new Set([common.summary.hidden, own.hidden])].filter(Boolean).join(", "),
  };
  return { mark: markOf([mark, content]), ...content };
}

/** With `only`, no other holder's summary is made. */
export function summarizeRules(rules: ItemList, only?: (string | undefined)[]): RuleSummaries {
  const confirmed = rules.items.filter(isConfirmed);
  const rendered = render(confirmed);
  const common = saysAnything(rendered.summary)
    ? { mark: markOf(rendered.summary), ...rendered.summary }
    : EMPTY;
  const closed = new Set(rules.closed);
  const isWanted = (holder: string): boolean =>
    !closed.has(holder) && (only?.includes(holder) ?? true);
  const byHolder = groupBy(rules.items, (rule) => holdersOf(rule).filter(isWanted));
  const byTie = groupBy(byHolder.size ? confirmed : [], tiesOf);
  const holders = new Map<string, HolderSummary>();
  for (const [holder, own] of byHolder) {
    const summary = summarizeHolder(holder, withTied(own, byTie), rendered, common.mark);
    if (summary) holders.set(holder, summary);
  }
  return { common, holders };
}

/** The mark of the rules that a chat gets: those of the first of `holders` to have its own. */
export function rulesMark(rules: ItemList, holders: (string | undefined)[]): string {
  const summaries = summarizeRules(rules, holders);
  const own = holders.map((holder) => summaries.holders.get(holder ?? "")).find(Boolean);
  return (own ?? summaries.common).mark;
}
