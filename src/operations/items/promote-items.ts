// Storing the user's yes to "make this a confirmed rule?".
import { afterSaving, Refusal } from "../../base/refusal.ts";
import { isLive } from "../../core/history/state.ts";
import { moveInto } from "../../core/items/change-status.ts";
import { warningsOnCommands } from "../../core/items/commands.ts";
import { Draft, edited } from "../../core/items/draft.ts";
import { type ItemId, idsOf, isRule, listIdOf } from "../../core/items/ids.ts";
import { findItem, groupBy } from "../../core/items/list.ts";
import type { Item, ItemList } from "../../core/items/schema.ts";
import { addAsRules, type Family, familyOf } from "../../core/rules/promote.ts";
import type { Project } from "../../store/engine/paths.ts";
import { warningOnReach } from "../project/find-project.ts";
import { warningOnUnshown } from "./apply-request.ts";
import { readList } from "./read-list.ts";
import { editList, editLists, type ListChange, type Writer } from "./write-list.ts";

export interface Promotion {
  /** The rules that the items and their amendments became. */
  rules: Item[];
  written: ListChange[];
  warnings: string[];
}

/** The families of some items, each once. */
export function readFamilies(here: Project, ids: ItemId[]): Family[] {
  const families = [...groupBy(ids, listIdOf)].flatMap(([list, own]) => {
    const draft = new Draft(readList(here, list));
    return own.map((id) => familyOf(draft, id));
  });
  return [...new Map(families.map((family) => [family[0].id, family])).values()];
}

/** @throws If an item is an agent's guess that was never meant as a rule. */
export function requireUsersWords(families: Family[]): Family[] {
  const [guess] = families.find(([item]) => item.basis !== "user" && !item.pending) ?? [];
  if (!guess) return families;
  const message = `${guess.id} is not in the user's words, so it cannot become a rule.`;
  throw new Refusal("needs_user", message, "They can confirm it first.");
}

/** The rules are stored first, so a crash leaves an item in force twice and never loses one. */
export function promoteItems(given: Writer, families: Family[]): Promotion {
  if (!families.length) return { rules: [], written: [], warnings: [] };
  // The yes is the person's, whatever becomes of the turn, so no rewind undoes it.
  const writer = { ...given, chat: undefined };
  const added = editList(writer, "p", (rules: ItemList) => {
    const ruleOf = new Map<ItemId, ItemId>();
    const list = edited(rules, (draft) => addAsRules(draft, families.flat(), ruleOf, writer));
    return { list, ruleOf };
  });
  // Amendments move first, or they would end along with the item that they amend.
  const moving = idsOf(families.flat())
    .filter((id) => !isRule(id))
    .reverse();
  const moveOut = (draft: Draft): void => {
    for (const id of moving.filter((each) => isLive(draft.get(each) ?? {})))
      moveInto(draft, id, added.ruleOf.get(id) as ItemId, writer.at);
  };
  const moved = afterSaving("The rules were saved", () =>
    editLists(writer, moving.map(listIdOf), (task) => edited(task, moveOut)),
  );
  const rules = [...new Set(added.ruleOf.values())].map((id) => findItem(added.after, id));
  const written = [added, ...moved];
  const warnings = [
    ...warningsOnCommands(written, rules),
    ...warningOnReach(writer.here),
    ...warningOnUnshown(added),
  ];
  return { rules, written, warnings };
}
