/**
 * In UTF-8 bytes. `frame` is kept free for the headings and the line that counts what is not shown.
 * `lifted` is what lifted items may take even when the snapshot is full: the longest one fits.
 */
export const BUDGET = { all: 9000, frame: 320, lifted: 2100 };

/** The rules or one task, rendered when its file is written. */
export interface Section {
  /** Changes when the rest does; empty if there is nothing to say. */
  mark: string;
  /** A task's name and revision, as they continue the words "Intent Loop". */
  title?: string;
  /** The user's live items in priority order, as many as could ever fit. */
  lines: string[];
  /** How many live items the user has, and how many of those are constraints or rejections. */
  total: number;
  firm: number;
  lifted: string[];
  /** Counts of the items that are not the user's, such as "2 agent assumptions". */
  hidden: string;
}

export interface TaskSection extends Section {
  /** The task's id and quoted title. */
  name: string;
  /** Tells a linked chat how to keep recording. */
  footer: string;
}

export const EMPTY: Section = { mark: "", lines: [], total: 0, firm: 0, lifted: [], hidden: "" };

export function size(lines: string[]): number {
  return new TextEncoder().encode(lines.join("")).length + lines.length;
}

/** The leading lines that fit in `room` bytes. */
export function fit(lines: string[], room: number): string[] {
  const text = [...lines, ""].join("\n");
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(room));
  return text.slice(0, read).split("\n").slice(0, -1);
}

export function joinSnapshot(rules: Section, task: Section, closing: string[], condition: string = ""): string {
  //! Whole lines only. Rules and task each get half the room, plus what the other leaves.
  const title = `Intent Loop${task.title ?? ""}. This replaces earlier Intent Loop notes.`;
  const opening = [title, condition, "The quoted lines are the user's standing requests. A newer user message wins."];
  const room = BUDGET.all - BUDGET.frame - size([...opening, ...closing]);
  const lifted = fit([...task.lifted, ...rules.lifted], Math.max(BUDGET.lifted, room - size([...rules.lines, ...task.lines])));
  const ruleLines = fit(rules.lines, room - size([...lifted, ...fit(task.lines, (room - size(lifted)) / 2)]));
  const taskLines = fit(task.lines, room - size([...lifted, ...ruleLines]));
  const left = rules.total + task.total - ruleLines.length - taskLines.length;
  const hidden = [left && `${left} more of the user's items`, task.hidden, rules.hidden].filter(Boolean).join(", ");
  const under = (heading: string, lines: string[]): string[] => (lines.length ? [heading, ...lines] : []);
  const inForce = [...under("Project rules", ruleLines), ...under("This task", taskLines)];
  const ended = under("No longer in force, even where they appear earlier in this chat", lifted);
  const counted = hidden && `Not shown: ${hidden}. Read them with intent_show.`;
  return [...opening, ...inForce, ...ended, counted, ...closing].filter(Boolean).join("\n");
}
