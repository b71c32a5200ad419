// How the commands in a file differ from those of a list's items, and which side has changed.

import { commandHash } from "./commands.ts";
import type { Difference } from "./match-file.ts";
import type { Item } from "./schema.ts";
import {
  type FileStatement,
  formerMark,
  hasMark,
  lastAgreed,
  marksOf,
  type Source,
} from "./sources.ts";

export interface CommandInFile {
  statement: FileStatement;
  /** The item that it is of, or is a new wording of. */
  item?: Item;
}

/** The statements that have another command than their item, or none where it has one. */
export function differingCommands({ kept, endedHere, added }: Difference): CommandInFile[] {
  const all = [
    ...[...kept, ...endedHere].map(([statement, item]) => ({ statement, item })),
    ...added.map(({ statement, replaces }) => ({ statement, item: replaces })),
  ];
  return all.filter(({ statement, item }) => statement.command !== item?.command);
}

/** Those that the file has changed. Of the others, the store's is the newer. */
export const changedCommands = (difference: Difference, source: Source): CommandInFile[] =>
  differingCommands(difference).filter(({ statement, item }) => {
    const isAgreed = ({ command }: FileStatement): boolean =>
      commandHash(command) === lastAgreed(item, source);
    const isNewToIt = !item || !hasMark(item, [...marksOf(source), formerMark(source)]);
    return !isAgreed(statement) && (isNewToIt || difference.hasChanged(item, isAgreed));
  });

/** Those that an import takes in. Only a sync takes a command away. */
export function commandsToTake(difference: Difference, source: Source): CommandInFile[] {
  if (!source.withCommands) return [];
  if (source.mirrors) return changedCommands(difference, source);
  return differingCommands(difference).filter(({ statement }) => statement.command);
}
