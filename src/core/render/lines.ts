// How an item reads in a snapshot, and in which order items come.
import { memoize } from "../../base/memoize.ts";
import { isLive, saidAt } from "../history/state.ts";
import { isRule, serialOf } from "../items/ids.ts";
import { type Item, KINDS, type Kind } from "../items/schema.ts";
import { day, visible } from "../items/text.ts";

export const KIND_LABELS: Record<Kind, string> = {
  constraint: "constraint",
  rejected: "ruled out",
  goal: "goal",
  criterion: "done when",
  preference: "preference",
  question: "question",
};

export const kindLabelled = (label: string): Kind | undefined =>
  KINDS.find((kind) => KIND_LABELS[kind] === label.toLowerCase());

const RANKS: Record<Kind, number> = {
  constraint: 0,
  rejected: 0,
  goal: 1,
  criterion: 2,
  preference: 3,
  question: 4,
};
const RANK_WHEN_DONE = 5;

/** A live item with its live amendments, oldest first. They are shown together or not at all. */
export interface Family {
  item: Item;
  amendments: Item[];
  /** Lower comes first. Constraints and rejections have 0. */
  rank: number;
}

/** Groups live items into families, in the order given. */
export function familiesOf(live: Item[]): Family[] {
  const byMember = new Map<string | undefined, Family>();
  const families: Family[] = [];
  for (const item of live) {
    const rank = item.status === "done" ? RANK_WHEN_DONE : RANKS[item.kind];
    const family = byMember.get(item.amends) ?? { item, amendments: [], rank };
    if (family.item === item) families.push(family);
    else family.amendments.push(item);
    if (rank === 0) family.rank = 0;
    byMember.set(item.id, family);
  }
  return families;
}

/** An item's place is its number, or that of the earliest item which it replaced. */
function placesOf(items: Item[]): Map<string, number> {
  const places = new Map(items.map(({ id }) => [id, serialOf(id)]));
  for (const { id, replacedBy } of items.filter((item) => !isLive(item))) {
    const successor = places.get(replacedBy ?? "");
    if (replacedBy && successor)
      places.set(replacedBy, Math.min(successor, places.get(id) as number));
  }
  return places;
}

/** Families by rank, and then by place. */
export function inOrder(families: Family[], all: Item[]): Family[] {
  const places = placesOf(all);
  const placeOf = ({ item }: Family): number => places.get(item.id) as number;
  return families.toSorted((a, b) => a.rank - b.rank || placeOf(a) - placeOf(b));
}

export const quote = (text: string): string => JSON.stringify(visible(text));
const contextOf = ({ context }: Item): string => (context ? ` [context: ${quote(context)}]` : "");

function progressOf({ status, kind }: Item): string {
  if (status === "open") return "";
  if (kind === "question") return " (answered)";
  if (kind !== "criterion") return " (done, awaiting the user: do not redo)";
  return status === "done"
    ? " (met, awaiting the user: it must still hold)"
    : " (met and accepted: it must still hold)";
}

function statement(item: Item): string {
  const why = item.why ? ` (why: ${quote(item.why)})` : "";
  const said = isRule(item.id) && saidAt(item);
  return `${quote(item.text)}${why}${said ? ` (said ${day(said)})` : ""}${progressOf(item)}`;
}

function label({ id, kind, exception }: Item): string {
  const { replaces = [], amends = [] } = exception ?? {};
  const rules = [replaces, amends].flat().join(" and ");
  return `${id} ${KIND_LABELS[kind]}${rules && ` that wins over ${rules} in this task`}`;
}

/** In a group, the lines are indented under the heading that gives their context. */
export function familyLines(
  { item, amendments }: Omit<Family, "rank">,
  isInGroup?: boolean,
): string {
  const lines = [
    `- ${label(item)}${isInGroup ? "" : contextOf(item)}: ${statement(item)}`,
    ...amendments.map(
      (each) =>
        `  - ${label(each)} that amends ${each.amends} and wins over it${contextOf(each)}: ${statement(each)}`,
    ),
  ];
  return lines.map((line) => (isInGroup ? `  ${line}` : line)).join("\n");
}

const lineOfLoneItem = memoize((item: Item): string => familyLines({ item, amendments: [] }));

/** Each family's lines as one text. Neighbours of one rank that share a context are grouped under it. */
export function linesOf(families: Family[]): string[] {
  const areGrouped = (one?: Family, other?: Family): boolean =>
    !!one?.item.context && one.item.context === other?.item.context && one.rank === other.rank;
  return families.map((family, at) => {
    if (!family.item.context && !family.amendments.length) return lineOfLoneItem(family.item);
    if (areGrouped(family, families[at - 1])) return familyLines(family, true);
    if (!areGrouped(family, families[at + 1])) return familyLines(family);
    const heading = `Context of the indented items: ${quote(family.item.context as string)}`;
    return `${heading}\n${familyLines(family, true)}`;
  });
}

export function endedLine(item: Item): string {
  const finished = item.status === "accepted" ? "finished and accepted" : item.status;
  const reason = item.replacedBy ? `replaced by ${item.replacedBy}` : finished;
  // Without this, a ban that has ended would read as a ban.
  const ban = item.kind === "rejected" ? "no longer ruled out: " : "";
  return `- ${item.id}${contextOf(item)} ${quote(item.text)} (${ban}${reason})`;
}
