// What a fork gets: its own copy of a task as it was at the cut.
import { type ItemId, listIdOf, serialOf, type TaskId } from "../items/ids.ts";
import type { Dated, HistoryEntry, Item, Task } from "../items/schema.ts";
import { survives, withHistory } from "./state.ts";
import { type Removal, undo } from "./undo.ts";

/** A task as it was at a revision, under another id. Its items keep their numbers. */
export function copyTask(
  task: Task,
  revision: number,
  id: TaskId,
  removal: Omit<Removal, "isRemoved">,
): Task {
  const isLater = (rev: number = 0): boolean => rev > revision;
  const asThen = <T extends Dated>(entry: T): T =>
    isLater(entry.undone) ? { ...entry, undone: undefined } : entry;
  const items = task.items.map((item) => withHistory(item, item.history.map(asThen)));
  const then = undo<Task>(
    { ...task, items, history: task.history?.map(asThen), checks: task.checks?.map(asThen) },
    { ...removal, isRemoved: (list, rev) => list === task.id && isLater(rev) },
  );

  const rename = (old: ItemId): ItemId =>
    listIdOf(old) === task.id ? `${id}.${serialOf(old)}` : old;
  const copyEntry = (entry: HistoryEntry): HistoryEntry => ({
    ...entry,
    // An entry from after the cut is left only if a rule replaced the item, as the fork has that rule.
    rev: isLater(entry.rev) ? revision : entry.rev,
    by: entry.by && rename(entry.by),
    replaces: entry.replaces?.map(rename),
  });
  const copyItem = (item: Item): Item => {
    const history = item.history.filter((entry) => survives(entry) || !isLater(entry.rev));
    const copy = {
      ...item,
      id: rename(item.id),
      amends: item.amends && rename(item.amends),
      sources: undefined,
      fileCommands: undefined,
    };
    return withHistory(copy, history.map(copyEntry));
  };
  const isEarlier = ({ rev }: Dated): boolean => !isLater(rev);
  return {
    ...then,
    id,
    status: "open",
    revision,
    copyOf: [...(task.copyOf ?? []), task.id],
    copiedUpTo: task.next,
    files: undefined,
    items: then.items.filter(({ history }) => !isLater(history[0]?.rev)).map(copyItem),
    history: then.history?.filter(isEarlier),
    checks: then.checks?.filter(isEarlier).map((check) => ({ ...check, id: rename(check.id) })),
    runs: task.runs?.filter(isEarlier).map((run) => ({ ...run, id: rename(run.id) })),
    writes: task.writes?.filter(isEarlier),
  };
}
