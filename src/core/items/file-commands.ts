// How the commands in a file differ from those of a list's items.
import { commandMark } from "./commands.ts";
import type { Difference, FileStatement } from "./match-file.ts";
import type { Item } from "./schema.ts";

export interface CommandInFile {
  statement: FileStatement;
  /** The item that it is of, or is a new wording of. */
  item?: Item;
}

/** The statements that have another command than their item, or none where it has one. */
export function differingCommands({ kept, added }: Difference): CommandInFile[] {
  const all = [
    ...[...kept].map(([statement, item]) => ({ statement, item })),
    ...added.map(({ statement, replaces }) => ({ statement, item: replaces })),
  ];
  return all.filter(({ statement, item }) => statement.command !== item?.command);
}

/** Whether the file has a command that the item never had. Otherwise the store is the newer. */
export const isNewCommand = ({ statement: { command }, item }: CommandInFile): boolean =>
  !!command && !item?.formerCommands?.includes(commandMark(command));
