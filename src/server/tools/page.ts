import { byteLength } from "../../base/words.ts";
import type { ItemId, TaskId } from "../../core/items/ids.ts";
import type { Task } from "../../core/items/schema.ts";
import { visible } from "../../core/items/text.ts";
import { checkLines, describe, type ShownItem } from "../../core/render/present.ts";

/**
 * Codex cuts the middle out of a long tool result, so replies stay well under that. A script may
 * print a reply whole, so `bytes` counts each item both as JSON and as text.
 */
export const PAGE = { items: 50, bytes: 15_000, tasks: 25, historyBytes: 6000 };

export const brief = ({ id, title, status, copyOf }: Task): object => ({
  id,
  title,
  status,
  copyOf,
});

export const linesFor = (item: ShownItem): string[] => [
  describe(item),
  ...checkLines(item).map(({ line }) => `  ${line}`),
];

/** As the model gets it: with unseen characters spelled out. */
const sizeOf = (value: unknown): number => byteLength(visible(JSON.stringify(value)));

/** An item's newest changes, as many as fit. The older ones are counted. */
function withShortHistory(item: ShownItem): ShownItem {
  const { history = [] } = item;
  let bytes = 0;
  const lastLeftOut = history.findLastIndex((change) => {
    bytes += sizeOf(change);
    return bytes > PAGE.historyBytes;
  });
  return lastLeftOut < 0
    ? item
    : { ...item, history: history.slice(lastLeftOut + 1), earlierChanges: lastLeftOut + 1 };
}

/** The leading items that fit in one reply, and always at least one. */
export function firstPage<T>(items: T[], show: (item: T) => ShownItem): ShownItem[] {
  const page: ShownItem[] = [];
  let bytes = 0;
  for (const item of items.slice(0, PAGE.items)) {
    const shown = withShortHistory(show(item));
    bytes += sizeOf(shown) + sizeOf(linesFor(shown));
    if (page.length && bytes > PAGE.bytes) break;
    page.push(shown);
  }
  return page;
}

/** A cursor names the last item and task given, so writes between pages skip and repeat nothing. */
export const CURSOR = /^(?:end|p\d+|t\d+\.\d+)~(?:end|t\d+)$/;

export const cursorOf = (item: ItemId = "end", task: TaskId = "end"): string | undefined =>
  item === "end" && task === "end" ? undefined : `${item}~${task}`;
