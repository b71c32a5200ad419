// Which live items a snapshot spells out when not all of them fit.
import { byteLength } from "../../base/words.ts";
import { isStatement, saidAt } from "../history/state.ts";
import { isRule, serialOf } from "../items/ids.ts";
import { type Family, familyLines, linesOf } from "./lines.ts";

/** The longest item takes less. A longer family is shown only if it crowds nothing out. */
const FAMILY_BYTES = 4600;
/** No item's line is shorter. */
const LEAST_LINE_BYTES = 16;

export const bytesOf = (lines: string[]): number =>
  lines.length && byteLength(lines.join("\n")) + 1;

/**
 * The lower, the longer a family keeps its place. What was imported gives way first, and then the
 * oldest. In a task, constraints also outlast goals and preferences.
 */
function claimOf({ item, amendments, rank }: Family): number[] {
  const members = [item, ...amendments];
  const said = Math.max(...members.map((each) => saidAt(each) ?? 0));
  const mayBeFromFile = !!item.sources && item.history.filter(isStatement).length === 1;
  const byOrigin = isRule(item.id) ? [] : [Number(!said), Number(mayBeFromFile), rank];
  return [...byOrigin, -said, -serialOf(item.id)];
}

function strongestFirst(families: Family[]): Family[] {
  const claims = families.map((family) => ({ family, claim: claimOf(family) }));
  const compare = (one: number[], other: number[]): number =>
    one.map((part, at) => part - (other[at] as number)).find(Boolean) ?? 0;
  return claims.sort((a, b) => compare(a.claim, b.claim)).map(({ family }) => family);
}

/** As many of the families as fit in `room` bytes, in the order given. */
export function fitFamilies(families: Family[], room: number): Family[] {
  const most = room / LEAST_LINE_BYTES;
  if (families.length <= most && bytesOf(linesOf(families)) <= room) return families;
  const isShort = (family: Family): boolean =>
    !family.amendments.length || byteLength(familyLines(family)) <= FAMILY_BYTES;
  const wanted = strongestFirst(families).filter(isShort).slice(0, most);
  const first = (count: number): Family[] => {
    const chosen = new Set(wanted.slice(0, count));
    return families.filter((family) => chosen.has(family));
  };
  // Items that share a context share its line, so sizes do not add up. This searches by halves.
  let [fits, tooMany] = [0, wanted.length + 1];
  while (tooMany - fits > 1) {
    const count = Math.floor((fits + tooMany) / 2);
    if (bytesOf(linesOf(first(count))) <= room) fits = count;
    else tooMany = count;
  }
  return first(fits);
}
