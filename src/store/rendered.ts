// The lines that the server has rendered

import { EMPTY, type Summary, type TaskSummary } from "../intent/snapshot.ts";
import { type Project, rulesFolder, taskFolder } from "./paths.ts";
import { parseLine, readNewest, readSummary } from "./summary.ts";

/** A range of the lines that every chat gets. */
type Range = [from: number, to: number];

type Stored<S extends Summary> = S & { lifted?: string[] };

/** Fills in the fields that format 1 lacks. There, the withdrawn lines are named `lifted`. */
function complete<S extends Summary>(summary: Stored<S>): S {
  return {
    ...EMPTY,
    withdrawn: summary.lifted?.map((line) => ({ line })) ?? [],
    ...(summary as object),
  } as S;
}

/** Null for a task that is closed or forgotten. */
export function readTaskSummary(here: Project, task: string): TaskSummary | null {
  const summary = readSummary<TaskSummary>(taskFolder(here, task));
  return summary && complete(summary);
}

/**
 * The project's rules. A rule that the user has not confirmed holds only for the task or chat that
 * recorded it, its holder. The first of `holders` that has such rules gets its own summary.
 * The file's first line holds {all: the common summary}. Each holder's line is checksummed like
 * any other, with its id put first: {"holder":"t1","format":2,"check":"…","value":{…}}.
 */
export function readRulesSummary(here: Project, holders: (string | undefined)[]): Summary {
  const bytes = readNewest(rulesFolder(here));
  const firstLine = bytes && parseLine<Record<string, Summary>>(bytes, 0);
  if (!bytes || !firstLine) return EMPTY;
  const common = complete(firstLine.all as Summary);
  for (const holder of holders) {
    const inFormat1 = firstLine[holder as string];
    if (inFormat1) return complete(inFormat1);
    const lineBreak = bytes.indexOf(`\n{"holder":"${holder}"`);
    if (lineBreak >= 0) return withCommon(parseLine(bytes, lineBreak + 1), common);
  }
  return common;
}

/** A holder's summary does not repeat the common lines: it names each run of them as [from, to]. */
function withCommon(own: Summary, common: Summary): Summary {
  const expand = <T>(parts: (T | Range)[], all: T[]): T[] =>
    parts.flatMap((part) => (Array.isArray(part) ? all.slice(...part) : part));
  const lines = expand(own.lines, common.lines);
  const withdrawn = expand(own.withdrawn, common.withdrawn);
  return { ...own, lines, withdrawn, inForce: `${own.inForce} ${common.inForce}` };
}
