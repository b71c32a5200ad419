// Compares a list with the statements of a file, and tells which side has changed.

import { isLive } from "../history/state.ts";
import { maskItem, type NewItem } from "./input.ts";
import { canBeDone, comparable, groupBy, isInForce, isSameStatement } from "./list.ts";
import { statementOf } from "./record.ts";
import type { Item, ItemList } from "./schema.ts";
import { hasMark, isOutsideBlock, marksOf, noteOn, type Source } from "./sources.ts";

export interface FileStatement {
  item: NewItem;
  ticked: boolean;
  /** It reaches an item only if the user asks for that. */
  command?: string;
  /** The statement that it amends. */
  base?: FileStatement;
}

export interface Difference<S extends FileStatement = FileStatement> {
  /** The marks by which the list's items know this file. */
  marks: string[];
  /** The statements that the list has already, with their items. */
  kept: Map<FileStatement, Item>;
  /** Those of `kept` that have another reason here, which is not this file's to change. */
  otherReason: Set<FileStatement>;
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
  /** Items of older releases that the file lacks, and that may have come from it. They stay. */
  unsure: Item[];
  /** Items whose box the file has ticked or cleared. */
  ticked: { item: Item; status: "open" | "done" }[];
}

type Matches<S extends FileStatement> = Pick<
  Difference<S>,
  "kept" | "otherReason" | "endedHere" | "added" | "repeated"
>;

/** With this share of words in common, a new statement counts as a rewording of an old one. */
const LIKENESS = 0.5;
/** Comparing wordings takes time for each pair. */
const MOST_PAIRS = 250_000;

export const statusOf = ({ item, ticked }: FileStatement): "open" | "done" =>
  ticked && canBeDone(item.kind) ? "done" : "open";

/** Release 0.1.0 noted neither where an item came from nor what governs it. */
export const isOfFirstRelease = ({ history }: Item): boolean => history[0]?.rev === undefined;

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

/** Release 0.2.0's mark is not taken to mean a file that has nothing in common with its items. */
export function marksIn(list: ItemList, source: Source, statements: FileStatement[]): string[] {
  const old = list.items.filter(({ sources }) => sources?.some((mark) => mark === source.oldId));
  const isRelated =
    !statements.length ||
    old.length * statements.length > MOST_PAIRS ||
    statements.some(({ item }) => mostAlike(old, item.text));
  return marksOf(source).filter((mark) => isRelated || mark !== source.oldId);
}

const isOnlyFrom = (item: Item, marks: string[]): boolean =>
  !!item.sources?.every((mark) => marks.includes(mark));

/** Finds the items that say what a statement says, and whether each has its reason too. */
function finder(
  list: ItemList,
  key: string,
): (statement: FileStatement) => { item: Item; hasReason: boolean }[] {
  // Reading a file masks its words, so an item that was stored with --exact has two spellings.
  const spellings = list.items.flatMap((item) => {
    if (!item.exact) return [{ item, as: item }];
    const masked = maskItem(item);
    return [item, { ...item, ...statementOf(masked, key), why: masked.why }].map((as) => ({
      item,
      as,
    }));
  });
  const byText = groupBy(spellings, ({ as }) => [comparable(as.text)]);
  return ({ item: given }) =>
    (byText.get(comparable(given.text)) ?? [])
      .filter(({ as }) => isSameStatement(as, { ...statementOf(given, key), amends: as.amends }))
      .map(({ item, as }) => ({ item, hasReason: (as.why ?? "") === (given.why ?? "") }))
      .sort((a, b) => Number(b.hasReason) - Number(a.hasReason));
}

function findRepeats(statements: FileStatement[]): Difference["repeated"] {
  const identityOf = ({ item, base }: FileStatement): string =>
    comparable(
      JSON.stringify([item.kind, item.text, item.context, item.original, base && identityOf(base)]),
    );
  const groups = groupBy(statements, (statement) => [identityOf(statement)]).values();
  return new Map(
    [...groups].flatMap(([first, ...rest]) => rest.map((each) => [each, first as FileStatement])),
  );
}

/** `needed`: statements that must be in force, even if their items have ended here. */
function match<S extends FileStatement>(
  list: ItemList,
  statements: S[],
  { mirrors }: Source,
  marks: string[],
  key: string,
  needed: Set<FileStatement>,
): Matches<S> {
  const repeated = findRepeats(statements);
  const found: Matches<S> = {
    kept: new Map(),
    otherReason: new Set(),
    endedHere: new Map(),
    added: [],
    repeated,
  };
  const sayingSame = finder(list, key);
  const fromFile = new Set(list.items.filter((it) => hasMark(it, marks)).map(({ id }) => id));
  const isEnded = (item: Item): boolean => item.basis === "user" && !isLive(item);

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
      ({ item, hasReason }) => isEnded(item) && fromFile.has(item.id) && (hasReason || !twin),
    );
    if (twin && (twin.hasReason || !mirrors)) found.kept.set(statement, twin.item);
    else if (mirrors && ended && !needed.has(statement)) found.endedHere.set(statement, ended.item);
    else if (!twin)
      found.added.push({ statement, revives: same.findLast(({ item }) => isEnded(item))?.item });
    else if (isOnlyFrom(twin.item, marks) || (!twin.item.sources && isOfFirstRelease(twin.item)))
      found.added.push({ statement, replaces: twin.item });
    else {
      found.kept.set(statement, twin.item);
      found.otherReason.add(statement);
    }
  }
  return found;
}

/** A new amendment in the file brings back what it amends, since it cannot stand alone. */
function matchAll<S extends FileStatement>(
  list: ItemList,
  statements: S[],
  source: Source,
  marks: string[],
  key: string,
): Matches<S> {
  const found = match(list, statements, source, marks, key, new Set());
  const basesOf = ({ base }: FileStatement): FileStatement[] => {
    const first = base && (found.repeated.get(base) ?? base);
    return first ? [first, ...basesOf(first)] : [];
  };
  const bases = found.added.flatMap(({ statement }) => basesOf(statement));
  const needed = new Set(bases.filter((base) => found.endedHere.has(base)));
  return needed.size ? match(list, statements, source, marks, key, needed) : found;
}

/** Says which of the `free` items each new statement is a new wording of, and takes that one out. */
function pairWordings(found: Matches<FileStatement>, free: Set<Item>, gone: Item[]): void {
  const candidates = gone.length * found.added.length <= MOST_PAIRS ? gone : [];
  const bare = groupBy(
    [...free].filter((item) => !item.context && isOfFirstRelease(item)),
    ({ kind, text }) => [comparable(`${kind} ${text}`)],
  );
  const items = new Map(found.kept);
  for (const entry of found.added) {
    const { item, base } = entry.statement;
    const amended = base && items.get(found.repeated.get(base) ?? base);
    if (base && !amended) continue;
    const isFree = (old: Item): boolean => free.has(old) && old.amends === amended?.id;
    const withoutContext = item.context && bare.get(comparable(`${item.kind} ${item.text}`));
    entry.replaces ??=
      (withoutContext || []).find(isFree) ?? mostAlike(candidates.filter(isFree), item.text);
    if (!entry.replaces) continue;
    free.delete(entry.replaces);
    items.set(entry.statement, entry.replaces);
  }
}

export function compareWithFile<S extends FileStatement>(
  list: ItemList,
  statements: S[],
  source: Source,
  marks: string[],
  key: string,
): Difference<S> {
  const found = matchAll(list, statements, source, marks, key);
  const taken = new Set([...found.kept.values(), ...found.added.map(({ replaces }) => replaces)]);
  const free = new Set(
    list.items.filter((it) => isInForce(it) && !taken.has(it) && !isOutsideBlock(it, source)),
  );
  const gone = (): Item[] => [...free].filter((item) => isOnlyFrom(item, marks));
  pairWordings(found, free, source.mirrors ? gone() : []);

  const note = noteOn(list, source);
  const mayBeFromFile = (item: Item): boolean =>
    item.sources ? hasMark(item, marksOf(source)) : isOfFirstRelease(item);
  // A box that is as it was last time has not changed in the file, whatever has happened here.
  const ticked = [...found.kept]
    .map(([statement, item]) => ({ item, status: statusOf(statement) }))
    .filter(({ item, status }) => source.mirrors && item.status !== status)
    .filter(({ item, status }) => !note || note.ticked.includes(item.id) !== (status === "done"));
  const staying = source.mirrors ? [...free].filter((item) => !isOnlyFrom(item, marks)) : [];
  return {
    ...found,
    marks,
    gone: gone(),
    released: staying.filter((item) => hasMark(item, marks)),
    unsure: note ? [] : staying.filter((item) => !hasMark(item, marks) && mayBeFromFile(item)),
    ticked,
  };
}
