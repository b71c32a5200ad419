// Turns the rules and tasks of a project, or of a backup, from formats 1 to 3 into the current one.
// Nothing reaches further than it did, and nothing in force is lost. Doing it twice changes nothing.

import * as v from "valibot";
import { EARLIER_REASON, survives, withHistory } from "../../core/history/state.ts";
import { Draft } from "../../core/items/draft.ts";
import { isRule, serialOf, type TaskId } from "../../core/items/ids.ts";
import type { Check, HistoryEntry, Item, ItemList, Task } from "../../core/items/schema.ts";
import { copiedFrom, OWN } from "../../core/items/sources.ts";
import { emptyTask, UNTITLED } from "../../core/items/task.ts";
import { validate } from "../../core/items/validate.ts";
import { type OldItem, OldRules, OldTask } from "./old-schema.ts";
import { holdersOf, movePending } from "./pending.ts";
import { moveStanding } from "./standing.ts";

/** Formats 1 and 2 kept an item's reason and links only on the item. Now its history has them. */
function fullHistory(item: OldItem): HistoryEntry[] {
  const history = item.history.map(({ holder: _, addsWhy: __, ...entry }) => entry);
  const fill = (at: number, fields: Partial<HistoryEntry>): void => {
    if (history[at]) history[at] = { ...fields, ...history[at] };
  };
  const lastWhere = (test: (entry: OldItem["history"][0]) => unknown): number =>
    item.history.findLastIndex((entry) => survives(entry) && test(entry));
  const reasonAt = lastWhere(({ change, addsWhy }) => change === "promoted" || addsWhy);
  if (item.why && !history.some(({ why }) => why === item.why))
    fill(Math.max(0, reasonAt), { why: item.why });
  const promotion = history.find(({ change }) => change === "promoted");
  if (promotion?.note) fill(0, { why: promotion.note.replace(EARLIER_REASON, "") });
  const named = history.flatMap(({ replaces = [] }) => replaces);
  const replaces = item.replaces?.filter((id) => !named.includes(id));
  if (replaces?.length) fill(0, { replaces });
  if (item.replacedBy)
    fill(
      lastWhere(({ change }) => change === "replaced"),
      { by: item.replacedBy },
    );
  return history;
}

/** Release 0.2.0 marked items with a hash that files of other checkouts had too. Those marks go. */
function upgradeList<L extends OldRules>(list: L) {
  const files = list.files?.map(({ id }) => id) ?? [];
  const isSound = (mark: string): boolean =>
    mark === OWN || mark.startsWith(copiedFrom("")) || files.includes(mark);
  const upgrade = (old: OldItem): Item => {
    const { standing: _, asRule: __, heldBy: ___, proposals: ____, ...item } = old;
    const sources = item.sources?.some(isSound) ? item.sources.filter(isSound) : undefined;
    return withHistory({ ...item, sources }, fullHistory(old));
  };
  const writes = list.writes?.map(({ told, ...write }) => ({ chatRevision: told, ...write }));
  return { ...list, revision: list.revision ?? 0, items: list.items.map(upgrade), writes };
}

/** Release 0.2.0 noted neither where a fork's own items began, nor what a check of a rule saw. */
function completeTask(task: Task, rules: Draft): Task {
  const isOwn = ({ history }: Item): boolean => (history[0]?.at ?? 0) >= task.startedAt;
  const firstOwn = task.items.find(isOwn)?.id;
  const copiedUpTo =
    task.copyOf && (task.copiedUpTo ?? (firstOwn ? serialOf(firstOwn) : task.next));
  const complete = (check: Check): Check => {
    if (!isRule(check.id) || check.rulesRev !== undefined) return check;
    const family = [rules.get(check.id) ?? [], rules.amendmentsOf(check.id)].flat();
    const seen = family.flatMap(({ history }) => history).filter(({ at }) => at <= check.at);
    return { ...check, rulesRev: Math.max(0, ...seen.map(({ rev }) => rev)) };
  };
  return { ...task, copiedUpTo, checks: task.checks?.map(complete) };
}

/**
 * A holder that is no task of the project gets a new one, whose `startedBy` names it. `lastSerial`
 * is that of the highest task id that was ever given out.
 */
export function upgradeLists(
  oldRules: OldRules,
  oldTasks: OldTask[],
  lastSerial: number,
  worktree: string,
): { rules: ItemList; tasks: Task[] } {
  const tasks = new Map<string, Task>(oldTasks.map((task) => [task.id, upgradeList(task)]));
  let [rules, serial]: [ItemList, number] = [upgradeList(oldRules), lastSerial];
  for (const holder of holdersOf(oldRules).filter((each) => !tasks.has(each))) {
    const start = { title: UNTITLED, worktree, startedAt: Date.now(), startedBy: holder };
    tasks.set(holder, emptyTask(`t${++serial}` as TaskId, start));
  }
  rules = movePending(oldRules, rules, tasks);
  rules = moveStanding(oldTasks, rules, tasks);
  const draft = new Draft(rules);
  const used = [...tasks.values()].filter(
    (task) => task.items.length || serialOf(task.id) <= lastSerial,
  );
  return { rules, tasks: used.map((task) => completeTask(task, draft)) };
}

/** `check` throws if the lists' ids cannot be relied on. */
export function upgradeBackup(backup: unknown, check: (lists: OldRules[]) => void): object {
  const OldBackup = v.object({ rules: OldRules, tasks: v.array(OldTask) });
  const { rules, tasks } = validate(OldBackup, backup, "The backup");
  check([rules, ...tasks]);
  const lastSerial = tasks.reduce((last, { id }) => Math.max(last, serialOf(id)), 0);
  return upgradeLists(rules, tasks, lastSerial, "");
}
