// Which live items a snapshot spells out when not all of them fit.
import { byteLength } from "../../base/words.ts";
import { saidAt } from "../history/state.ts";
import { isRule, serialOf } from "../items/ids.ts";
import { type Family, familyLines, linesOf } from "./lines.ts";

/** The longest item takes less. A longer family is shown only if it crowds nothing out. */
const FAMILY_BYTES = 4600;
/** No item's line is shorter. */
const LEAST_LINE_BYTES = 16;

export const bytesOf = (lines: string[]): number =>
  lines.length && byteLength(lines.join("\n")) + 1;

/**
 * The families that keep their place longest come first. What was imported gives way first, and then
 * the oldest. In a task, constraints also outlast goals and preferences.
 */
function strongestFirst(families: Family[]): Family[] {
  const claims = families.map((family) => {
    const { item, amendments } = family;
    const said = Math.max(saidAt(item) ?? 0, ...amendments.map((each) => saidAt(each) ?? 0));
    const rank = isRule(item.id) ? 0 : family.rank;
    return { family, isImported: Number(!said), rank, said, serial: serialOf(item.id) };
  });
  return claims
    .sort(
      (a, b) =>
        a.isImported - b.isImported || a.rank - b.rank || b.said - a.said || b.serial - a.serial,
    )
    .map(({ family }) => family);
}

/** As many of the families as fit in `room` bytes, in the order given. */
export function fitFamilies(families: Family[], room: number): Family[] {
  const most = room / LEAST_LINE_BYTES;
  if (families.length <= most && bytesOf(linesOf(families)) <= room) return families;
  const isShort = (family: Family): boolean =>
    !family.amendments.length || byteLength(familyLines(family)) <= FAMILY_BYTES;
  const wanted = strongestFirst(families).filter(isShort).slice(0, most);
  const places = new Map(wanted.map((family, place) => [family, place]));
  const first = (count: number): Family[] =>
    families.filter((family) => (places.get(family) ?? count) < count);
  // Items that share a context share its line, so sizes do not add up. This searches by halves.
  let [fits, tooMany] = [0, wanted.length + 1];
  while (tooMany - fits > 1) {
    const count = Math.floor((fits + tooMany) / 2);
    if (bytesOf(linesOf(first(count))) <= room) fits = count;
    else tooMany = count;
  }
  return first(fits);
}
