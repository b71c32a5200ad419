// Brings a list in line with the statements of a file.

import { isLive, saidAt } from "../history/state.ts";
import { changeStatus } from "./change-status.ts";
import { commandHash, setCommand } from "./commands.ts";
import { confirm } from "./confirm.ts";
import { type Draft, edited } from "./draft.ts";
import { commandsToTake, differingCommands } from "./file-commands.ts";
import { type ItemId, idsOf } from "./ids.ts";
import type { NewItem } from "./input.ts";
import { type Actor, withItems } from "./list.ts";
import { type Difference, statusOf } from "./match-file.ts";
import { record } from "./record.ts";
import type { Item, ItemList } from "./schema.ts";
import {
  copiedFrom,
  type FileStatement,
  formerMark,
  hasMark,
  isOutsideBlock,
  lastAgreed,
  marksOf,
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
  const handled = new Set([...bases, ...gone.map(({ id }) => id)]);
  const moving = [];
  for (const item of list.items) {
    if (!item.amends || !bases.has(item.amends) || handled.has(item.id)) continue;
    if (!isLive(item) || item.basis !== "user") continue;
    bases.add(item.id);
    moving.push(item);
  }
  return moving;
}

/** Records an amendment again, as it is, under another item. */
function moveAmendment(draft: Draft, old: Item, amends: ItemId, actor: Actor): ItemId {
  const { text, kind, basis, context, why, exact, imported, command, unmasked, sources } = old;
  const given: NewItem = { text, kind, basis, context, why, exact, imported, command, amends };
  const [warrant, next] = [old.passing ? "proof" : "yes", draft.next] as const;
  const [id] = record(draft, [{ ...given, warrant, saidAt: saidAt(old) }], actor) as [ItemId];
  if (draft.next === next) return id;
  draft.put({ ...draft.find(id), unmasked, sources });
  if (old.status === "done") changeStatus(draft, { id, status: "done", basis }, actor);
  return id;
}

/** Notes which items the file holds now. `ids` are the items of its statements. */
function withSource<L extends ItemList>(
  list: L,
  ids: Map<FileStatement, ItemId>,
  { kept, endedHere, ahead }: Difference,
  source: Source,
): L {
  if (!source.file) return list;
  const [{ id }, marks] = [source.file, marksOf(source)];
  const mark = source.mirrors || noteOn(list, source) ? id : copiedFrom(id);
  const inFile = new Set([...ids.values(), ...[...endedHere.values()].map((item) => item.id)]);
  const hadBefore = new Set([...kept.values()].map((item) => item.id));
  const [former, isAhead] = [formerMark(source), new Set(idsOf(ahead))];
  const note = (item: Item): Item => {
    const wasInFile = hasMark(item, marks);
    // A file that is only copied from gets no say over an item that was there before it.
    if (!source.mirrors)
      return inFile.has(item.id) && !hadBefore.has(item.id) ? withMarks(item, [], [mark]) : item;
    const isOwn = hadBefore.has(item.id) && !item.sources;
    if (inFile.has(item.id) || (wasInFile && isOutsideBlock(item, source)))
      return withMarks(item, [...marks, former], isOwn ? [OWN, id] : [id]);
    if (isLive(item) && !isAhead.has(item.id)) return withMarks(item, [...marks, former], []);
    return wasInFile ? withMarks(item, marks, [former]) : item;
  };
  const marked = withItems(list, list.items.map(note));
  if (!source.mirrors) return marked;
  const ticked = [...ids].filter(([statement]) => statusOf(statement) === "done");
  return withNote(marked, source, ticked.map(([, item]) => item).sort());
}

/** Takes the file's commands in, if the user has asked for that, and notes where the two agree. */
function takeCommands(
  draft: Draft,
  liveIds: Map<FileStatement, ItemId>,
  difference: Difference,
  source: Source,
): void {
  const ids = new Map(liveIds);
  for (const [statement, { id }] of difference.endedHere) ids.set(statement, id);
  const earlier = new Map(differingCommands(difference).map((it) => [it.statement, it.item]));
  for (const { statement } of commandsToTake(difference, source)) {
    const item = draft.get(ids.get(statement));
    if (item) setCommand(draft, item.id, statement.command);
  }
  for (const [statement, id] of ids) {
    const item = draft.get(id);
    const agrees = statement.command === item?.command;
    const hash = agrees ? commandHash(item?.command) : lastAgreed(earlier.get(statement), source);
    if (item) draft.put(withAgreed(item, source, hash));
  }
}

/** Records the file's new statements, and adds their ids to `ids`. */
function addStatements(
  draft: Draft,
  ids: Map<FileStatement, ItemId>,
  difference: Difference,
  actor: Actor,
): void {
  const successors = new Map<ItemId | undefined, ItemId>();
  for (const { statement, replaces } of difference.added) {
    const { item } = statement;
    const base = statement.base && (difference.repeated.get(statement.base) ?? statement.base);
    const given: NewItem = {
      ...item,
      ...(replaces &&
        isLive(draft.get(replaces.id) ?? {}) && { replaces: [replaces.id], why: item.why ?? "" }),
      ...(item.saidAt ? { warrant: "proof" } : { warrant: "yes", imported: true }),
      amends: base && ids.get(base),
    };
    // A whole statement is no repeat of an amendment that happens to have its words.
    const apartFrom = draft.saying(given).flatMap(({ amends }) => amends ?? []);
    const [id] = record(draft, [given], actor, apartFrom) as [ItemId];
    ids.set(statement, id);
    if (replaces) successors.set(replaces.id, id);
  }
  for (const old of amendmentsToMove(draft.list, difference)) {
    const base = successors.get(old.amends);
    if (base) successors.set(old.id, moveAmendment(draft, old, base, actor));
  }
}

/** An item that has ended since the comparison stays as it is. */
export function applyDifference<L extends ItemList>(
  list: L,
  difference: Difference,
  source: Source,
  actor: Actor,
): L {
  const ids = new Map([...difference.kept].map(([statement, item]) => [statement, item.id]));
  const changed = edited(list, (draft) => {
    const isStillLive = (id: ItemId): boolean => isLive(draft.get(id) ?? {});
    const setIfLive = (id: ItemId, status: "open" | "done" | "dropped"): void => {
      if (isStillLive(id) && draft.find(id).status !== status)
        changeStatus(draft, { id, status, basis: "user" }, actor);
    };
    for (const { id } of source.mirrors ? difference.gone : []) setIfLive(id, "dropped");
    for (const { id } of difference.confirmed) if (isStillLive(id)) confirm(draft, id, actor.at);
    addStatements(draft, ids, difference, actor);
    takeCommands(draft, ids, difference, source);

    // Boxes come last, since a new amendment reopens the item that it amends.
    for (const { statement } of difference.added)
      if (statement.ticked) setIfLive(ids.get(statement) as ItemId, statusOf(statement));
    for (const { item, status } of difference.ticked) setIfLive(item.id, status);
    for (const [statement, item] of difference.kept)
      if (source.mirrors && item.status === "done" && statement.ticked) setIfLive(item.id, "done");
  });
  return withSource(changed, ids, difference, source);
}
