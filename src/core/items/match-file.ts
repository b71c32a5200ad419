// Compares a list with the statements of a file, and brings it in line with them.

import { isLive } from "../history/state.ts";
import { changeStatus } from "./change-status.ts";
import type { NewItem } from "./input.ts";
import { type Actor, canBeDone, comparable, isInForce, isSameStatement } from "./list.ts";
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

/**
 * Above this share of words in common, a new statement is taken for a new wording of an old one.
 */
const LIKENESS = 0.5;
/** Comparing wordings takes time for each pair. */
const MOST_PAIRS = 250_000;

const statusOf = ({ item, ticked }: FileStatement): "open" | "done" =>
  ticked && canBeDone(item.kind) ? "done" : "open";

function likeness(a: string, b: string): number {
  const [first, second] = [a, b].map(
    (text) => new Set(text.toLowerCase().match(/[\p{L}\d]+/gu)),
  ) as [Set<string>, Set<string>];
  return (
    [...first].filter((word) => second.has(word)).length / Math.max(first.size, second.size, 1)
  );
}

function indexByText(items: Item[]): (text: string) => Item[] {
  const index = new Map<string, Item[]>();
  for (const item of items)
    index.set(comparable(item.text), [...(index.get(comparable(item.text)) ?? []), item]);
  return (text) => index.get(comparable(text)) ?? [];
}

export function compareWithFile<S extends FileStatement>(
  list: ItemList,
  statements: S[],
  source: Source,
  key: string,
): Difference<S> {
  const inForce = list.items.filter(isInForce);
  const withText = indexByText(list.items);
  const result: Difference<S> = {
    kept: new Map(),
    added: [],
    repeated: new Map(),
    gone: [],
    ticked: [],
  };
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
      result.repeated.set(statement, first);
      continue;
    }
    firsts.set(identityOf(statement), statement);
    const same = withText(statement.item.text).filter((item) =>
      isSameStatement(item, { ...statementOf(statement.item, key), amends: item.amends }),
    );
    const base =
      statement.base && result.kept.get(result.repeated.get(statement.base) ?? statement.base);
    const twin = same.find(
      (item) =>
        isInForce(item) && (statement.base ? !!base && item.amends === base.id : !amendsOwn(item)),
    );
    if (twin) taken.add(twin);
    const hasOtherReason =
      source.mirrors && twin && (twin.why ?? "") !== (statement.item.why ?? "");
    if (twin && !hasOtherReason) result.kept.set(statement, twin);
    else
      result.added.push({
        statement,
        replaces: twin,
        revives: twin ? undefined : same.findLast((item) => item.basis === "user" && !isLive(item)),
      });
  }

  const gone = new Set([...fromFile].filter((item) => !taken.has(item)));
  const mayPair = source.mirrors && gone.size * result.added.length <= MOST_PAIRS;
  for (const added of result.added.filter(
    ({ replaces, statement }) => !replaces && !statement.base,
  )) {
    const { text, kind, context } = added.statement.item;
    // Release 0.1.0 stored imported items without what governs them.
    const isBare = (item: Item): boolean =>
      !!context && !item.context && item.kind === kind && item.history[0]?.rev === undefined;
    const bare = withText(text).find((item) => isInForce(item) && !taken.has(item) && isBare(item));
    added.replaces =
      bare ??
      (mayPair
        ? [...gone].find((item) => !item.amends && likeness(item.text, text) >= LIKENESS)
        : undefined);
    if (added.replaces) taken.add(added.replaces);
    if (added.replaces) gone.delete(added.replaces);
  }
  const reticked = [...result.kept].filter(
    ([statement, item]) => source.mirrors && item.status !== statusOf(statement),
  );
  return {
    ...result,
    gone: [...gone],
    ticked: reticked.map(([statement, item]) => ({ item, status: statusOf(statement) })),
  };
}

/** Notes that some items are in a file, so that a later sync ends them once they no longer are. */
export function withSource<L extends ItemList>(list: L, source: string, ids: Set<string>): L {
  const isNew = (item: Item): boolean => ids.has(item.id) && !item.sources?.includes(source);
  if (!list.items.some(isNew)) return list;
  return {
    ...list,
    items: list.items.map((item) =>
      isNew(item) ? { ...item, sources: [...(item.sources ?? []), source] } : item,
    ),
  };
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
  const setStatus = (id: string, status: "open" | "done" | "dropped"): void => {
    current = changeStatus(current, { id, status, basis: "user" }, actor);
  };
  for (const item of source.mirrors ? difference.gone : [])
    if (isStillLive(item)) setStatus(item.id, "dropped");
  const ids = new Map([...difference.kept].map(([statement, item]) => [statement, item.id]));
  const added = new Set<string>();
  for (const { statement, replaces } of difference.added) {
    const base = statement.base && (difference.repeated.get(statement.base) ?? statement.base);
    const replaced =
      replaces && isStillLive(replaces)
        ? { replaces: [replaces.id], why: statement.item.why ?? "" }
        : {};
    const result = record(
      current,
      [{ ...statement.item, ...replaced, amends: base && ids.get(base), source: source.id }],
      actor,
    );
    const id = result.ids[0] as string;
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
  return source.id
    ? withSource(current, source.id, source.mirrors ? new Set(ids.values()) : added)
    : current;
}
