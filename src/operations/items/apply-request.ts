// Recording items and updating them: one request, checked whole before any of it is written.
import { Refusal } from "../../base/refusal.ts";
import { type StatusChange, warningOnReopening } from "../../core/items/change-status.ts";
import { addCheck } from "../../core/items/checks.ts";
import { maskingWarnings, type NewItem, textsOf, type Update } from "../../core/items/input.ts";
import { type Actor, asHeld, findItem, isRule, listIdOf } from "../../core/items/list.ts";
import { endReplaced, record } from "../../core/items/record.ts";
import type { Item, ItemList, Task } from "../../core/items/schema.ts";
import { noteUse } from "../project/activity.ts";
import { warningOnReach } from "../project/find-project.ts";
import { readRules } from "./read-list.ts";
import { withStatuses } from "./set-statuses.ts";
import {
  applySteps,
  isTask,
  type ListChange,
  latest,
  type Step,
  type Writer,
} from "./write-list.ts";

export interface Request {
  items: NewItem[];
  updates: Update[];
}

export interface Outcome {
  /** What each new item became, and each item that was updated, in the order given. */
  items: Item[];
  updated: Item[];
  written: ListChange[];
  warnings: string[];
}

/** An amendment is kept with the item that it amends. */
const isForRules = ({ scope, amends }: NewItem): boolean =>
  amends ? isRule(amends) : scope === "project";

export const idsNamedIn = ({ items, updates }: Request): string[] => [
  ...items.flatMap(({ replaces = [], amends }) => (amends ? [...replaces, amends] : replaces)),
  ...updates.map(({ id }) => id),
];

export const touchesRules = (request: Request): boolean =>
  request.items.some(isForRules) || idsNamedIn(request).some(isRule);

/** A check of a rule is about the work on a task, and is kept there. */
export function needsTask(request: Request): boolean {
  const namesAnItem = idsNamedIn(request).some((id) => !isRule(id));
  return (
    namesAnItem ||
    request.items.some((item) => !isForRules(item)) ||
    request.updates.some(({ check }) => check)
  );
}

function checkRequest(request: Request, task: string | undefined): void {
  const stranger = idsNamedIn(request).find((id) => !isRule(id) && listIdOf(id) !== task);
  if (stranger) {
    throw new Refusal(
      "not_found",
      `${stranger} is not an item of ${task ?? "this task"} or a project rule, so it cannot be changed from here.`,
      "To work on its task, continue that task first.",
    );
  }
  const refuse = (problem: string): never => {
    throw new Refusal("bad_arguments", problem, "Nothing was changed.");
  };
  for (const { scope, amends } of request.items) {
    if (scope === "project" && amends && !isRule(amends))
      refuse(`A project rule cannot amend ${amends}. Leave out scope, or replace that item.`);
  }
  for (const { id, status, check, note } of request.updates) {
    if (!status && !check) refuse(`The update of ${id} needs a status, a check or both.`);
    if (check && !note) refuse(`The check of ${id} needs its evidence in note.`);
  }
}

function updateStatuses<L extends ItemList>(list: L, request: Request, actor: Actor): L {
  const replaced = request.items.flatMap(({ replaces }) => replaces ?? []);
  const toChanges = ({ id, status, basis = "agent", note, check }: Update): StatusChange[] => {
    // Dropping what the same call replaces says nothing more.
    if (!status || (status === "dropped" && replaced.includes(id))) return [];
    const ownNote = (!check && note) || undefined;
    return [{ id, status, basis: actor.onlyAdds ? "agent" : basis, note: ownNote }];
  };
  return withStatuses(list, request.updates.flatMap(toChanges), actor);
}

function addChecks(task: Task, updates: Update[], { here, at, holder }: Writer): Task {
  const rules = updates.some(({ id, check }) => check && isRule(id)) ? readRules(here) : undefined;
  const add = (current: Task, { id, check, note = "" }: Update): Task => {
    if (!check) return current;
    const item = asHeld(findItem(isRule(id) && rules ? rules : current, id, holder), holder);
    return addCheck(current, item, { result: check, note, at });
  };
  return updates.reduce(add, task);
}

/** The writes that a request takes, and the id that each new item got in the last run of them. */
export interface Plan {
  steps: Step[];
  ids: Map<NewItem, string>;
}

/**
 * Every new item is stored before anything that it replaces in the other list is ended, so a crash
 * between two writes loses nothing.
 */
export function planRequest(writer: Writer, task: string | undefined, request: Request): Plan {
  checkRequest(request, task);
  const ids = new Map<NewItem, string>();
  const add = <L extends ItemList>(list: L, own: NewItem[]): L => {
    const drops = request.updates.filter(({ status }) => status === "dropped");
    const result = record(
      list,
      own,
      writer,
      drops.map(({ id }) => id),
    );
    for (const [index, item] of own.entries()) ids.set(item, result.ids[index] as string);
    return result.list;
  };
  const endFor = <L extends ItemList>(list: L, others: NewItem[]): L =>
    others.reduce(
      (current, item) =>
        endReplaced(current, item, ids.get(item) as string, [...ids.values()], writer),
      list,
    );

  const forRules = request.items.filter(isForRules);
  const forTask = request.items.filter((item) => !isForRules(item));
  const changesRules =
    forTask.some(({ replaces }) => replaces?.some(isRule)) ||
    request.updates.some(({ id, status }) => status && isRule(id));
  const editTask = <L extends ItemList>(list: L): L => {
    const edited = updateStatuses(endFor(add(list, forTask), forRules), request, writer);
    return addChecks(edited as ItemList as Task, request.updates, writer) as ItemList as L;
  };
  const steps: Step[] = [];
  if (forRules.length) steps.push({ list: "p", edit: (rules) => add(rules, forRules) });
  if (task && needsTask(request)) steps.push({ list: task, edit: editTask });
  if (changesRules)
    steps.push({
      list: "p",
      edit: (rules) => updateStatuses(endFor(rules, forTask), request, writer),
    });
  return { steps, ids };
}

function warningsOn(
  request: Request,
  items: Item[],
  written: ListChange[],
  holder?: string,
): string[] {
  const keptReasons = items
    .filter(({ why }, at) => request.items[at]?.why && request.items[at].why !== why)
    .map(({ id }) => id);
  const reopened = request.updates.filter(({ status }) => status === "open");
  const besideSuccessor = reopened.flatMap(({ id }) => {
    const before = written
      .find(({ after }) => after.id === listIdOf(id))
      ?.before.items.find((item) => item.id === id);
    const now = written
      .flatMap(({ after }) => latest(written, after.id)?.items ?? [])
      .map((item) => asHeld(item, holder));
    return before ? warningOnReopening(asHeld(before, holder), now) : [];
  });
  const texts = [
    ...request.items.filter(({ exact }) => !exact).flatMap(textsOf),
    ...request.updates.map(({ note }) => note),
  ];
  return [
    ...(keptReasons.length
      ? [
          `The reason for ${keptReasons.join(", ")} was not changed. To change it, record the item with its own id in replaces.`,
        ]
      : []),
    ...besideSuccessor,
    ...maskingWarnings(texts),
  ];
}

/** What came of a plan, once its steps have been written. */
export function outcomeOf(
  writer: Writer,
  request: Request,
  { ids }: Plan,
  written: ListChange[],
): Outcome {
  const itemWith = (id: string): Item =>
    findItem(latest(written, listIdOf(id)) ?? readRules(writer.here), id);
  const items = request.items.map((item) => itemWith(ids.get(item) as string));
  const updated = request.updates.map(({ id }) => itemWith(id));
  const task = written.map(({ after }) => after).findLast(isTask);
  const onUse = task?.status === "open" ? noteUse(writer.here, task, writer.chat) : [];
  const onReach = items.some(({ id }) => isRule(id)) ? warningOnReach(writer.here) : [];
  return {
    items,
    updated,
    written,
    warnings: [...warningsOn(request, items, written, writer.holder), ...onReach, ...onUse],
  };
}

export function applyRequest(writer: Writer, task: string | undefined, request: Request): Outcome {
  const plan = planRequest(writer, task, request);
  return outcomeOf(writer, request, plan, applySteps(writer, plan.steps));
}
