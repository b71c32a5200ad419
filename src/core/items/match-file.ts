// A three-way merge of a list and a file. The common ancestor is the set of items that bear the
// file's mark: those that the file held when it was last written or read. A marked item that the
// file now lacks was removed there, and a marked item that has ended was removed here. After a
// checkout the file may not descend from that ancestor. Then only a change that git knows of counts.

import { isLive } from "../history/state.ts";
import { maskItem } from "./input.ts";
import { canBeDone, groupBy, isInForce, laterWordings } from "./list.ts";
import { statementOf } from "./record.ts";
import type { Item, ItemList } from "./schema.ts";
import {
  type FileStatement,
  followsLastSeen,
  formerMark,
  hasMark,
  isOutsideBlock,
  marksOf,
  noteOn,
  type Source,
} from "./sources.ts";
import { isSameStatement, isSameWording, keyOf } from "./statement.ts";

export interface Difference<S extends FileStatement = FileStatement> {
  /** The statements that the list has already, with their items. */
  kept: Map<FileStatement, Item>;
  /** Those of `kept` that have another reason or spelling here, which is not this file's to change. */
  otherWording: Set<FileStatement>;
  /** Statements whose items have ended here since the file had them. They stay ended. */
  endedHere: Map<FileStatement, Item>;
  /** `replaces`: the item that it is a new wording of. `revives`: an ended one with its words. */
  added: { statement: S; replaces?: Item; revives?: Item }[];
  /** Statements that the file has twice, with the first of each. */
  repeated: Map<FileStatement, FileStatement>;
  /** Items that came from this file, and are no longer in it. */
  gone: Item[];
  /** Like `gone`, but another file has them too, or they are the user's own. They stay. */
  released: Item[];
  /** Items that another version of the file has, and that nobody took out of this one. They stay. */
  ahead: Item[];
  /** Whether the file has moved on from having an item as `wasSo` describes it. */
  hasChanged(item: Item, wasSo: (statement: FileStatement) => boolean): boolean;
  /** Rules that were said in passing, and that the file has as confirmed ones. */
  confirmed: Item[];
  /** Items whose box the file has ticked or cleared. */
  ticked: { item: Item; status: "open" | "done" }[];
}

type Matches<S extends FileStatement> = Pick<
  Difference<S>,
  "kept" | "otherWording" | "endedHere" | "added" | "repeated"
>;

/** With this share of words in common, a new statement counts as a rewording of an old one. */
const LIKENESS = 0.5;
/** Comparing wordings takes time for each pair. */
const MOST_PAIRS = 250_000;

export const statusOf = ({ item, ticked }: FileStatement): "open" | "done" =>
  ticked && canBeDone(item.kind) ? "done" : "open";

const wordsOf = (text: string): Set<string> => new Set(text.toLowerCase().match(/[\p{L}\d]+/gu));

function likeness(a: string, b: string): number {
  const [first, second] = [wordsOf(a), wordsOf(b)];
  const shared = [...first].filter((word) => second.has(word));
  return shared.length / Math.max(first.size, second.size, 1);
}

function mostAlike(items: Item[], text: string): Item | undefined {
  const scored = items.map((item) => ({ item, score: likeness(item.text, text) }));
  return scored.filter(({ score }) => score >= LIKENESS).sort((a, b) => b.score - a.score)[0]?.item;
}

const isOnlyFrom = (item: Item, source: Source): boolean =>
  !!item.sources?.every((mark) => marksOf(source).includes(mark) || mark === formerMark(source));

/** Finds the items that say what a statement says, and whether each does so to the letter. */
function finder(
  list: ItemList,
  key: string,
): (statement: FileStatement) => { item: Item; isExact: boolean }[] {
  // Reading a file masks its words, so an item that was stored with --exact has two spellings.
  const spellings = list.items.flatMap((item) => {
    if (!item.exact) return [{ item, as: item }];
    const masked = maskItem(item);
    return [item, { ...item, ...statementOf(masked, key), why: masked.why }].map((as) => ({
      item,
      as,
    }));
  });
  const byKey = groupBy(spellings, ({ as }) => keyOf(as));
  return ({ item: given }) =>
    (byKey.get(keyOf(given)) ?? [])
      .filter(({ as }) => isSameStatement(as, { ...statementOf(given, key), amends: as.amends }))
      .map(({ item, as }) => ({ item, isExact: isSameWording(as, given) }))
      .sort((a, b) => Number(b.isExact) - Number(a.isExact));
}

function findRepeats(statements: FileStatement[], key: string): Difference["repeated"] {
  const identityOf = ({ item, base }: FileStatement): string =>
    [keyOf(item), statementOf(item, key).unmasked, base && identityOf(base)].join("\n");
  const groups = groupBy(statements, identityOf).values();
  return new Map(
    [...groups].flatMap(([first, ...rest]) => rest.map((each) => [each, first as FileStatement])),
  );
}

/** Whether a file has an ended item only because it was never taken out. Else someone put it back. */
function leftOverTest(list: ItemList, source: Source): (item: Item) => boolean {
  const byId = new Map<string | undefined, Item>(list.items.map((item) => [item.id, item]));
  const wasTakenOut = (item: Item): boolean => {
    const isIt = (statement: FileStatement): boolean => isSameWording(statement.item, item);
    return !!source.past?.removed((old, after) => isIt(old) && !after.some(isIt));
  };
  return (item) => {
    const later = laterWordings(item, (id) => byId.get(id));
    if (hasMark(item, marksOf(source))) return !later.some(wasTakenOut);
    const isOfOlderVersion = hasMark(item, [formerMark(source)]) && !followsLastSeen(list, source);
    return isOfOlderVersion && ![item, ...later].some(wasTakenOut);
  };
}

/** `needed`: statements that must be in force, even if their items have ended here. */
function match<S extends FileStatement>(
  list: ItemList,
  statements: S[],
  source: Source,
  key: string,
  needed: Set<FileStatement>,
): Matches<S> {
  const [{ mirrors }, marks] = [source, marksOf(source)];
  const repeated = findRepeats(statements, key);
  const found: Matches<S> = {
    kept: new Map(),
    otherWording: new Set(),
    endedHere: new Map(),
    added: [],
    repeated,
  };
  const sayingSame = finder(list, key);
  const fromFile = new Set(list.items.filter((it) => hasMark(it, marks)).map(({ id }) => id));
  const isEnded = (item: Item): boolean => item.basis === "user" && !isLive(item);

  const isLeftOver = leftOverTest(list, source);

  for (const statement of statements.filter((each) => !repeated.has(each))) {
    const base = statement.base && (repeated.get(statement.base) ?? statement.base);
    const baseId = base && (found.kept.get(base) ?? found.endedHere.get(base))?.id;
    // When a file lifts an amendment out from under its item, the amendment becomes a whole item.
    const isInPlace = ({ amends }: Item): boolean =>
      base ? !!baseId && amends === baseId : !(mirrors && amends && fromFile.has(amends));
    const same = sayingSame(statement);
    const inPlace = same.filter(({ item }) => isInPlace(item));
    const twin = inPlace.find(({ item }) => isInForce(item));
    const ended = inPlace.findLast(
      ({ item, isExact }) => isEnded(item) && (isExact || !twin) && isLeftOver(item),
    );
    if (twin && (twin.isExact || !mirrors)) found.kept.set(statement, twin.item);
    else if (mirrors && ended && !needed.has(statement)) found.endedHere.set(statement, ended.item);
    else if (!twin)
      found.added.push({ statement, revives: same.findLast(({ item }) => isEnded(item))?.item });
    else if (isOnlyFrom(twin.item, source)) found.added.push({ statement, replaces: twin.item });
    else {
      found.kept.set(statement, twin.item);
      found.otherWording.add(statement);
    }
  }
  return found;
}

/** A new amendment in the file brings back what it amends, since it cannot stand alone. */
function matchAll<S extends FileStatement>(
  list: ItemList,
  statements: S[],
  source: Source,
  key: string,
): Matches<S> {
  const found = match(list, statements, source, key, new Set());
  const basesOf = ({ base }: FileStatement): FileStatement[] => {
    const first = base && (found.repeated.get(base) ?? base);
    return first ? [first, ...basesOf(first)] : [];
  };
  const bases = found.added.flatMap(({ statement }) => basesOf(statement));
  const needed = new Set(bases.filter((base) => found.endedHere.has(base)));
  return needed.size ? match(list, statements, source, key, needed) : found;
}

/** Says which of the `free` items each new statement is a new wording of, and takes that one out. */
function pairWordings(found: Matches<FileStatement>, free: Set<Item>, gone: Item[]): void {
  const candidates = gone.length * found.added.length <= MOST_PAIRS ? gone : [];
  const items = new Map(found.kept);
  for (const entry of found.added) {
    const { item, base } = entry.statement;
    const amended = base && items.get(found.repeated.get(base) ?? base);
    if (base && !amended) continue;
    const isFree = (old: Item): boolean => free.has(old) && old.amends === amended?.id;
    entry.replaces ??= mostAlike(candidates.filter(isFree), item.text);
    if (!entry.replaces) continue;
    free.delete(entry.replaces);
    items.set(entry.statement, entry.replaces);
  }
}

export function mergeWithFile<S extends FileStatement>(
  list: ItemList,
  statements: S[],
  source: Source,
  key: string,
): Difference<S> {
  const found = matchAll(list, statements, source, key);
  const sayingSame = finder(list, key);
  const hasChanged: Difference["hasChanged"] = (item, wasSo) =>
    (followsLastSeen(list, source) && !hasMark(item, [formerMark(source)])) ||
    !!source.past?.removed(
      (old) => wasSo(old) && sayingSame(old).some((it) => it.item === item && it.isExact),
    );
  const taken = new Set([...found.kept.values(), ...found.added.map(({ replaces }) => replaces)]);
  const missing = list.items
    .filter((it) => hasMark(it, [...marksOf(source), formerMark(source)]))
    .filter((it) => isInForce(it) && !taken.has(it) && !isOutsideBlock(it, source));
  const free = new Set(missing.filter((item) => hasChanged(item, () => true)));
  const ahead = missing.filter((item) => !free.has(item));
  const gone = (): Item[] => [...free].filter((item) => isOnlyFrom(item, source));
  pairWordings(found, free, source.mirrors ? gone() : []);

  const note = noteOn(list, source);
  const wasTicked = new Set(note?.ticked);
  // A box that is as it was last time has not changed in the file, whatever has happened here.
  const ticked = [...found.kept]
    .map(([statement, item]) => ({ item, status: statusOf(statement) }))
    .filter(({ item, status }) => source.mirrors && item.status !== status)
    .filter(({ item, status }) => !note || wasTicked.has(item.id) !== (status === "done"))
    .filter(({ item, status }) => !note || hasChanged(item, (old) => statusOf(old) !== status));
  return {
    ...found,
    gone: gone(),
    released: source.mirrors ? [...free].filter((item) => !isOnlyFrom(item, source)) : [],
    ahead,
    hasChanged,
    confirmed: [...found.kept].flatMap(([it, item]) =>
      item.passing && !it.item.saidAt ? item : [],
    ),
    ticked,
  };
}
