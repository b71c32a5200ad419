// Lays out the rules' summaries so that a hook finds one holder's without reading the others.
import { ifPossible } from "../base/retry.ts";
import { byteLength } from "../base/words.ts";
import type { RuleSummaries } from "../intent/summarize-rules.ts";
import { withChecksum } from "./checksum.ts";
import type { Page } from "./rendered.ts";
import { readNewest, readValueAt } from "./summary.ts";

/** With 2,000 holders, this makes a page about as long as the list of pages. */
const HOLDERS_PER_PAGE = 25;

/** A reader fills in the fields that are left out. */
const withoutEmpty = (summary: object): object =>
  Object.fromEntries(Object.entries(summary).filter(([, field]) => field.length !== 0));

/** The common summary with a list of the pages, then a line for each page. */
export function rulesLines({ common, holders }: RuleSummaries): string[] {
  const sorted = [...holders].sort(([a], [b]) => (a < b ? -1 : 1));
  const lines: string[] = [];
  const offsets: Page[] = [];
  let offset = 0;
  for (let at = 0; at < sorted.length; at += HOLDERS_PER_PAGE) {
    const page = sorted.slice(at, at + HOLDERS_PER_PAGE);
    const line = withChecksum(
      Object.fromEntries(page.map(([id, summary]) => [id, withoutEmpty(summary)])),
    );
    lines.push(line);
    offsets.push({ first: page[0]?.[0] as string, position: offset });
    offset += byteLength(line) + 1;
  }

  // The pages start where the first line ends, and its length depends on the digits of their
  // positions. It can only grow from one try to the next, so this ends.
  const firstLine = (start: number): string => {
    const pages = offsets.map(({ first, position }) => ({ first, position: start + position }));
    const line = withChecksum({ all: common, pages });
    const end = byteLength(line) + 1;
    return end === start ? line : firstLine(end);
  };
  return [firstLine(0), ...lines];
}

/** Whether a hook can read each page. Nothing else reads them, so nothing else would notice. */
export function arePagesSound(folder: string): boolean {
  const readAll = (file: string): unknown[] => {
    const pages = readValueAt<{ pages?: Page[] } | null>(file)?.pages ?? [];
    return pages.map(({ position }) => readValueAt(file, position));
  };
  return ifPossible(() => readNewest(folder, readAll)) !== undefined;
}
