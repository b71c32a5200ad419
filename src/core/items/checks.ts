// Checks: whether the work on a task meets each item and rule, by the agent's claim or a command.
import { Refusal } from "../../base/refusal.ts";
import { isLive } from "../history/state.ts";
import { commandHash } from "./commands.ts";
import { Draft } from "./draft.ts";
import { type ItemId, idsOf, isRule } from "./ids.ts";
import { howItEnded, isInForce, isWork, nextRevision } from "./list.ts";
import type { Check, HistoryEntry, Item, ItemList, Task } from "./schema.ts";

/** Only the command line can tell whether a check is stale. Null: not even there. */
export type Judged = Check & { stale?: boolean | null };

/** The agent's latest claim about an item, and the latest result of its command. */
export interface Checks {
  claim?: Judged;
  run?: Judged;
}

/** Earlier checks of an item are kept only so that a rewind can go back to one. */
const KEPT_PER_ITEM = 5;

const canBeChecked = (item: Item): boolean => isLive(item) || item.status === "accepted";

export function requireCheckable(item: Item): void {
  if (canBeChecked(item)) return;
  throw new Refusal(
    "bad_status",
    `${item.id} is ${howItEnded(item)}, so there is nothing to check.`,
  );
}

export function addCheck(
  task: Task,
  rules: ItemList,
  item: Item,
  check: Pick<Check, "result" | "note" | "at" | "worktree" | "branch">,
): Task {
  requireCheckable(item);
  const all = task.checks ?? [];
  const earlier = all.filter(({ id }) => id === item.id).slice(1 - KEPT_PER_ITEM);
  const others = all.filter(({ id }) => id !== item.id);
  const rulesRev = isRule(item.id) ? rules.revision : undefined;
  const added = { id: item.id, ...check, rev: nextRevision(task), rulesRev };
  return { ...task, checks: [...others, ...earlier, added] };
}

/** Whether an entry is later than a check. One that the same request made is not. */
const cameAfter = ({ at, rev }: HistoryEntry, check: Check): boolean =>
  rev > (check.rulesRev ?? check.rev) && at !== check.at;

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

/** The latest claim about each item, unless the item or one of its amendments has changed since. */
function currentClaims(task: Task, items: Item[]): Map<ItemId, Check> {
  const surviving = task.checks?.filter(({ undone }) => !undone);
  const claims = new Map(surviving?.map((check) => [check.id, check]));
  const draft = new Draft({ ...task, items });
  for (const [id, check] of claims) {
    const family = [draft.get(id) ?? [], draft.amendmentsOf(id)].flat();
    if (family.some((item) => item.history.some((entry) => outdates(entry, check, item))))
      claims.delete(id);
  }
  return claims;
}

/** A task's items, and the rules that none of them replaces there. No exception stops a command. */
function itemsFor(task: Task | undefined, rules: ItemList): Item[] {
  const own = task?.items ?? [];
  const replaced = new Set(own.filter(isInForce).flatMap((item) => item.exception?.replaces));
  return [...own, ...rules.items.filter(({ id, command }) => command || !replaced.has(id))];
}

/** A result counts for as long as the item has the command that gave it. */
export function currentChecks(task: Task | undefined, rules: ItemList): Map<ItemId, Checks> {
  const runs = new Map([...(rules.runs ?? []), ...(task?.runs ?? [])].map((run) => [run.id, run]));
  if (!runs.size && !task?.checks) return new Map();
  const items = itemsFor(task, rules);
  const claims = task && currentClaims(task, items);
  const found = items.map(({ id, command }): [ItemId, Checks] => {
    const isCurrent = command && runs.get(id)?.command === commandHash(command);
    return [id, { claim: claims?.get(id), run: isCurrent ? runs.get(id) : undefined }];
  });
  return new Map(found.filter(([, { claim, run }]) => claim || run));
}

/** A command's result outweighs the agent's word, unless the agent has found it broken since. */
export function decisive({ claim, run }: Checks = {}): Judged | undefined {
  const isNews = claim?.result === "broken" && claim.rev > (run?.rev ?? 0);
  return isNews ? claim : (run ?? claim);
}

/** What a verdict covers: the user's live items, accepted work that has a check, and any command. */
export function toBeJudged(task: Task | undefined, rules: ItemList): Item[] {
  const checks = currentChecks(task, rules);
  const isWanted = (item: Item): boolean => {
    const { id, basis, kind, status, command } = item;
    if (!command && (basis !== "user" || kind === "question")) return false;
    if (status !== "accepted") return isLive(item);
    return command ? isWork(kind) : checks.get(id)?.claim?.result === "broken";
  };
  return itemsFor(task, rules).filter(isWanted);
}

/** The ids that have no check, that were found broken, and whose check is stale. */
export type Results = Record<"unchecked" | "broken" | "stale", ItemId[]>;

export function checkResults(
  task: Task,
  rules: ItemList,
  checks: Map<ItemId, Checks> = currentChecks(task, rules),
): Results {
  const items = toBeJudged(task, rules);
  const where = (test: (check?: Judged) => unknown): ItemId[] =>
    idsOf(items).filter((id) => test(decisive(checks.get(id))));
  return {
    unchecked: where((check) => !check || check.result === "unknown"),
    broken: where((check) => check?.result === "broken"),
    stale: where((check) => check?.stale),
  };
}
