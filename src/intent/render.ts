import { hmac } from "../store/seal.ts";
import { type Item, KINDS, type Kind, type Sheet, type Task } from "./schema.ts";
import { asHeld, isFirm, isLive } from "./sheet.ts";
import { BUDGET, EMPTY, type Section, size, type TaskSection } from "./snapshot.ts";
import { plural } from "./text.ts";

const LIFTED_ITEMS = { rules: 5, task: 20 };
const FOOTER = "Record new or changed requirements first: intent_record({items:[{text,kind,basis,replaces?}]}).";

export const KIND_LABELS: Record<Kind, string> = {
  constraint: "constraint",
  rejected: "ruled out",
  goal: "goal",
  criterion: "done when",
  preference: "preference",
  question: "question",
};

export const kindLabelled = (label: string): Kind | undefined => KINDS.find((kind) => KIND_LABELS[kind] === label.toLowerCase());

const RANKS: Record<Kind, number> = { constraint: 0, rejected: 0, goal: 1, criterion: 2, preference: 3, question: 4 };
const rank = (item: Item): number => (item.status === "done" ? 5 : RANKS[item.kind]);
const changedAt = (item: Item): number => item.history.at(-1)?.at ?? 0;

export const taskName = ({ id, title }: Task): string => `${id} ${JSON.stringify(title)}`;

function liveLine(item: Item): string {
  const why = item.why ? ` (why: ${JSON.stringify(item.why)})` : "";
  const done = item.status === "done" ? " (done, awaiting the user: do not redo)" : "";
  const pending = item.heldBy ? " (unconfirmed, so it applies here only)" : "";
  return `- ${item.id} ${KIND_LABELS[item.kind]}: ${JSON.stringify(item.text)}${why}${done}${pending}`;
}

function liftedLine(item: Item): string {
  const reason = item.replacedBy ? `replaced by ${item.replacedBy}` : item.status === "accepted" ? "finished and accepted" : item.status;
  // Without this, a lifted ban would read as a ban.
  const ban = item.kind === "rejected" ? "no longer ruled out: " : "";
  return `- ${item.id} ${JSON.stringify(item.text)} (${ban}${reason})`;
}

/** The lines that could ever fit in a snapshot, which keeps a file's first line small. */
function leadingLines(items: Item[], toLine: (item: Item) => string): string[] {
  const lines: string[] = [];
  let used = 0;
  for (const item of items) {
    const line = toLine(item);
    used += size([line]);
    if (used > BUDGET.all) break;
    lines.push(line);
  }
  return lines;
}

function countOthers(items: Item[], noun: (item: Item) => string): string {
  const counts = new Map<string, number>();
  for (const item of items) counts.set(noun(item), (counts.get(noun(item)) ?? 0) + 1);
  return [...counts].map(([name, count]) => plural(count, name)).join(", ");
}

function renderItems(items: Item[], liftedItems: number, noun: (item: Item) => string): Omit<Section, "mark"> {
  const own = items.filter((item) => item.basis === "user");
  const live = own.filter(isLive).sort((a, b) => rank(a) - rank(b));
  // Words that are in force again under another id must not also be listed as lifted.
  const inForce = new Set(live.map(({ text }) => text));
  const ended = own.filter((item) => !isLive(item) && !inForce.has(item.text) && !item.history.at(-1)?.moved).reverse();
  ended.sort((a, b) => changedAt(b) - changedAt(a));
  // A withdrawn order does more harm than finished work if it comes back, so finished work cannot crowd it out.
  const newest = (accepted: boolean): Item[] => ended.filter((item) => (item.status === "accepted") === accepted).slice(0, liftedItems);
  return {
    lines: leadingLines(live, liveLine),
    total: live.length,
    firm: live.filter(isFirm).length,
    lifted: leadingLines([...newest(false), ...newest(true)], liftedLine),
    hidden: countOthers(
      items.filter((item) => item.basis !== "user" && isLive(item)),
      noun,
    ),
  };
}

const markOf = (content: object): string => hmac("mark", JSON.stringify(content)).slice(0, 12);

/** The rules as one holder has them; without a holder, as every other chat has. */
export function renderRules(rules: Sheet, holder: string = "all"): Section {
  const items = rules.items.filter((item) => item.heldBy?.includes(holder) ?? true).map((item) => asHeld(item, holder));
  const section = renderItems(items, LIFTED_ITEMS.rules, () => "suggested rule");
  return section.total || section.lifted.length || section.hidden ? { mark: markOf(section), ...section } : EMPTY;
}

/** The common view, as `all`, and one more for each holder of something unconfirmed. */
export function renderViews(rules: Sheet): Record<string, Section> {
  const holders = rules.items.flatMap((item) => [...(item.heldBy ?? []), ...(item.proposals ?? []).map(({ holder }) => holder)]);
  return Object.fromEntries([...new Set(["all", ...holders])].map((holder) => [holder, renderRules(rules, holder)]));
}

/** Null for a closed task, which is never offered or restored. */
export function renderTask(task: Task, revision: number = 0): TaskSection | null {
  if (task.status === "closed") return null;
  const noun = (item: Item): string =>
    item.kind === "question" ? "open question" : item.basis === "agent" ? "agent assumption" : "finding";
  const section = { name: taskName(task), ...renderItems(task.items, LIFTED_ITEMS.task, noun) };
  return { mark: markOf(section), ...section, title: `, task ${section.name}, revision ${revision}`, footer: FOOTER };
}
