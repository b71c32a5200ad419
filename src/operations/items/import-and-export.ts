// Storing what a file says, and noting what was written to one.
import { afterSaving } from "../../base/refusal.ts";
import { isInForce, isTask } from "../../core/items/list.ts";
import {
  applyDifference,
  type Difference,
  type Source,
  withSource,
} from "../../core/items/match-file.ts";
import type { ItemList } from "../../core/items/schema.ts";
import { emptyTask } from "../../core/items/task.ts";
import { noteUse } from "../project/activity.ts";
import { applySteps, createTask, editList, stepOf, type Writer } from "./write-list.ts";

/** The rules or a stored task, or the title of a task to start. */
export type Target = { list: ItemList } | { title: string };

function importInto(writer: Writer, target: Target, difference: Difference, source: Source): void {
  const edit = <L extends ItemList>(list: L): L =>
    applyDifference(list, difference, source, writer);
  const fields = { worktree: writer.here.worktree, startedAt: writer.at };
  const { after } =
    "list" in target
      ? editList(writer, target.list.id, (list) => ({ list: edit(list) }))
      : createTask(writer, (id) => ({ list: edit(emptyTask(id, { ...target, ...fields })) }));
  if (isTask(after) && difference.added.length) noteUse(writer.here, after);
}

/** One write for each list. */
export function importAll(
  writer: Writer,
  batches: { name: string; target: Target; difference: Difference }[],
  source: Source,
): void {
  for (const [index, { name, target, difference }] of batches.entries()) {
    const write = (): void => importInto(writer, target, difference, source);
    if (index) afterSaving(`The items before those for ${name} were saved`, write);
    else write();
  }
}

/** What was exported to a file counts as coming from it, so a teammate's change reaches it too. */
export function noteExport(writer: Writer, lists: ItemList[], source: string): void {
  const stepFor = ({ id, items }: ItemList) => {
    const ids = new Set(items.filter(isInForce).map((item) => item.id));
    return stepOf(id, (list) => withSource(list, source, ids));
  };
  applySteps(writer, lists.filter(({ items }) => items.length).map(stepFor));
}
