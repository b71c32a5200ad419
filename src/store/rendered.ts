// The lines that the server has rendered

import { EMPTY, type Summary, type TaskSummary } from "../intent/snapshot.ts";
import { type Project, rulesFolder, taskFolder } from "./paths.ts";
import { readLine, readNewest, readSummary } from "./summary.ts";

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
  return { ...EMPTY, withdrawn, ...(summary as object) } as S;
}

/** Null for a task that is closed or forgotten. */
export function readTaskSummary(here: Project, task: string): TaskSummary | null {
  const summary = readSummary<TaskSummary>(taskFolder(here, task));
  return summary && complete(summary);
}

/**
 * The project's rules. A rule that the user has not confirmed holds only for the task or chat that
 * recorded it, its holder. The first of `holders` that has such rules gets its own summary.
 */
export function readRulesSummary(here: Project, holders: string[]): Summary {
  const read = (file: string): Summary => {
    const firstLine = readLine<RulesLine | null>(file);
    if (!firstLine) return EMPTY;
    const common = complete(firstLine.all);
    const own = holders.map((holder) => readHolder(file, firstLine, holder)).find(Boolean);
    return own ? withCommon(complete(own), common) : common;
  };
  return readNewest(rulesFolder(here), read) ?? EMPTY;
}

/**
 * The holders' summaries are sorted into pages, one to a line. The first line lists each page's
 * first holder and position. Format 1 has no pages, and keeps the summaries in the first line.
 */
function readHolder(file: string, firstLine: RulesLine, holder: string): Summary | undefined {
  const page = firstLine.pages?.findLast(({ first }) => first <= holder);
  return (page ? readLine<Holders>(file, page.position) : firstLine)[holder];
}

/** A holder's summary does not repeat the common lines: it names each run of them as [from, to]. */
function withCommon(own: Summary, common: Summary): Summary {
  const expand = <T>(parts: (T | Range)[], all: T[]): T[] =>
    parts.flatMap((part) => (Array.isArray(part) ? all.slice(...part) : part));
  const lines = expand(own.lines, common.lines);
  const withdrawn = expand(own.withdrawn, common.withdrawn);
  return { ...own, lines, withdrawn, inForce: `${own.inForce} ${common.inForce}` };
}
