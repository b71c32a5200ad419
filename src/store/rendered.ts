// The lines that the server has rendered

import { EMPTY, type Summary, type TaskSummary } from "../intent/snapshot.ts";
import { type Project, rulesFolder, taskFolder } from "./paths.ts";
import { readFirstLine, readNewest, readValueAt } from "./summary.ts";

/** A range of the lines that every chat gets. */
type Range = [from: number, to: number];

/** The summaries of some holders, by their ids. */
type Holders = Record<string, Summary | undefined>;

/** Where a line of holders' summaries starts, and the first holder in it. */
export interface Page {
  first: string;
  position: number;
}

/** The first line of the rules' file. */
type RulesLine = Holders & { all: Summary; pages?: Page[] };

type Stored<S extends Summary> = S & { lifted?: string[] };

/** Fills in the fields that format 1 lacks. There, the withdrawn lines are named `lifted`. */
function complete<S extends Summary>(summary: Stored<S>): S {
  const withdrawn = summary.lifted?.map((line) => ({ line })) ?? [];
  // The summary comes last, so every field that it does have is kept as it is.
  return { ...EMPTY, withdrawn, ...(summary as object) } as S;
}

/** Null for a task that is closed or forgotten. */
export function readTaskSummary(here: Project, id: string): (TaskSummary & { id: string }) | null {
  const summary = readFirstLine<TaskSummary>(taskFolder(here, id));
  return summary ? { ...complete(summary), id } : null;
}

/**
 * The project's rules. A rule that the user has not confirmed holds only for the task or chat that
 * recorded it, its holder, and its line is marked as unconfirmed. The first of `holders` that has
 * such rules gets its own summary.
 */
export function readRulesSummary(here: Project, holders: string[]): Summary {
  const read = (file: string): Summary => {
    // The file's first line holds {all, pages}.
    const overview = readValueAt<RulesLine | null>(file);
    // A value that has been deleted is stored as null.
    if (!overview) return EMPTY;

    // `all` is the summary of the confirmed rules, which every chat gets.
    const common = complete(overview.all);
    const own = holders.map((holder) => readHolder(file, overview, holder)).find(Boolean);
    return own ? withCommon(complete(own), common) : common;
  };
  return readNewest(rulesFolder(here), read) ?? EMPTY;
}

/**
 * A holder's own summary, if it has one. These are in alphabetical order, on pages of one line
 * each. The file's first line lists each page's first holder and position.
 */
function readHolder(file: string, overview: RulesLine, holder: string): Summary | undefined {
  // Format 1 has no pages, and keeps the summaries in the first line.
  if (!overview.pages) return overview[holder];

  // As in a dictionary: the last page whose first id does not sort after the one that is sought.
  const page = overview.pages.findLast(({ first }) => first <= holder);
  return page ? readValueAt<Holders>(file, page.position)[holder] : undefined;
}

/** A holder's summary does not repeat the common lines: it names each run of them as [from, to]. */
function withCommon(own: Summary, common: Summary): Summary {
  const lines = expand(own.lines, common.lines);
  const withdrawn = expand(own.withdrawn, common.withdrawn);
  return { ...own, lines, withdrawn, inForce: `${own.inForce} ${common.inForce}` };
}

/** Turns ["own line", [0, 3]] into that line and then the first three of the common ones. */
function expand<T>(linesAndRuns: (T | Range)[], commonLines: T[]): T[] {
  const linesOfRun = ([from, to]: Range): T[] => commonLines.slice(from, to);
  return linesAndRuns.flatMap((each) => (Array.isArray(each) ? linesOfRun(each) : [each]));
}
