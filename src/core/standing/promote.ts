// Making a task's items into project rules, on the user's yes.
import { Refusal } from "../../base/refusal.ts";
import { isLive } from "../history/state.ts";
import { changeStatuses, type StatusChange } from "../items/change-status.ts";
import { type ItemId, isRule, listIdOf } from "../items/ids.ts";
import type { NewItem } from "../items/input.ts";
import {
  type Actor,
  findItem,
  howItEnded,
  isSameStatement,
  NO_RULES,
  type Statement,
} from "../items/list.ts";
import { record } from "../items/record.ts";
import type { Item, ItemList, Task } from "../items/schema.ts";
import { findSaid, rootOf, type Said, twinsOf, withAmendments } from "./standing.ts";

const eachOnce = (all: Said[]): Said[] =>
  all.filter(({ item }, at) => all.findIndex((each) => each.item === item) === at);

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
      throw new Refusal(
        "bad_status",
        `${item.id} is ${howItEnded(item)}, so it cannot become a rule.`,
      );
    }
    if (item.basis !== "user") {
      const message = `${item.id} is not in the user's words, so it cannot become a rule.`;
      throw new Refusal("needs_user", message, "They can confirm it first.");
    }
    return { item, task: task as Task };
  });
  return eachOnce(found);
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

/** The items that the user answered on, and each twin that has no amendment which they did not see. */
export function withPromotedTwins(answered: Said[], tasks: Task[]): Said[] {
  const said = ({ id }: Item): Said[] => [findSaid(tasks, id) ?? []].flat();
  const wordsOf = ({ task, item }: Said): Statement[] =>
    withAmendments(task, item).map((each) => ({ ...each, amends: undefined }));
  const all = answered.flatMap((shown) => {
    const isSeen = (words: Statement): boolean =>
      wordsOf(shown).some((each) => isSameStatement(each, words));
    const twins = twinsOf(shown.item, tasks).flatMap(said);
    return [...said(shown.item), ...twins.filter((twin) => wordsOf(twin).every(isSeen))];
  });
  return eachOnce(all);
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
