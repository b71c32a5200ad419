// Compares a list with the statements of a file, and brings it in line with them.

import { isLive } from "../history/state.ts";
import { changeStatus } from "./change-status.ts";
import type { ItemId } from "./ids.ts";
import type { NewItem } from "./input.ts";
import {
  type Actor,
  canBeDone,
  comparable,
  groupBy,
  isInForce,
  isSameStatement,
  withItems,
} from "./list.ts";
import { record, statementOf } from "./record.ts";
import type { Item, ItemList } from "./schema.ts";

export interface FileStatement {
  item: NewItem;
  ticked: boolean;
  /** The statement that it amends. */
  base?: FileStatement;
}

export interface Difference<S extends FileStatement = FileStatement> {
  /** The statements that the list has already, with their items. */
  kept: Map<FileStatement, Item>;
  /** `replaces`: the item that it is a new wording of. `revives`: an ended one with its words. */
  added: { statement: S; replaces?: Item; revives?: Item }[];
  /** Statements that the file has twice, with the first of each. */
  repeated: Map<FileStatement, FileStatement>;
  /** Items that came from this file, and are no longer in it. */
  gone: Item[];
  /** Items whose box the file has ticked or cleared. */
  ticked: { item: Item; status: "open" | "done" }[];
}

export interface Source {
  /** The hash of the file's name. A pipe has none. */
  id?: string;
  /** Whether the list is to match the file. Otherwise the file only adds. */
  mirrors: boolean;
}

/** With this share of words in common, a new statement counts as a rewording of an old one. */
const LIKENESS = 0.5;
/** Comparing wordings takes time for each pair. */
const MOST_PAIRS = 250_000;

const statusOf = ({ item, ticked }: FileStatement): "open" | "done" =>
  ticked && canBeDone(item.kind) ? "done" : "open";

const wordsOf = (text: string): Set<string> => new Set(text.toLowerCase().match(/[\p{L}\d]+/gu));

function likeness(a: string, b: string): number {
  const [first, second] = [wordsOf(a), wordsOf(b)];
  const shared = [...first].filter((word) => second.has(word));
  return shared.length / Math.max(first.size, second.size, 1);
}

export function compareWithFile<S extends FileStatement>(
  list: ItemList,
  statements: S[],
  source: Source,
  key: string,
): Difference<S> {
  const inForce = list.items.filter(isInForce);
  const byText = groupBy(list.items, ({ text }) => [comparable(text)]);
  const withText = (text: string): Item[] => byText.get(comparable(text)) ?? [];
  const kept: Difference["kept"] = new Map();
  const repeated: Difference["repeated"] = new Map();
  const added: Difference<S>["added"] = [];
  const firsts = new Map<string, FileStatement>();
  const identityOf = ({ item, base }: FileStatement): string =>
    comparable(
      JSON.stringify([item.kind, item.text, item.context, item.original, base && identityOf(base)]),
    );
  const taken = new Set<Item>();
  // When a file lifts an amendment out from under its item, the amendment becomes a whole item.
  const fromFile = new Set(
    inForce.filter((item) => source.id && item.sources?.includes(source.id)),
  );
  const amendsOwn = ({ amends }: Item): boolean =>
    source.mirrors && !!amends && [...fromFile].some(({ id }) => id === amends);

  for (const statement of statements) {
    const first = firsts.get(identityOf(statement));
    if (first) {
      repeated.set(statement, first);
      continue;
    }
    firsts.set(identityOf(statement), statement);
    const same = withText(statement.item.text).filter((item) =>
      isSameStatement(item, { ...statementOf(statement.item, key), amends: item.amends }),
    );
    const base = statement.base && kept.get(repeated.get(statement.base) ?? statement.base);
    const twin = same.find(
      (item) =>
        isInForce(item) && (statement.base ? !!base && item.amends === base.id : !amendsOwn(item)),
    );
    if (twin) taken.add(twin);
    const hasOtherReason =
      source.mirrors && twin && (twin.why ?? "") !== (statement.item.why ?? "");
    const isEnded = (item: Item): boolean => item.basis === "user" && !isLive(item);
    if (twin && !hasOtherReason) kept.set(statement, twin);
    else
      added.push({ statement, replaces: twin, revives: twin ? undefined : same.findLast(isEnded) });
  }

  const gone = new Set([...fromFile].filter((item) => !taken.has(item)));
  const mayPair = source.mirrors && gone.size * added.length <= MOST_PAIRS;
  for (const entry of added.filter(({ replaces, statement }) => !replaces && !statement.base)) {
    const { text, kind, context } = entry.statement.item;
    // Release 0.1.0 stored imported items without what governs them.
    const isBare = (item: Item): boolean =>
      !!context && !item.context && item.kind === kind && item.history[0]?.rev === undefined;
    const bare = withText(text).find((item) => isInForce(item) && !taken.has(item) && isBare(item));
    const isAlike = (item: Item): boolean => !item.amends && likeness(item.text, text) >= LIKENESS;
    entry.replaces = bare ?? (mayPair ? [...gone].find(isAlike) : undefined);
    if (!entry.replaces) continue;
    taken.add(entry.replaces);
    gone.delete(entry.replaces);
  }
  const ticked = [...kept]
    .map(([statement, item]) => ({ item, status: statusOf(statement) }))
    .filter(({ item, status }) => source.mirrors && item.status !== status);
  return { kept, added, repeated, gone: [...gone], ticked };
}

/** Notes that some items are in a file, so that a later sync ends them once they no longer are. */
export function withSource<L extends ItemList>(list: L, source: string, ids: Set<ItemId>): L {
  const note = (item: Item): Item => {
    const { id, sources = [] } = item;
    return ids.has(id) && !sources.includes(source)
      ? { ...item, sources: [...sources, source] }
      : item;
  };
  return withItems(list, list.items.map(note));
}

/** An item that has ended since the comparison stays as it is. */
export function applyDifference<L extends ItemList>(
  list: L,
  difference: Difference,
  source: Source,
  actor: Actor,
): L {
  let current = list;
  const isStillLive = (old: Item): boolean =>
    current.items.some((item) => item.id === old.id && isLive(item));
  const setStatus = (id: ItemId, status: "open" | "done" | "dropped"): void => {
    current = changeStatus(current, { id, status, basis: "user" }, actor);
  };
  for (const item of source.mirrors ? difference.gone : [])
    if (isStillLive(item)) setStatus(item.id, "dropped");
  const ids = new Map([...difference.kept].map(([statement, item]) => [statement, item.id]));
  const added = new Set<ItemId>();
  for (const { statement, replaces } of difference.added) {
    const base = statement.base && (difference.repeated.get(statement.base) ?? statement.base);
    const replaced =
      replaces && isStillLive(replaces)
        ? { replaces: [replaces.id], why: statement.item.why ?? "" }
        : {};
    const given = { ...statement.item, ...replaced, amends: base && ids.get(base) };
    const result = record(current, [{ ...given, source: source.id, imported: true }], actor);
    const id = result.ids[0] as ItemId;
    current = result.list;
    ids.set(statement, id);
    added.add(id);
  }
  // Boxes come last, since a new amendment reopens the item that it amends.
  for (const [statement, id] of ids) {
    const item = current.items.find((each) => each.id === id);
    const isGoverned = added.has(id) ? statement.ticked : source.mirrors;
    if (isGoverned && item && isLive(item) && item.status !== statusOf(statement))
      setStatus(id, statusOf(statement));
  }
  if (!source.id) return current;
  return withSource(current, source.id, source.mirrors ? new Set(ids.values()) : added);
}
