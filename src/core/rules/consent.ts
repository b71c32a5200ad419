// Nothing becomes a rule unless the user typed those words, or said yes to them. This decides which
// changes of a chat's request need a yes, and what becomes of those that get none.
import { isRefusal, orRefusal } from "../../base/refusal.ts";
import { changeStatus } from "../items/change-status.ts";
import { Draft } from "../items/draft.ts";
import { isRule } from "../items/ids.ts";
import type { NewItem, Update } from "../items/input.ts";
import type { Actor } from "../items/list.ts";
import { record } from "../items/record.ts";
import { type ItemRequest, statusChangeOf } from "../items/request.ts";
import type { ItemList } from "../items/schema.ts";
import { inTask } from "./resolve.ts";

export type Change = NewItem | Update;

/** A resolved request, in which each proved rule has its warrant. */
export function withProof(request: ItemRequest, isProved: (item: NewItem) => boolean): ItemRequest {
  const prove = (item: NewItem): NewItem =>
    (item.standing || item.repeats) && item.basis === "user" && isProved(item)
      ? { ...item, warrant: "proof" }
      : item;
  return { ...request, items: request.items.map(prove) };
}

/** A rule without proof needs a yes. So does any change that is refused for want of one. */
export function needingYes(request: ItemRequest, rules: ItemList, actor: Actor): Change[] {
  const isRefused = (change: (draft: Draft) => unknown): boolean =>
    isRefusal(
      orRefusal(() => change(new Draft(rules))),
      "not_confirmed",
    );
  const itemNeedsYes = (item: NewItem): boolean =>
    item.warrant
      ? isRefused((draft) => record(draft, [item], actor))
      : !!item.standing && !item.repeats;
  const updateNeedsYes = (update: Update): boolean =>
    statusChangeOf(update, actor).some(
      (change) => isRule(change.id) && isRefused((draft) => changeStatus(draft, change, actor)),
    );
  return [...request.items.filter(itemNeedsYes), ...request.updates.filter(updateNeedsYes)];
}

/** With no yes, an item is pending in the task, and an update is not made. */
export function withAnswers(request: ItemRequest, asked: Change[], agreed: Change[]): ItemRequest {
  const answer = <C extends Change>(change: C, declined: C): C => {
    if (agreed.includes(change)) return { ...change, warrant: "yes" };
    return asked.includes(change) ? declined : change;
  };
  return {
    items: request.items.map((item) =>
      answer(item, { ...inTask(item), warrant: undefined, pending: true }),
    ),
    updates: request.updates.map((update) => answer(update, { ...update, isSkipped: true })),
  };
}
