// Changing the status of items, and confirming them. The ids may be of several lists.
import { changeStatus, type StatusChange } from "../../core/items/change-status.ts";
import { confirm } from "../../core/items/confirm.ts";
import { edited } from "../../core/items/draft.ts";
import { type ItemId, idsOf, isRule, type ListId, listIdOf } from "../../core/items/ids.ts";
import type { Update } from "../../core/items/input.ts";
import { groupBy } from "../../core/items/list.ts";
import type { Citation } from "../../core/items/schema.ts";
import { resolveRequest } from "./resolve-request.ts";
import { editLists, type ListChange, type Writer } from "./write-list.ts";

/** What ending some items ends: for one that has a rule's words, the rule. */
export const idsToEnd = (writer: Writer, ids: ItemId[]): ItemId[] =>
  [...groupBy(ids, listIdOf)].flatMap(([list, own]) => {
    if (isRule(list)) return own;
    const updates = own.map((id): Update => ({ id, status: "dropped" }));
    return idsOf(resolveRequest(writer, list, { items: [], updates }).updates);
  });

/** `resultOf` gives the reply that the user last saw in a list's chat, for the history to cite. */
export const setStatuses = (
  writer: Writer,
  changes: StatusChange[],
  resultOf: (list: ListId) => Citation | undefined,
): ListChange[] =>
  editLists(writer, idsOf(changes).map(listIdOf), (list) =>
    edited(list, (draft) => {
      for (const change of changes.filter(({ id }) => listIdOf(id) === list.id))
        changeStatus(draft, change, { ...writer, cites: resultOf(list.id) });
    }),
  );

/** Makes an agent's guesses the user's own. */
export const confirmGuesses = (writer: Writer, ids: ItemId[]): ListChange[] =>
  editLists(writer, ids.map(listIdOf), (list) =>
    edited(list, (draft) => {
      for (const id of ids.filter((each) => listIdOf(each) === list.id))
        confirm(draft, id, writer.at);
    }),
  );
