// Reads what a request names, so that it can be understood and checked before anything is written.
import { Refusal } from "../../base/refusal.ts";
import { bestEffort } from "../../base/retry.ts";
import { lastChange } from "../../core/history/state.ts";
import { Draft } from "../../core/items/draft.ts";
import { type ItemId, isRule, type ListId, listIdOf, type TaskId } from "../../core/items/ids.ts";
import { NO_RULES } from "../../core/items/list.ts";
import { type ItemRequest, idsNamedIn } from "../../core/items/request.ts";
import type { Item, ItemList } from "../../core/items/schema.ts";
import { resolve } from "../../core/rules/resolve.ts";
import type { Project } from "../../store/engine/paths.ts";
import { findTask, readList, readRules } from "./read-list.ts";
import type { Writer } from "./write-list.ts";

/** Gives a function from an id to the id of the item that has its words now, as from t1.2 to p4. */
export function idFollower(here: Project): (id: ItemId) => ItemId {
  const lists = new Map<ListId, ItemList | undefined>();
  const itemWith = (id: ItemId): Item | undefined => {
    const list = listIdOf(id);
    if (!lists.has(list))
      lists.set(
        list,
        bestEffort(() => readList(here, list)),
      );
    return lists.get(list)?.items.find((item) => item.id === id);
  };
  const follow = (id: ItemId, path: ItemId[]): ItemId => {
    const item = itemWith(id);
    const next = item && lastChange(item)?.moved && item.replacedBy;
    return next && itemWith(next) && !path.includes(next) ? follow(next, [...path, id]) : id;
  };
  return (id) => follow(id, []);
}

/** Damaged rules do not stand in the way of a request that is only about a task. */
export function rulesForRequest(here: Project, request: ItemRequest): ItemList {
  const needsRules =
    idsNamedIn(request).some(isRule) ||
    request.items.some(({ standing, scope }) => standing || scope === "project");
  return needsRules ? readRules(here) : (bestEffort(() => readRules(here)) ?? NO_RULES);
}

/** An id of no stored task may be of the one that the same call starts, and is checked there. */
export function requireInReach(here: Project, own: TaskId | undefined, ids: ItemId[]): void {
  const stranger = ids.find(
    (id) => ![own, "p"].includes(listIdOf(id)) && findTask(here, listIdOf(id)),
  );
  if (!stranger) return;
  throw new Refusal(
    "not_found",
    `${stranger} is not an item of ${own ?? "this task"} or a rule, so it cannot be changed from here.`,
    "To work on its task, continue that task first.",
  );
}

export function resolveRequest(
  writer: Writer,
  own: TaskId | undefined,
  request: ItemRequest,
): ItemRequest {
  const { here } = writer;
  requireInReach(here, own, idsNamedIn(request));
  const task = own && findTask(here, own);
  const rules = new Draft(rulesForRequest(here, request));
  return resolve(request, { rules, task: task ? new Draft(task) : undefined }, writer);
}
