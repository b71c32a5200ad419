// Storing what a file says, and noting what was written to one.

import { afterSaving } from "../../base/refusal.ts";
import { applyDifference } from "../../core/items/apply-file.ts";
import { idsOf } from "../../core/items/ids.ts";
import { isTask } from "../../core/items/list.ts";
import type { Difference } from "../../core/items/match-file.ts";
import type { ItemList } from "../../core/items/schema.ts";
import { afterExport, type Source } from "../../core/items/sources.ts";
import { emptyTask } from "../../core/items/task.ts";
import { findRepository, type Location } from "../../store/project/locate.ts";
import { noteUse } from "../project/activity.ts";
import { createTask, editList, editLists, type ListEdit, type Writer } from "./write-list.ts";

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

/**
 * Notes that a file now holds the items in force of `written`, and nothing of the other `lists`.
 * With nothing written, the file is forgotten.
 */
export function noteExport(
  writer: Writer,
  lists: ItemList[],
  written: ItemList[],
  source: Source,
): void {
  const edit: ListEdit = (list) =>
    afterExport(
      list,
      source,
      written.find(({ id }) => id === list.id),
    );
  const changed = lists.filter((list) => edit(list) !== list);
  editLists(writer, idsOf(changed), edit);
}

/** Whether a folder is a checkout of the repository that `here` is in. */
export const isCheckoutOf = (here: Location, folder: string): boolean =>
  findRepository(folder).root === here.repository?.root;
