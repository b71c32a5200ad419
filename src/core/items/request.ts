// Recording items and updating them in one request, which may span the rules and a task.
import { badArguments } from "../../base/refusal.ts";
import { changeStatus, type StatusChange } from "./change-status.ts";
import { addCheck } from "./checks.ts";
import { type Draft, edited } from "./draft.ts";
import { type ItemId, idsOf, isRule, type ListId, listIdOf, type TaskId } from "./ids.ts";
import type { NewItem, Update } from "./input.ts";
import { type Actor, findItem, isTask, noSuchItem } from "./list.ts";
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

export const idsNamedBy = ({ replaces = [], amends }: NewItem): ItemId[] =>
  amends ? [...replaces, amends] : replaces;

export const idsNamedIn = ({ items, updates }: ItemRequest): ItemId[] => [
  ...items.flatMap(idsNamedBy),
  ...idsOf(updates),
];

/** The same request, with each id that it names replaced. */
export const withIds = (request: ItemRequest, idFor: (id: ItemId) => ItemId): ItemRequest => ({
  items: request.items.map((item) => ({
    ...item,
    replaces: item.replaces?.map(idFor),
    amends: item.amends && idFor(item.amends),
  })),
  updates: request.updates.map((update) => ({ ...update, id: idFor(update.id) })),
});

const isForTask = ({ warrant, repeats }: NewItem): boolean => !warrant && !repeats;

/** A check of a rule is about the work on a task, and is kept there. */
export const needsTask = (request: ItemRequest): boolean =>
  request.items.some(isForTask) ||
  request.updates.some(({ check }) => check) ||
  !idsNamedIn(request).every(isRule);

export function checkRequest({ items, updates }: ItemRequest): void {
  for (const { scope, amends, replaces } of items) {
    if (amends && replaces?.includes(amends))
      throw badArguments(`An item cannot both amend and replace ${amends}. Choose one.`);
    if (amends && !isRule(amends) && (scope === "project" || replaces?.some(isRule)))
      throw badArguments(
        `A rule cannot amend ${amends}. Keep it to the task, or replace that item.`,
      );
  }
  for (const { id, status, check, note } of updates) {
    if (!status && !check)
      throw badArguments(`The update of ${id} needs a status, a check or both.`);
    if (check && !note) throw badArguments(`The check of ${id} needs its evidence in note.`);
  }
}

/** The change of status that an update asks for, if any. */
export function statusChangeOf(update: Update, { onlyAdds }: Actor): StatusChange[] {
  const { id, status, basis = "agent", note, check, warrant, isSkipped } = update;
  if (!status || isSkipped) return [];
  const ownNote = (!check && note) || undefined;
  return [{ id, status, basis: onlyAdds ? "agent" : basis, note: ownNote, warrant }];
}

function addChecks(task: Task, rules: ItemList, updates: Update[], actor: Actor): Task {
  const { at, here: { worktree, branch } = {} } = actor;
  const add = (current: Task, { id, check, note = "" }: Update): Task => {
    if (!check) return current;
    const item = findItem(isRule(id) ? rules : current, id);
    return addCheck(current, rules, item, { result: check, note, at, worktree, branch });
  };
  return updates.reduce(add, task);
}

/**
 * The writes that a request takes. The rules come first: a new rule is stored before the task's item
 * that it replaces is ended, so a crash between the two loses nothing. `rules` are for checks.
 */
export function planRequest(
  request: ItemRequest,
  task: TaskId | undefined,
  rules: ItemList,
  actor: Actor,
): Step[] {
  const { items, updates } = request;
  const stranger = idsNamedIn(request).find((id) => !isRule(id) && listIdOf(id) !== task);
  if (stranger) noSuchItem(stranger);
  const changes = updates.flatMap((update) => statusChangeOf(update, actor));
  const dropping = idsOf(changes.filter(({ status }) => status === "dropped"));
  const step = (id: ListId, own: NewItem[], others: NewItem[]): Step => ({
    list: id,
    edit<L extends ItemList>(stored: L, earlier: Recorded) {
      const recorded = new Map(earlier);
      const carryOut = (draft: Draft): void => {
        for (const [at, made] of record(draft, own, actor, dropping).entries())
          recorded.set(own[at] as NewItem, made);
        for (const item of others) {
          const by = (recorded.get(item) ?? item.repeats) as ItemId;
          endReplaced(draft, item, by, [...recorded.values()], actor);
        }
        for (const change of changes.filter((each) => listIdOf(each.id) === id))
          changeStatus(draft, change, actor);
      };
      const list = edited(stored, carryOut);
      if (!isTask(list)) return { list, recorded };
      return { list: addChecks(list, rules, updates, actor) as ItemList as L, recorded };
    },
  });
  const forRules = items.filter(({ warrant }) => warrant);
  const notForTask = items.filter((item) => !isForTask(item));
  const writesRules = forRules.length > 0 || idsOf(changes).some(isRule);
  return [
    ...(writesRules ? [step("p", forRules, [])] : []),
    ...(task && needsTask(request) ? [step(task, items.filter(isForTask), notForTask)] : []),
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
    const result = step.edit(read(step.list), recorded);
    lists.set(step.list, result.list);
    recorded = result.recorded;
  }
  return { lists, recorded };
}
