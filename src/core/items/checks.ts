// Checks: the agent's claims about whether the work on a task meets each item and rule.
import { Refusal } from "../../base/refusal.ts";
import { heldItems, isLive, nextRevision } from "./list.ts";
import type { Check, HistoryEntry, Item, ItemList, Task } from "./schema.ts";

/** Earlier checks of an item are kept only so that a rewind can go back to one. */
const KEPT_PER_ITEM = 5;

const canBeChecked = (item: Item): boolean => isLive(item) || item.status === "accepted";

export function addCheck(
  task: Task,
  item: Item,
  check: Pick<Check, "result" | "note" | "at">,
): Task {
  if (!canBeChecked(item)) {
    throw new Refusal("bad_status", `${item.id} is ${item.status}, so there is nothing to check.`);
  }
  const all = task.checks ?? [];
  const earlier = all.filter(({ id }) => id === item.id).slice(1 - KEPT_PER_ITEM);
  const others = all.filter(({ id }) => id !== item.id);
  return {
    ...task,
    checks: [...others, ...earlier, { id: item.id, ...check, rev: nextRevision(task) }],
  };
}

/** Whether a change to an item means that a check no longer says anything about it. */
function outdates({ at, rev, change, undone }: HistoryEntry, check: Check, item: Item): boolean {
  if (at <= check.at || undone) return false;
  // A rewind matters only if it took back something that the check had seen.
  if (change === "undone")
    return item.history.some((entry) => entry.undone === rev && entry.at <= check.at);
  if (change === "done") return check.result !== "met";
  return !["restated", "promoted", "confirmed", "accepted"].includes(change);
}

/** The latest check of each item, unless the item or one of its amendments has changed since. */
export function currentChecks(task: Task, rules: ItemList): Map<string, Check> {
  const checks = new Map(
    task.checks?.filter(({ undone }) => !undone).map((check) => [check.id, check]),
  );
  if (!checks.size) return checks;
  const items = new Map(
    [...task.items, ...heldItems(rules.items, task.id)].map((item) => [item.id, item]),
  );
  for (const changed of items.values()) {
    for (let item: Item | undefined = changed; item; item = items.get(item.amends ?? "")) {
      const check = checks.get(item.id);
      if (check && changed.history.some((entry) => outdates(entry, check, changed)))
        checks.delete(item.id);
    }
  }
  return checks;
}

/** The ids of the user's live items and rules that have no check, and of those found broken. */
export function checkResults(
  task: Task,
  rules: ItemList,
): { unchecked: string[]; broken: string[] } {
  const checks = currentChecks(task, rules);
  const items = [...task.items, ...heldItems(rules.items, task.id)];
  const wanted = items.filter((item) => item.basis === "user" && item.kind !== "question");
  const withResult = (result: Check["result"], counts: (item: Item) => boolean): string[] =>
    wanted
      .filter((item) => counts(item) && (checks.get(item.id)?.result ?? "unknown") === result)
      .map(({ id }) => id);
  return { unchecked: withResult("unknown", isLive), broken: withResult("broken", canBeChecked) };
}
