// Only the command line calls these: no tool sets a command, or stores its result.
import { requireCheckable } from "../../core/items/checks.ts";
import { withCommand, withRun } from "../../core/items/commands.ts";
import { type ItemId, listIdOf, type TaskId } from "../../core/items/ids.ts";
import { findItem } from "../../core/items/list.ts";
import type { Check, ItemList } from "../../core/items/schema.ts";
import { editList, type ListChange, type Writer } from "./write-list.ts";

export const setCommand = (writer: Writer, id: ItemId, command?: string): ListChange =>
  editList(writer, listIdOf(id), (list: ItemList) => {
    if (command) requireCheckable(findItem(list, id));
    return { list: withCommand(list, id, command) };
  });

/** A result is about the work on a task, and is kept there. With no task, the rules keep it. */
export function storeRun(writer: Writer, task: TaskId | undefined, run: Check): void {
  editList(writer, task ?? "p", (list: ItemList) => {
    // The item may have been forgotten while its command ran.
    const isGone = listIdOf(run.id) === list.id && !list.items.some(({ id }) => id === run.id);
    return { list: isGone ? list : withRun(list, run) };
  });
}
