// A request reaches beyond the chat's own task only for standing items.
import { Refusal } from "../../base/refusal.ts";
import { type ItemId, idsOf, listIdOf, type TaskId } from "../items/ids.ts";
import type { NewItem, Update } from "../items/input.ts";
import { type ItemRequest, idsNamedIn, isException } from "../items/request.ts";
import { type Item, LIMITS, type Task } from "../items/schema.ts";
import { shorten } from "../items/text.ts";
import { findSaid, isStanding, rootOf, twinsOf } from "./standing.ts";

/** The item with that id, if it is standing or amends one that is. */
export function findStanding(tasks: Task[], id: ItemId): Item | undefined {
  const said = findSaid(tasks, id);
  return said && isStanding(rootOf(said.task, said.item)) ? said.item : undefined;
}

/** An id of no stored task may be of the one that the same call starts, and is checked there. */
export function requireInReach(ids: ItemId[], own: TaskId | undefined, tasks: Task[]): void {
  const others = idsOf(tasks).filter((id) => id !== own);
  const stranger = ids.find((id) => others.includes(listIdOf(id)) && !findStanding(tasks, id));
  if (!stranger) return;
  throw new Refusal(
    "not_found",
    `${stranger} is not an item of ${own ?? "this task"}, a standing item or a project rule, so it cannot be changed from here.`,
    "To work on its task, continue that task first.",
  );
}

/** An exception to a rule or a standing item becomes an item of its own, and so reaches less far. */
export function asException(item: NewItem, tasks: Task[], rules: Item[]): NewItem {
  if (!item.amends || !isException(item)) return item;
  const base = rules.find(({ id }) => id === item.amends) ?? findStanding(tasks, item.amends);
  if (!base) return item;
  return {
    ...item,
    amends: undefined,
    context: item.context ?? shorten(base.text, LIMITS.context),
  };
}

/** A request that also ends the twins of the standing items that it ends. */
export function withTwins(
  request: ItemRequest,
  own: TaskId | undefined,
  tasks: Task[],
): ItemRequest {
  const named = idsNamedIn(request);
  const twinIds = (id: ItemId): ItemId[] => {
    const item = findStanding(tasks, id);
    return item ? idsOf(twinsOf(item, tasks)).filter((twin) => !named.includes(twin)) : [];
  };
  const widen = (item: NewItem): NewItem => {
    const replaced = item.replaces?.flatMap((id) => findStanding(tasks, id) ?? []) ?? [];
    if (!replaced.length) return item;
    const replaces = item.replaces?.flatMap((id) => [id, ...twinIds(id)]);
    // The correction of an amendment stays with the item that it amends, in whichever task.
    const base = replaced.find(({ amends }) => amends && !replaces?.includes(amends))?.amends;
    const amends = item.amends ?? (base && listIdOf(base) !== own ? base : undefined);
    return { ...item, replaces, amends, standing: item.standing ?? true };
  };
  const ends = ({ status }: Update): boolean => status === "dropped" || status === "accepted";
  const twins = request.updates
    .filter(ends)
    .flatMap(({ id, status, basis }) => twinIds(id).map((twin) => ({ id: twin, status, basis })));
  return { items: request.items.map(widen), updates: [...request.updates, ...twins] };
}
