// Storing the user's answers to "make this a project rule?".
import { afterSaving } from "../../base/refusal.ts";
import { warningsOnDisplaced } from "../../core/items/commands.ts";
import { type ItemId, idsOf } from "../../core/items/ids.ts";
import { findItem, withItems } from "../../core/items/list.ts";
import type { Item, ItemList } from "../../core/items/schema.ts";
import { warningOnUnshown } from "../../core/render/unshown.ts";
import {
  addAsRules,
  endPromoted,
  tasksOf,
  withPromotedTwins,
} from "../../core/standing/promote.ts";
import type { Said } from "../../core/standing/standing.ts";
import { changeTask, editList, type ListChange, type Writer } from "../items/write-list.ts";
import { warningOnReach } from "../project/find-project.ts";
import { allTasks } from "./read-standing.ts";

export interface Promotion {
  /** The rules that the items and their amendments became. */
  rules: Item[];
  written: ListChange[];
  warnings: string[];
}

/** The answer is the person's, whatever becomes of the turn, so no rewind undoes it. */
const asPerson = (writer: Writer): Writer => ({ ...writer, chat: undefined, holder: undefined });

/** The rules are stored first, so a crash leaves an item in force twice and never loses one. */
export function promoteItems(given: Writer, chosen: Said[]): Promotion {
  if (!chosen.length) return { rules: [], written: [], warnings: [] };
  const writer = asPerson(given);
  const promoted = withPromotedTwins(chosen, allTasks(writer.here));
  const added = editList(writer, "p", (rules: ItemList) => addAsRules(rules, promoted, writer));
  const ended = afterSaving("The rules were saved", () =>
    tasksOf([...added.ruleOf.keys()] as ItemId[]).map((id) =>
      changeTask(writer, id, (task) => endPromoted(task, added.ruleOf, writer)),
    ),
  );
  const rules = [...new Set(added.ruleOf.values())].map((id) => findItem(added.after, id));
  const written = [added, ...ended];
  const warnings = [
    ...warningsOnDisplaced(written),
    ...warningOnReach(writer.here),
    ...warningOnUnshown(added.after, rules),
  ];
  return { rules, written, warnings };
}

/** Notes on some items, and on their twins, that the user said no or gave no answer. */
export function noteAnswer(given: Writer, asked: Said[], asRule: Item["asRule"]): ListChange[] {
  if (!asked.length) return [];
  const writer = asPerson(given);
  const ids = idsOf(withPromotedTwins(asked, allTasks(writer.here)).map(({ item }) => item));
  const note = (item: Item): Item =>
    ids.includes(item.id) && item.asRule !== asRule ? { ...item, asRule } : item;
  return tasksOf(ids).map((id) =>
    changeTask(writer, id, (task) => withItems(task, task.items.map(note))),
  );
}
