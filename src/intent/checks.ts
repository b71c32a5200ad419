// Checks: the agent's claims about whether the work on a task meets each item and rule.
import { Refusal } from "../base/refusal.ts";
import { heldItems, isLive, nextRevision } from "./list.ts";
import type { Change, Check, Item, ItemList, Task } from "./schema.ts";

/** Earlier checks of an item are kept only so that a rewind can go back to one. */
const KEPT_PER_ITEM = 5;

export function addCheck(
  task: Task,
  item: Item,
  check: Pick<Check, "result" | "note" | "at">,
): Task {
  if (!isLive(item) && item.status !== "accepted") {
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

/** Whether a change leaves a check saying what it said. */
function keepsCheck({ change, undone }: Change, check: Check): boolean {
  if (undone || ["restated", "promoted", "confirmed", "accepted"].includes(change)) return true;
  return change === "done" && check.result === "met";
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
      const outdates = (entry: Change): boolean =>
        !!check && entry.at > check.at && !keepsCheck(entry, check);
      if (changed.history.some(outdates)) checks.delete(item.id);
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
  const wanted = items.filter(
    (item) => item.basis === "user" && isLive(item) && item.kind !== "question",
  );
  const withResult = (result: Check["result"]): string[] =>
    wanted.filter(({ id }) => (checks.get(id)?.result ?? "unknown") === result).map(({ id }) => id);
  return { unchecked: withResult("unknown"), broken: withResult("broken") };
}
