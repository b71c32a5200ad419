// Only the command line calls these: no tool sets a command, or stores its result.
import { requireCheckable } from "../../core/items/checks.ts";
import { setCommand, withRun } from "../../core/items/commands.ts";
import { confirm } from "../../core/items/confirm.ts";
import { edited } from "../../core/items/draft.ts";
import { type ItemId, isRule, listIdOf, type TaskId } from "../../core/items/ids.ts";
import type { Check, ItemList } from "../../core/items/schema.ts";
import { familyOf } from "../../core/rules/promote.ts";
import { editList, type ListChange, type Writer } from "./write-list.ts";

/** To give a rule a command is to confirm it, so that an export for CI has it. */
export const storeCommand = (writer: Writer, id: ItemId, command?: string): ListChange =>
  editList(writer, listIdOf(id), (list: ItemList) => ({
    list: edited(list, (draft) => {
      if (command) requireCheckable(draft.find(id));
      if (command && isRule(id) && draft.find(id).status !== "accepted")
        for (const rule of familyOf(draft, id)) confirm(draft, rule.id, writer.at);
      setCommand(draft, id, command);
    }),
  }));

/** A result is about the work on a task, and is kept there. With no task, the rules keep it. */
export function storeRun(writer: Writer, task: TaskId | undefined, run: Omit<Check, "rev">): void {
  editList(writer, task ?? "p", (list: ItemList) => {
    // The item may have been forgotten while its command ran.
    const isGone = listIdOf(run.id) === list.id && !list.items.some(({ id }) => id === run.id);
    return { list: isGone ? list : withRun(list, run) };
  });
}
