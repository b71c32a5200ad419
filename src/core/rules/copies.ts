// A task may have an item with the words of a rule, if it had that before the rule was made.
import { isLive, lastChange, wasUndone, withHistory } from "../history/state.ts";
import { moveInto } from "../items/change-status.ts";
import { Draft, edited } from "../items/draft.ts";
import { type ItemId, idsOf } from "../items/ids.ts";
import type { HistoryEntry, Item, ItemList, Task } from "../items/schema.ts";

/** The rules that a write has ended or erased, and whose words no other rule has. */
export function liftedRules(before: ItemList, after: ItemList): Item[] {
  const now = new Draft(after);
  const isLifted = (rule: Item): boolean => {
    const stored = now.get(rule.id);
    return !stored || (!isLive(stored) && !wasUndone(stored) && !now.twinsOf(rule).length);
  };
  return before.items.filter((rule) => isLive(rule) && isLifted(rule));
}

/** Each copy becomes one with its rule, and so returns if the rule does. */
export const withCopiesEnded = (task: Task, lifted: Item[], at: number): Task =>
  edited(task, (draft) => {
    for (const rule of lifted)
      for (const copy of draft.twinsOf({ ...rule, amends: undefined }))
        moveInto(draft, copy.id, rule.id, at);
  });

/** The rules that a write has taken away altogether, by undoing the turns that asked for them. */
export function undoneRules(before: ItemList, after: ItemList): ItemId[] {
  const earlier = new Set(before.items);
  return idsOf(after.items.filter((rule) => !earlier.has(rule) && wasUndone(rule)));
}

/** A copy that was ended with such a rule returns, unless its task has said the words again. */
export const withCopiesBack = (task: Task, undone: ItemId[]): Task =>
  edited(task, (draft) => {
    for (const copy of task.items.filter(({ replacedBy = "" }) => undone.includes(replacedBy))) {
      const ending = lastChange(copy) as HistoryEntry;
      // What a chat moved is for its own rewind to undo. What the migration moved has revision 0.
      const isOurs =
        ending.moved && ending.rev && !task.writes?.some((it) => it.rev === ending.rev);
      if (!isOurs || draft.saying(copy).at(-1) !== copy) continue;
      const history = copy.history.map((it) => (it === ending ? { ...it, undone: draft.rev } : it));
      draft.put(withHistory(copy, history));
      draft.updateAmendmentsOf(copy.id);
    }
  });
