// Recording items and updating them in one request, which may span the rules and several tasks.
import { badArguments } from "../../base/refusal.ts";
import { asHeld } from "../rules/pending.ts";
import { changeStatuses, type StatusChange } from "./change-status.ts";
import { addCheck } from "./checks.ts";
import { type ItemId, idsOf, isRule, type ListId, listIdOf, type TaskId } from "./ids.ts";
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

/** An amendment that is meant for the chat's own task alone. */
export const isException = ({ amends, standing, scope }: NewItem): boolean =>
  !!amends && standing === false && scope !== "project";

/** Any other amendment is kept with the item that it amends. */
const isForRules = (item: NewItem): boolean =>
  item.amends ? isRule(item.amends) && !isException(item) : item.scope === "project";

export const idsNamedIn = ({ items, updates }: ItemRequest): ItemId[] => [
  ...items.flatMap(({ replaces = [], amends }) => (amends ? [...replaces, amends] : replaces)),
  ...updates.map(({ id }) => id),
];

export const touchesRules = (request: ItemRequest): boolean =>
  request.items.some(isForRules) || idsNamedIn(request).some(isRule);

/** The tasks, other than `own`, of which a request names items. */
export function otherTasksIn(request: ItemRequest, own: TaskId | undefined): TaskId[] {
  const lists = new Set(idsNamedIn(request).map(listIdOf));
  return [...lists].filter((id) => !isRule(id) && id !== own);
}

/** The list that a new item goes in. In a chat with no task, it joins the item that it replaces. */
function homeOf(item: NewItem, own: TaskId | undefined): ListId | undefined {
  if (isForRules(item)) return "p";
  if (isException(item)) return own;
  const joined = item.amends ?? (own ? undefined : item.replaces?.find((id) => !isRule(id)));
  return joined ? listIdOf(joined) : own;
}

/** A check of a rule is about the work on a task, and is kept there. */
export const needsTask = ({ items, updates }: ItemRequest): boolean =>
  items.some((item) => !homeOf(item, undefined)) || updates.some(({ check }) => check);

function checkRequest(request: ItemRequest, task: TaskId | undefined): void {
  for (const { scope, amends } of request.items) {
    if (scope === "project" && amends && !isRule(amends))
      throw badArguments(
        `A project rule cannot amend ${amends}. Leave out scope, or replace that item.`,
      );
  }
  for (const { id, status, check, note } of request.updates) {
    if (!status && !check)
      throw badArguments(`The update of ${id} needs a status, a check or both.`);
    if (check && !isRule(id) && listIdOf(id) !== task)
      throw badArguments(`${id} is of another task, so it takes no check here. Leave it out.`);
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

function addChecks(task: Task, rules: ItemList, updates: Update[], actor: Actor): Task {
  const { at, holder, here: { worktree, branch } = {} } = actor;
  const add = (current: Task, { id, check, note = "" }: Update): Task => {
    if (!check) return current;
    const item = asHeld(findItem(isRule(id) ? rules : current, id, holder), holder);
    return addCheck(current, rules, item, { result: check, note, at, worktree, branch });
  };
  return updates.reduce(add, task);
}

/**
 * The writes that a request takes. Every new item is stored before anything that it replaces in
 * another list is ended, so a crash between two writes loses nothing. `rules` are for checks.
 */
export function planRequest(
  request: ItemRequest,
  task: TaskId | undefined,
  rules: ItemList,
  actor: Actor,
): Step[] {
  checkRequest(request, task);
  const itemsFor = (id: ListId): NewItem[] =>
    request.items.filter((item) => homeOf(item, task) === id);
  const notFor = (id: ListId): NewItem[] =>
    request.items.filter((item) => homeOf(item, task) !== id);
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
      if (!isTask(list) || id !== task) return { list, recorded };
      return { list: addChecks(list, rules, request.updates, actor) as ItemList as L, recorded };
    },
  });
  const endsIn = (id: ListId): boolean =>
    [...notFor(id).flatMap(({ replaces = [] }) => replaces), ...idsOf(changes)].some(
      (named) => listIdOf(named) === id,
    );
  const others = ["p", ...otherTasksIn(request, task)];
  const hasChecks = request.updates.some(({ check }) => check);
  const writesTask = task && (itemsFor(task).length || endsIn(task) || hasChecks);
  return [
    ...others.filter((id) => itemsFor(id).length).map((id) => step(id, itemsFor(id))),
    ...(writesTask ? [step(task, itemsFor(task), notFor(task))] : []),
    ...others.filter(endsIn).map((id) => step(id, [], notFor(id))),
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
