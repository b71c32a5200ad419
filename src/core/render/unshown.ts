import { firstFew } from "../../base/words.ts";
import { type Holder, idsOf, listIdOf } from "../items/ids.ts";
import { isTask } from "../items/list.ts";
import type { Item, ItemList } from "../items/schema.ts";
import { rulesFor } from "./snapshot.ts";
import { summarizeTask } from "./summarize.ts";
import { summarizeRules } from "./summarize-rules.ts";

const IDS_NAMED = 8;

/** Says which of some new items of the user's find no room in their list's snapshot. */
export function warningOnUnshown(list: ItemList, items: Item[], holder?: Holder): string[] {
  const own = items.filter(
    ({ id, basis, status }) => listIdOf(id) === list.id && basis === "user" && status === "open",
  );
  if (!own.length) return [];
  const summary = isTask(list)
    ? summarizeTask(list)
    : rulesFor(summarizeRules(list, [holder]), [holder]);
  if (!summary || summary.total <= summary.lines.length + summary.done.length) return [];
  const lines = summary.lines.flatMap((each) => each.split("\n"));
  const hasLine = (id: string): boolean => lines.some((line) => line.trim().startsWith(`- ${id} `));
  const unshown = idsOf(own).filter((id) => !hasLine(id));
  if (!unshown.length) return [];
  return [
    `Saved, but the snapshot is full and will only count ${firstFew(unshown, IDS_NAMED)}. Drop what no longer matters to make room.`,
  ];
}
