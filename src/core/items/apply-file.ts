// Brings a list in line with the statements of a file.

import { isLive } from "../history/state.ts";
import { asHeld } from "../rules/pending.ts";
import { changeStatus } from "./change-status.ts";
import { commandMark, withCommand } from "./commands.ts";
import { commandsToTake, differingCommands } from "./file-commands.ts";
import type { ItemId } from "./ids.ts";
import type { NewItem } from "./input.ts";
import { type Actor, comparable, findItem, withItem, withItems } from "./list.ts";
import { type Difference, type FileStatement, isOfFirstRelease, statusOf } from "./match-file.ts";
import { record } from "./record.ts";
import type { Item, ItemList } from "./schema.ts";
import {
  copiedFrom,
  hasMark,
  isOutsideBlock,
  lastAgreed,
  noteOn,
  OWN,
  type Source,
  withAgreed,
  withMarks,
  withNote,
} from "./sources.ts";

/** The amendments that the file does not have, of the items that it rewords. They move along. */
export function amendmentsToMove(list: ItemList, { added, gone }: Difference): Item[] {
  const bases = new Set(added.flatMap(({ replaces }) => replaces?.id ?? []));
  const settled = new Set([...bases, ...gone.map(({ id }) => id)]);
  const moving = [];
  for (const item of list.items) {
    if (!item.amends || !bases.has(item.amends) || settled.has(item.id)) continue;
    if (!isLive(item) || item.basis !== "user") continue;
    bases.add(item.id);
    moving.push(item);
  }
  return moving;
}

/** Records an amendment again under another item. One that was pending stays so, where it was. */
function moveAmendment<L extends ItemList>(
  list: L,
  old: Item,
  amends: ItemId,
  actor: Actor,
): { list: L; id?: ItemId } {
  const { text, kind, basis, context, why, exact, command, unmasked, sources } = old;
  const given: NewItem = { text, kind, basis, context, why, exact, command, amends };
  const holders = old.heldBy?.filter((holder) => isLive(asHeld(old, holder))) ?? [undefined];
  let [current, id]: [L, ItemId?] = [list];
  for (const holder of holders) {
    const result = record(current, [given], { ...actor, holder });
    [current, id] = [result.list, result.ids[0]];
  }
  if (!id || current.next === list.next) return { list: current, id };
  current = withItem(current, { ...findItem(current, id), unmasked, sources });
  if (old.status === "done" && !old.heldBy)
    current = changeStatus(current, { id, status: "done", basis }, actor);
  return { list: current, id };
}

/** Notes which items the file holds now. `ids` are the items of its statements. */
function withSource<L extends ItemList>(
  list: L,
  ids: Map<FileStatement, ItemId>,
  { marks, kept, endedHere }: Difference,
  source: Source,
): L {
  if (!source.file) return list;
  const { id } = source.file;
  const mark = source.mirrors || noteOn(list, source) ? id : copiedFrom(id);
  const inFile = new Set([...ids.values(), ...[...endedHere.values()].map((item) => item.id)]);
  const hadBefore = new Set([...kept.values()].map((item) => item.id));
  const note = (item: Item): Item => {
    const wasInFile = hasMark(item, marks);
    const isOwn = hadBefore.has(item.id) && !item.sources && !isOfFirstRelease(item);
    if (!source.mirrors) {
      const isNews = inFile.has(item.id) && !wasInFile && (item.sources || !hadBefore.has(item.id));
      return isNews ? withMarks(item, [], [mark]) : item;
    }
    const isInFile = inFile.has(item.id) || (wasInFile && isOutsideBlock(item, source));
    if (!isInFile) return withMarks(item, marks, []);
    return withMarks(item, marks, isOwn ? [OWN, id] : [id]);
  };
  const marked = withItems(list, list.items.map(note));
  if (!source.mirrors) return marked;
  const ticked = [...ids].filter(([statement]) => statusOf(statement) === "done");
  return withNote(marked, source, ticked.map(([, item]) => item).sort());
}

/** Takes the file's commands in, if the user has asked for that, and notes where the two agree. */
function withFileCommands<L extends ItemList>(
  list: L,
  liveIds: Map<FileStatement, ItemId>,
  difference: Difference,
  source: Source,
): L {
  const ids = new Map(liveIds);
  for (const [statement, { id }] of difference.endedHere) ids.set(statement, id);
  const statements = new Map([...ids].map(([statement, id]) => [id, statement]));
  const earlier = new Map(differingCommands(difference).map((it) => [it.statement, it.item]));
  let current = list;
  for (const { statement } of commandsToTake(difference, source)) {
    const item = current.items.find(({ id }) => id === ids.get(statement));
    if (item) current = withCommand(current, item.id, statement.command);
  }
  const note = (item: Item): Item => {
    const statement = statements.get(item.id);
    if (!statement) return item;
    const agrees = statement.command === item.command;
    const mark = agrees ? commandMark(item.command) : lastAgreed(earlier.get(statement), source);
    return withAgreed(item, source, mark);
  };
  return withItems(current, current.items.map(note));
}

/** An item that has ended since the comparison stays as it is. */
export function applyDifference<L extends ItemList>(
  list: L,
  difference: Difference,
  source: Source,
  actor: Actor,
): L {
  let current = list;
  const live = (id: ItemId): Item | undefined =>
    current.items.find((item) => item.id === id && isLive(item));
  const setStatus = (id: ItemId, status: "open" | "done" | "dropped"): void => {
    if ((live(id)?.status ?? status) !== status)
      current = changeStatus(current, { id, status, basis: "user" }, actor);
  };
  for (const { id } of source.mirrors ? difference.gone : []) setStatus(id, "dropped");

  const ids = new Map([...difference.kept].map(([statement, item]) => [statement, item.id]));
  const successors = new Map<ItemId | undefined, ItemId>();
  for (const { statement, replaces } of difference.added) {
    const base = statement.base && (difference.repeated.get(statement.base) ?? statement.base);
    const replaced =
      replaces && live(replaces.id)
        ? { replaces: [replaces.id], why: statement.item.why ?? "" }
        : {};
    const given = { ...statement.item, ...replaced, amends: base && ids.get(base), imported: true };
    // A whole statement is no repeat of an amendment that happens to have its words.
    const apartFrom = current.items.flatMap(({ amends, text }) =>
      amends && comparable(text) === comparable(given.text) ? amends : [],
    );
    const result = record(current, [given], actor, apartFrom);
    current = result.list;
    ids.set(statement, result.ids[0] as ItemId);
    if (replaces) successors.set(replaces.id, result.ids[0] as ItemId);
  }
  for (const old of amendmentsToMove(list, difference)) {
    const base = successors.get(old.amends);
    const moved = base ? moveAmendment(current, old, base, actor) : { list: current };
    current = moved.list;
    if (moved.id) successors.set(old.id, moved.id);
  }

  current = withFileCommands(current, ids, difference, source);

  // Boxes come last, since a new amendment reopens the item that it amends.
  for (const { statement } of difference.added)
    if (statement.ticked) setStatus(ids.get(statement) as ItemId, statusOf(statement));
  for (const { item, status } of difference.ticked) setStatus(item.id, status);
  for (const [statement, item] of difference.kept)
    if (source.mirrors && item.status === "done" && statement.ticked) setStatus(item.id, "done");
  return withSource(current, ids, difference, source);
}
