// What the model is told

import { READ_FIRST, STANDING } from "./wording.ts";

/** The rules or one task, as lines that were written out when its file was. See EMPTY. */
export interface Summary {
  mark: string;
  lines: string[];
  firm: number;
  total: number;
  inForce: string;
  withdrawn: EndedLine[];
  done: string[];
  accepted: EndedLine[];
  hidden: string;
  /** Every summary in format 1 has this. */
  lifted?: unknown;
}

export interface TaskSummary extends Summary {
  /** The task's id and quoted title. */
  name?: string;
  /** Its name and revision, as they continue the words "Intent Loop". */
  title?: string;
  revision?: number;
}

/** How one holder's rules differ from the confirmed ones. `mark`, `total` and `hidden` replace theirs. */
export interface Pending
  extends Pick<Summary, "mark" | "lines" | "total" | "withdrawn" | "inForce" | "hidden"> {
  /** The positions of the confirmed lines that `lines` stand in for, and where they go. */
  hide: number[];
  at: number;
}

export interface RulesSummary {
  all: Summary;
  pending?: Record<string, Pending>;
  /** In format 2, unconfirmed rules are on these. */
  pages?: unknown[];
}

export type OpenTask = TaskSummary & { id: string };

export interface Parts {
  rules: Summary;
  task: OpenTask | null;
  /** Not empty if other tasks have standing items. */
  standing?: string;
}

export interface EndedLine {
  line: string;
  /** The short hash of its sentence. */
  hash: string;
  /** It is a rule that a shared file still holds. */
  inFile?: true;
}

/** A line that does not apply is given as anything false. */
export type Line = string | false | 0 | null | undefined;

/** The server stores the rules and each task as lines that are ready to show. This has none. */
export const EMPTY: Summary = {
  mark: "", // a hash that changes whenever the rest does
  lines: [], // what is in force on the user's word, most important first
  firm: 0, // how many of the first lines are constraints and bans
  done: [], // finished items that still stand
  total: 0, // the count of `lines`, `done` and any that the server cut for room
  withdrawn: [], // dropped or replaced items, each a line and a hash of its sentence
  accepted: [], // likewise, work that the user has signed off
  inForce: "", // a short hash of each sentence that is in force
  hidden: "", // counts of what is never spelled out, such as "2 agent assumptions"
};

/** Stands in for a list that cannot be given. The model is told "Not shown:" and its `hidden`. */
export const UNREAD: Summary = {
  ...EMPTY,
  mark: "unread",
  hidden: "items in a damaged file or an older format",
};

/** The confirmed rules, as changed by what is unconfirmed in the first of `holders` to have any. */
export function rulesFor(
  { all, pending, pages }: RulesSummary,
  holders: (string | undefined)[],
): Summary {
  // Only older releases wrote `lifted` or `pages`. The server rewrites such a list when it starts.
  if (all.lifted) return UNREAD;
  if (pages?.length) return { ...all, mark: UNREAD.mark, hidden: UNREAD.hidden };
  const own = holders.map((holder) => pending?.[holder ?? ""]).find(Boolean);
  if (!own) return all;
  // `own` has lines to put in `at` a position, positions to `hide`, and a new mark and counts.
  const kept = all.lines.filter((_, position) => !own.hide.includes(position));
  const lines = kept.toSpliced(own.at, 0, ...own.lines);
  const withdrawn = [...own.withdrawn, ...unlessIn(own, all.withdrawn)];
  return { ...all, ...own, lines, withdrawn, inForce: `${all.inForce} ${own.inForce}` };
}

export const asLines = (...lines: Line[]): string => lines.filter(Boolean).join("\n");
export const under = (heading: string, lines: string[]): string =>
  lines.length ? asLines(heading, ...lines) : "";

/** The two lists under their headings, then `ended`, then a count of what is left out. */
export function listed(rules: Summary, task: Summary, ended: string[]): string {
  const items = [...task.lines, ...task.done];
  const cut = rules.total - rules.lines.length + task.total - items.length;
  const counts = [cut && `${cut} more of the user's items`, task.hidden, rules.hidden];
  const leftOut = counts.filter(Boolean).join(", ");
  return asLines(
    under("Project rules", rules.lines),
    under("This task", items),
    under("No longer in force, even where they appear earlier in this chat", ended),
    leftOut && `Not shown: ${leftOut}. Read them with mcp__intent_loop__intent_show.`,
  );
}

export function writeSnapshot(opening: Line[], parts: Parts, closing: Line[]): string {
  const [rules, task] = [parts.rules, parts.task ?? EMPTY];
  const withdrawn = [...unlessIn(rules, task.withdrawn), ...unlessIn(task, rules.withdrawn)];
  const ended = [...withdrawn, ...unlessIn(rules, task.accepted)].map(({ line }) => line);
  const pointer = parts.standing && `${STANDING} ${READ_FIRST}`;
  return asLines(...opening, listed(rules, task, ended), pointer, ...closing);
}

/** Ended items, except those whose sentence is in force in another list. */
const unlessIn = ({ inForce }: Pick<Summary, "inForce">, ended: EndedLine[]): EndedLine[] =>
  ended.filter(({ hash }) => !inForce.includes(hash));
