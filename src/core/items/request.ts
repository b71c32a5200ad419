// Recording items and updating them in one request, which may span a task and the rules.
import { badArguments, Refusal } from "../../base/refusal.ts";
import { asHeld } from "../rules/pending.ts";
import { changeStatuses, type StatusChange } from "./change-status.ts";
import { addCheck } from "./checks.ts";
import { type ItemId, isRule, type ListId, listIdOf, type TaskId } from "./ids.ts";
import type { NewItem, Update } from "./input.ts";
import { type Actor, findItem, isTask } from "./list.ts";
import { endReplaced, record } from "./record.ts";
import type { ItemList, Task } from "./schema.ts";

export interface ItemRequest {
  items: NewItem[];
  updates: Update[];
}

/** What each new item of a request has become so far. */
export type Recorded = ReadonlyMap<NewItem, ItemId>;

/** One write's edit of the rules or of a task. It has no side effect, so it can be run again. */
export interface Step {
  list: ListId;
  edit<L extends ItemList>(list: L, recorded: Recorded): { list: L; recorded: Recorded };
}

/** An amendment is kept with the item that it amends. */
const isForRules = ({ scope, amends }: NewItem): boolean =>
  amends ? isRule(amends) : scope === "project";

export const idsNamedIn = ({ items, updates }: ItemRequest): ItemId[] => [
  ...items.flatMap(({ replaces = [], amends }) => (amends ? [...replaces, amends] : replaces)),
  ...updates.map(({ id }) => id),
];

export const touchesRules = (request: ItemRequest): boolean =>
  request.items.some(isForRules) || idsNamedIn(request).some(isRule);

/** A check of a rule is about the work on a task, and is kept there. */
export const needsTask = (request: ItemRequest): boolean =>
  idsNamedIn(request).some((id) => !isRule(id)) ||
  request.items.some((item) => !isForRules(item)) ||
  request.updates.some(({ check }) => check);

function checkRequest(request: ItemRequest, task: TaskId | undefined): void {
  const stranger = idsNamedIn(request).find((id) => !isRule(id) && listIdOf(id) !== task);
  if (stranger) {
    throw new Refusal(
      "not_found",
      `${stranger} is not an item of ${task ?? "this task"} or a project rule, so it cannot be changed from here.`,
      "To work on its task, continue that task first.",
    );
  }
  for (const { scope, amends } of request.items) {
    if (scope === "project" && amends && !isRule(amends))
      throw badArguments(
        `A project rule cannot amend ${amends}. Leave out scope, or replace that item.`,
      );
  }
  for (const { id, status, check, note } of request.updates) {
    if (!status && !check)
      throw badArguments(`The update of ${id} needs a status, a check or both.`);
    if (check && !note) throw badArguments(`The check of ${id} needs its evidence in note.`);
  }
}

function statusChanges({ items, updates }: ItemRequest, actor: Actor): StatusChange[] {
  const replaced = items.flatMap(({ replaces }) => replaces ?? []);
  return updates.flatMap(({ id, status, basis = "agent", note, check }) => {
    // Dropping what the same call replaces says nothing more.
    if (!status || (status === "dropped" && replaced.includes(id))) return [];
    const claimed = actor.onlyAdds ? "agent" : basis;
    return { id, status, basis: claimed, note: (!check && note) || undefined };
  });
}

function addChecks(task: Task, rules: ItemList, updates: Update[], { at, holder }: Actor): Task {
  const add = (current: Task, { id, check, note = "" }: Update): Task => {
    if (!check) return current;
    const item = asHeld(findItem(isRule(id) ? rules : current, id, holder), holder);
    return addCheck(current, rules, item, { result: check, note, at });
  };
  return updates.reduce(add, task);
}

/**
 * The writes that a request takes. Every new item is stored before anything that it replaces in
 * the other list is ended, so a crash between two writes loses nothing. `rules` are for checks.
 */
export function planRequest(
  request: ItemRequest,
  task: TaskId | undefined,
  rules: ItemList,
  actor: Actor,
): Step[] {
  checkRequest(request, task);
  const forRules = request.items.filter(isForRules);
  const forTask = request.items.filter((item) => !isForRules(item));
  const changes = statusChanges(request, actor);
  const dropping = changes.filter(({ status }) => status === "dropped").map(({ id }) => id);

  /** Adds `own`, ends what `others` replace here, and then, if it is the list's last, updates it. */
  const step = (id: ListId, own: NewItem[], others?: NewItem[]): Step => ({
    list: id,
    edit<L extends ItemList>(stored: L, earlier: Recorded) {
      const added = record(stored, own, actor, dropping);
      const recorded = new Map(earlier);
      for (const [at, item] of own.entries()) recorded.set(item, added.ids[at] as ItemId);
      if (!others) return { list: added.list, recorded };
      const end = (list: L, item: NewItem): L =>
        endReplaced(list, item, recorded.get(item) as ItemId, [...recorded.values()], actor);
      const list = changeStatuses(others.reduce(end, added.list), changes, actor);
      if (!isTask(list)) return { list, recorded };
      return { list: addChecks(list, rules, request.updates, actor) as ItemList as L, recorded };
    },
  });
  const changesRules =
    forTask.some(({ replaces }) => replaces?.some(isRule)) || changes.some(({ id }) => isRule(id));
  return [
    ...(forRules.length ? [step("p", forRules)] : []),
    ...(task && needsTask(request) ? [step(task, forTask, forRules)] : []),
    ...(changesRules ? [step("p", [], forTask)] : []),
  ];
}

/** Runs steps in memory. @throws What writing them would throw. */
export function rehearse(
  steps: Step[],
  read: (id: ListId) => ItemList,
): { lists: Map<ListId, ItemList>; recorded: Recorded } {
  const lists = new Map<ListId, ItemList>();
  let recorded: Recorded = new Map();
  for (const step of steps) {
    const result = step.edit(lists.get(step.list) ?? read(step.list), recorded);
    lists.set(step.list, result.list);
    recorded = result.recorded;
  }
  return { lists, recorded };
}
