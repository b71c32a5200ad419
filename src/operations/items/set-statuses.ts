// Changing the status of items, and confirming them. The ids may be of several lists.

import { changeStatus, type StatusChange } from "../../core/items/change-status.ts";
import { type Actor, listIdOf } from "../../core/items/list.ts";
import type { Citation, ItemList } from "../../core/items/schema.ts";
import { confirm } from "../../core/rules/confirm.ts";
import { applySteps, type Edit, type ListChange, type Writer } from "./write-list.ts";

/** Edits every list that the ids name, or none. */
function editLists(writer: Writer, ids: string[], edit: Edit): ListChange[] {
  const steps = [...new Set(ids.map(listIdOf))].map((list) => ({ list, edit }));
  return applySteps(writer, steps);
}

/** A list after those of the changes that are to its own items. */
export function withStatuses<L extends ItemList>(
  list: L,
  changes: StatusChange[],
  actor: Actor,
): L {
  const own = changes.filter(({ id }) => listIdOf(id) === list.id);
  return own.reduce((current, change) => changeStatus(current, change, actor), list);
}

/** `resultOf` gives the reply that the user last saw in a list's chat, for the history to cite. */
export function setStatuses(
  writer: Writer,
  changes: StatusChange[],
  resultOf: (list: string) => Citation | undefined,
): ListChange[] {
  const ids = changes.map(({ id }) => id);
  return editLists(writer, ids, (list) =>
    withStatuses(list, changes, { ...writer, cites: resultOf(list.id) }),
  );
}

/**
 * Stores the user's yes to each id. `actorFor` sees the list as it is at the write, and says for
 * which holder the yes counts. If it gives no actor, the item is left as it is.
 */
export function confirmItems(
  writer: Writer,
  ids: string[],
  actorFor: (list: ItemList, id: string) => Actor | undefined,
): ListChange[] {
  const confirmOne = <L extends ItemList>(list: L, id: string): L => {
    const actor = listIdOf(id) === list.id && actorFor(list, id);
    return actor ? confirm(list, id, actor) : list;
  };
  return editLists(writer, ids, (list) => ids.reduce(confirmOne, list));
}
