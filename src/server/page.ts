import type { ShownItem } from "../intent/present.ts";

/** Codex cuts the middle out of a long tool result, so replies stay well under that. */
const PAGE = { items: 100, bytes: 30_000 };

/** The leading items that fit in one reply, and always at least one. */
export function firstPage(items: ShownItem[]): ShownItem[] {
  const page: ShownItem[] = [];
  let bytes = 0;
  for (const item of items) {
    bytes += new TextEncoder().encode(JSON.stringify(item)).length;
    if (page.length === PAGE.items || (page.length && bytes > PAGE.bytes)) break;
    page.push(item);
  }
  return page;
}

/** A cursor names the last item and the last task given, so writes between two pages skip and repeat nothing. */
export const CURSOR = /^(?:end|p\d+|t\d+\.\d+)~(?:end|t\d+)$/;
export const cursorOf = (item: string = "end", task: string = "end"): string | undefined =>
  item === "end" && task === "end" ? undefined : `${item}~${task}`;
