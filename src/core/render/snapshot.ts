// @hook-section What the model is told

/** The rules or one task, as text that was written out when its file was. */
export interface Summary {
  /** A hash that changes whenever the rest does. */
  digest: string;
  /** A heading, what is in force on the user's word, and a count of what is left out. */
  text: string;
  ended: EndedLine[];
  /** A short hash of each sentence that is in force. */
  inForce: string;
  /** What the user is told of it, such as "2 rules". */
  counted?: string;
  /** Only a task has the rest. This is its id and quoted title. */
  name?: string;
  /** Its name and revision, as they continue the words "Intent Loop". */
  title?: string;
  revision?: number;
  /** Its constraints and bans alone, for a subagent. */
  forHelper?: string;
}

export type OpenTask = Summary & { id: string };

export interface Parts {
  rules: Summary;
  task: OpenTask | null;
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

/** The server stores each list as finished `text`, with a `digest` that changes when that does. */
export const EMPTY: Summary = { digest: "", text: "", ended: [], inForce: "" };
export const UNREAD = {
  ...EMPTY,
  digest: "unread",
  text: "Not shown: items in an unreadable file.",
};

export const asLines = (...lines: Line[]): string => lines.filter(Boolean).join("\n");
export const under = (heading: string, lines: string[]): string =>
  lines.length ? asLines(heading, ...lines) : "";

/** The rules, the task, and what has ended in either. */
export function writeSnapshot(opening: Line[], parts: Parts, closing: Line[]): string {
  const [rules, task] = [parts.rules, parts.task ?? EMPTY];
  const ended = [...unlessIn(rules, task.ended), ...unlessIn(task, rules.ended)];
  const heading = "No longer in force, even where they appear earlier in this chat";
  return asLines(...opening, rules.text, task.text, under(heading, ended), ...closing);
}

/** The lines of ended items, unless the hash of their sentence is in force in the other list. */
const unlessIn = (other: Summary, ended: EndedLine[]): string[] =>
  ended.filter(({ hash }) => !other.inForce.includes(hash)).map(({ line }) => line);
