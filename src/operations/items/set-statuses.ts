// Changing the status of items, and confirming them. The ids may be of several lists.

import { isLive } from "../../core/history/state.ts";
import { changeStatuses, type StatusChange } from "../../core/items/change-status.ts";
import { type ItemId, idsOf, type ListId, listIdOf } from "../../core/items/ids.ts";
import type { Actor } from "../../core/items/list.ts";
import type { Citation, ItemList } from "../../core/items/schema.ts";
import { confirm } from "../../core/rules/confirm.ts";
import { twinIdsOf } from "../standing/read-standing.ts";
import { applySteps, type ListChange, type ListEdit, stepOf, type Writer } from "./write-list.ts";

/** Edits every list that the ids name, or none. */
function editLists(writer: Writer, ids: ItemId[], edit: ListEdit): ListChange[] {
  const steps = [...new Set(ids.map(listIdOf))].map((list) => stepOf(list, edit));
  return applySteps(writer, steps).written;
}

/** `resultOf` gives the reply that the user last saw in a list's chat, for the history to cite. */
export function setStatuses(
  writer: Writer,
  given: StatusChange[],
  resultOf: (list: ListId) => Citation | undefined,
): ListChange[] {
  const withTwins = (change: StatusChange): StatusChange[] => {
    const ids = isLive(change) ? [] : twinIdsOf(writer.here, change.id);
    return [change, ...ids.map((id) => ({ ...change, id }))];
  };
  const changes = given.flatMap(withTwins);
  return editLists(writer, idsOf(changes), (list) =>
    changeStatuses(list, changes, { ...writer, cites: resultOf(list.id) }),
  );
}

/**
 * Stores the user's yes to each id. `actorFor` sees the list as it is at the write, and says for
 * which holder the yes counts. If it gives no actor, the item is left as it is.
 */
export function confirmItems(
  writer: Writer,
  ids: ItemId[],
  actorFor: (list: ItemList, id: ItemId) => Actor | undefined,
): ListChange[] {
  const confirmOne = <L extends ItemList>(list: L, id: ItemId): L => {
    const actor = listIdOf(id) === list.id && actorFor(list, id);
    return actor ? confirm(list, id, actor) : list;
  };
  return editLists(writer, ids, (list) => ids.reduce(confirmOne, list));
}
