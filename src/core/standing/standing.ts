// Standing items: what the user said in one task about the repository as a whole.
import { isLive } from "../history/state.ts";
import { type ItemId, serialOf } from "../items/ids.ts";
import { amendmentsOf, isInForce, isSameStatement } from "../items/list.ts";
import type { Item, ItemList, Task } from "../items/schema.ts";

/** Whether the user said it of the repository. It may have ended since. */
export const isStanding = (item: Item): boolean =>
  !!item.standing && item.basis === "user" && !item.amends && item.asRule !== "declined";

/** The item that an amendment goes back to, or else the item itself. */
export function rootOf(list: ItemList, item: Item): Item {
  const base = list.items.find(({ id }) => id === item.amends);
  return base ? rootOf(list, base) : item;
}

/** An item, and the user's live amendments of it. */
export const withAmendments = (list: ItemList, item: Item): Item[] => [
  item,
  ...amendmentsOf(list, [item.id]).filter(isInForce),
];

/** What a task gives other chats. A fork's copies are left to their origin, until it amends them. */
export function standingIn(task: Task): Item[] {
  const isOwn = ({ id }: Item): boolean => serialOf(id) >= (task.copiedUpTo ?? 0);
  return task.items.filter(
    (item) => isStanding(item) && isLive(item) && withAmendments(task, item).some(isOwn),
  );
}

/** A standing statement is one statement, in however many tasks it was recorded. */
export function twinsOf(item: Item, tasks: Task[]): Item[] {
  const isTwin = (other: Item): boolean =>
    other.id !== item.id && isStanding(other) && isLive(other) && isSameStatement(other, item);
  return tasks.flatMap(({ items }) => items.filter(isTwin));
}

/** An item with the task in which it was said. */
export interface Said {
  item: Item;
  task: Task;
}

export function findSaid(tasks: Task[], id: ItemId): Said | undefined {
  const [said] = tasks.flatMap((task) =>
    task.items.filter((item) => item.id === id).map((item) => ({ item, task })),
  );
  return said;
}

/** The tasks' standing items. One that `known` or an earlier task has is left out, unless amended. */
export function allStanding(tasks: Task[], known: Item[]): Said[] {
  const found: Said[] = [];
  for (const task of tasks) {
    for (const item of standingIn(task)) {
      const isKnown = [...known, ...found.map((said) => said.item)].some((other) =>
        isSameStatement(other, item),
      );
      if (!isKnown || withAmendments(task, item).length > 1) found.push({ item, task });
    }
  }
  return found;
}
