// Making a task's items into project rules, on the user's yes.
import { Refusal } from "../../base/refusal.ts";
import { isLive } from "../history/state.ts";
import { changeStatuses, type StatusChange } from "../items/change-status.ts";
import { type ItemId, isRule, listIdOf } from "../items/ids.ts";
import type { NewItem } from "../items/input.ts";
import { type Actor, findItem, NO_RULES } from "../items/list.ts";
import { record } from "../items/record.ts";
import type { Item, ItemList, Task } from "../items/schema.ts";
import { findSaid, rootOf, type Said, twinsOf, withAmendments } from "./standing.ts";

/** The items that some ids stand for. An amendment goes only with the item that it amends. */
export function toPromote(ids: ItemId[], tasks: Task[]): Said[] {
  const found = ids.map((id): Said => {
    if (isRule(id)) {
      const advice = "If it is pending, the user confirms it with `intent-loop confirm`.";
      throw new Refusal("bad_arguments", `${id} is a project rule already.`, advice);
    }
    const task = findSaid(tasks, id)?.task ?? NO_RULES;
    const item = rootOf(task, findItem(task, id));
    if (!isLive(item)) {
      const successor = item.replacedBy ? ` by ${item.replacedBy}` : "";
      throw new Refusal(
        "bad_status",
        `${item.id} is ${item.status}${successor}, so it cannot become a rule.`,
      );
    }
    if (item.basis !== "user") {
      const message = `${item.id} is not in the user's words, so it cannot become a rule.`;
      throw new Refusal("needs_user", message, "They can confirm it first.");
    }
    return { item, task: task as Task };
  });
  return found.filter(({ item }, at) => found.findIndex((said) => said.item === item) === at);
}

/** Adds the items and their amendments to the rules. `ruleOf` says which rule each became. */
export function addAsRules<L extends ItemList>(
  rules: L,
  promoted: Said[],
  actor: Actor,
): { list: L; ruleOf: Map<ItemId | undefined, ItemId> } {
  const ruleOf = new Map<ItemId | undefined, ItemId>();
  let list = rules;
  for (const item of promoted.flatMap((said) => withAmendments(said.task, said.item))) {
    const { text, kind, context, why, exact, command } = item;
    const amends = ruleOf.get(item.amends);
    const rule: NewItem = { text, kind, context, why, exact, command, amends, basis: "user" };
    const added = record(list, [rule], actor);
    list = added.list;
    ruleOf.set(item.id, added.ids[0] as ItemId);
  }
  return { list, ruleOf };
}

/** The promoted items, and each twin of theirs. A twin's own amendments go with it. */
export function withPromotedTwins(promoted: Said[], tasks: Task[]): Said[] {
  const ids = promoted.flatMap(({ item }) => [item, ...twinsOf(item, tasks)].map(({ id }) => id));
  return [...new Set(ids)].flatMap((id) => findSaid(tasks, id) ?? []);
}

/** Ends a task's items that have become rules. Amendments go first, so that each names its own. */
export function endPromoted(
  task: Task,
  ruleOf: Map<ItemId | undefined, ItemId>,
  actor: Actor,
): Task {
  const moved = task.items.filter((item) => ruleOf.has(item.id) && isLive(item)).reverse();
  const toChange = ({ id }: Item): StatusChange => ({
    id,
    status: "replaced",
    basis: "user",
    by: ruleOf.get(id),
    moved: true,
  });
  return changeStatuses(task, moved.map(toChange), actor);
}

export const tasksOf = (ids: ItemId[]): Task["id"][] => [...new Set(ids.map(listIdOf))];
