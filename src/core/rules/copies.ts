// A task may have an item with the words of a rule, if it had that before the rule was made.
import { isLive, wasUndone } from "../history/state.ts";
import { moveInto } from "../items/change-status.ts";
import { Draft, edited } from "../items/draft.ts";
import type { Item, ItemList, Task } from "../items/schema.ts";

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
