// Fitting the lines into one snapshot

import { byteLength, plural } from "../base/words.ts";

/** The rules or one task, as lines that were rendered when its file was written. See EMPTY. */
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
}

export interface TaskSummary extends Summary {
  /** The task's id and quoted title. */
  name: string;
  /** Its name and revision, as they continue the words "Intent Loop". */
  title: string;
}

export interface Parts {
  rules: Summary;
  task: (Summary & { id: string }) | null;
}

interface Snapshot {
  context: string;
  notice: string;
}

export interface Chosen {
  rules: string[];
  task: string[];
  ended: string[];
  leftOut: number;
}

/** Says which lines go into a snapshot that has `room` bytes for them. */
type Chooser = (rules: Summary, task: Summary, room: number) => Chosen;

export interface EndedLine {
  line: string;
  /** The short hash of its sentence. */
  hash?: string;
}

/**
 * A snapshot's size in bytes. `headings` is kept free for the headings and the counts, and
 * `withdrawn` is what withdrawn items may take even when not all the others fit.
 */
export const SNAPSHOT_BYTES = { all: 9000, headings: 360, withdrawn: 2100 };

/**
 * The server keeps a summary of the rules and of each task. This is one with nothing in it.
 * A task's also has a `name`, as in `t1 "CSV"`, and a `title`, as in `, task t1 "CSV", revision 3`.
 *   mark       a hash that changes whenever the rest does
 *   lines      what is in force on the user's word, most important first
 *   firm       how many of the first lines are constraints and rejections
 *   total      how many lines belong under its heading: `lines`, `done` and any that were not kept
 *   inForce    a short hash of each sentence that is in force
 *   withdrawn  the newest items that were dropped or replaced
 *   done       the newest finished items that still stand
 *   accepted   the newest finished items that the user has signed off
 *   hidden     counts of what is never spelled out, such as "2 agent assumptions"
 */
export const EMPTY: Summary = {
  mark: "",
  lines: [],
  firm: 0,
  total: 0,
  inForce: "",
  withdrawn: [],
  done: [],
  accepted: [],
  hidden: "",
};

/**
 * The text for the model, and a notice for the user that holds only counts and the task's id.
 * `choose` picks the lines that fit: it is `chooseLines` in every hook but the one for subagents.
 */
export function writeSnapshot(
  opening: string[],
  { rules, task }: Parts,
  closing: string[],
  choose: Chooser,
): Snapshot {
  const frame = byteLength([...opening, ...closing].join("\n")) + SNAPSHOT_BYTES.headings;
  const shown = choose(rules, task ?? EMPTY, SNAPSHOT_BYTES.all - frame);

  // A part that does not apply comes out empty, and `filter(Boolean)` drops it.
  const more = shown.leftOut ? `${shown.leftOut} more of the user's items` : "";
  const counts = [more, task?.hidden, rules.hidden].filter(Boolean).join(", ");
  const body = [
    ...under("Project rules", shown.rules),
    ...under("This task", shown.task),
    ...under("No longer in force, even where they appear earlier in this chat", shown.ended),
    counts ? `Not shown: ${counts}. Read them with mcp__intent_loop__intent_show.` : "",
  ];
  const context = [...opening, ...body, ...closing].filter(Boolean).join("\n");

  const ofTask = task ? `${plural(shown.task.length, "item")} of ${task.id}` : "";
  const ofRules = shown.rules.length ? plural(shown.rules.length, "rule") : "";
  const restored = [ofTask, ofRules].filter(Boolean).join(" and ");
  return { context, notice: restored ? `Intent Loop: restored ${restored}` : "" };
}

const under = (heading: string, lines: string[]): string[] =>
  lines.length ? [heading, ...lines] : [];

/** Puts all the lines in order of importance, and keeps as many as fit in `room` bytes. */
export function chooseLines(rules: Summary, task: Summary, room: number): Chosen {
  const withdrawnItems = unlessInForce(task.withdrawn, rules);
  const withdrawnRules = unlessInForce(rules.withdrawn, task);
  const withdrawn = takeTurns(withdrawnItems, withdrawnRules);
  const accepted = unlessInForce(task.accepted, rules);

  // The newest withdrawn lines go first, so that a full snapshot cannot crowd them all out.
  const newestWithdrawn = linesThatFit(withdrawn, SNAPSHOT_BYTES.withdrawn);
  const olderWithdrawn = withdrawn.slice(newestWithdrawn.length);
  const live = takeTurns(rules.lines, task.lines);
  const inOrder = [...newestWithdrawn, ...live, ...olderWithdrawn, ...task.done, ...accepted];
  const fitting = new Set(linesThatFit(inOrder, room));

  // No two lines are alike, as each has its item's id. Under each heading they keep their order.
  const fits = (line: string): boolean => fitting.has(line);
  const shownRules = rules.lines.filter(fits);
  const shownItems = [...task.lines, ...task.done].filter(fits);
  const ended = [...withdrawnItems, ...withdrawnRules, ...accepted].filter(fits);

  // The model is told how many lines are missing. A `total` is how many belong under "Project
  // rules" or "This task", even those that the server did not keep because the list was too long.
  const missingRules = rules.total - shownRules.length;
  const missingItems = task.total - shownItems.length;

  // Accepted items are in no `total`, as they go under "No longer in force". They are counted too,
  // so that the model does not redo them. Withdrawn items ask nothing of it, and are not counted.
  const missingAccepted = accepted.filter((line) => !fits(line)).length;
  const leftOut = missingRules + missingItems + missingAccepted;
  return { rules: shownRules, task: shownItems, ended, leftOut };
}

/** The first lines, as many as fit whole. */
export function linesThatFit(lines: string[], room: number): string[] {
  const fitting = [];
  let used = 0;
  for (const line of lines) {
    used += byteLength(line) + 1;
    if (used > room) break;
    fitting.push(line);
  }
  return fitting;
}

/** Two lists in one order that is fair to both: the one that has used fewer bytes goes next. */
export function takeTurns(firstLines: string[], secondLines: string[]): string[] {
  const first = { rest: [...firstLines], used: 0 };
  const second = { rest: [...secondLines], used: 0 };
  const taken = [];
  while (first.rest.length && second.rest.length) {
    const next = first.used <= second.used ? first : second;
    next.used += byteLength(next.rest[0] as string) + 1;
    taken.push(next.rest.shift() as string);
  }
  return [...taken, ...first.rest, ...second.rest];
}

/** A sentence that ended in the task may be in force as a rule, and the other way round. */
function unlessInForce(ended: EndedLine[], other: Summary): string[] {
  // `inForce` is a text of hashes with spaces between, and each ended line has its sentence's hash.
  // A line that was stored in format 1 has no hash, and is always kept.
  const isInForce = ({ hash }: EndedLine): boolean => !!hash && other.inForce.includes(hash);
  return ended.filter((each) => !isInForce(each)).map(({ line }) => line);
}
