// Checks: the agent's claims about whether the work on a task meets each item and rule.
import { Refusal } from "../../base/refusal.ts";
import { isLive } from "../history/state.ts";
import { heldItems } from "../rules/pending.ts";
import { type ItemId, isRule } from "./ids.ts";
import { amendmentsOf, nextRevision } from "./list.ts";
import type { Check, HistoryEntry, Item, ItemList, Task } from "./schema.ts";

/** Earlier checks of an item are kept only so that a rewind can go back to one. */
const KEPT_PER_ITEM = 5;

const canBeChecked = (item: Item): boolean => isLive(item) || item.status === "accepted";

export function addCheck(
  task: Task,
  rules: ItemList,
  item: Item,
  check: Pick<Check, "result" | "note" | "at">,
): Task {
  if (!canBeChecked(item)) {
    throw new Refusal("bad_status", `${item.id} is ${item.status}, so there is nothing to check.`);
  }
  const all = task.checks ?? [];
  const earlier = all.filter(({ id }) => id === item.id).slice(1 - KEPT_PER_ITEM);
  const others = all.filter(({ id }) => id !== item.id);
  const rulesRev = isRule(item.id) ? rules.revision : undefined;
  const added = { id: item.id, ...check, rev: nextRevision(task), rulesRev };
  return { ...task, checks: [...others, ...earlier, added] };
}

/** Whether an entry is later than a check. One that the same request made is not. */
function cameAfter({ at, rev }: HistoryEntry, check: Check): boolean {
  const seen = isRule(check.id) ? check.rulesRev : check.rev;
  // Release 0.2.0 noted no revision with the check of a rule.
  return seen === undefined ? at > check.at : (rev ?? 0) > seen && at !== check.at;
}

/** Whether a change to an item means that a check no longer says anything about it. */
function outdates(entry: HistoryEntry, check: Check, item: Item): boolean {
  const { rev, change, undone } = entry;
  if (undone || !cameAfter(entry, check)) return false;
  // A rewind matters only if it took back something that the check had seen.
  if (change === "undone")
    return item.history.some((each) => each.undone === rev && !cameAfter(each, check));
  if (change === "done") return check.result !== "met";
  return !["restated", "promoted", "confirmed", "accepted"].includes(change);
}

/** The latest check of each item, unless the item or one of its amendments has changed since. */
export function currentChecks(task: Task, rules: ItemList): Map<ItemId, Check> {
  const standing = task.checks?.filter(({ undone }) => !undone);
  const checks = new Map(standing?.map((check) => [check.id, check]));
  if (!checks.size) return checks;
  const list = { ...task, items: [...task.items, ...heldItems(rules.items, task.id)] };
  for (const [id, check] of checks) {
    const family = [...list.items.filter((item) => item.id === id), ...amendmentsOf(list, [id])];
    if (family.some((item) => item.history.some((entry) => outdates(entry, check, item))))
      checks.delete(id);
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
