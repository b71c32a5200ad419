// Which files hold an item. That is the common ground from which a sync tells a change in the file
// from a change in the store, so an item keeps a file's mark after it ends, until the file loses it.

import { isLive } from "../history/state.ts";
import { commandHash } from "./commands.ts";
import type { ItemId } from "./ids.ts";
import type { NewItem } from "./input.ts";
import { isInForce, withItems } from "./list.ts";
import type { Item, ItemList, SharedFile } from "./schema.ts";
import { comparable } from "./statement.ts";

export interface FileStatement {
  /** It has `saidAt` if the file gives it as a rule that was said in passing. */
  item: NewItem;
  ticked: boolean;
  /** It reaches an item only if the user asks for that. */
  command?: string;
  /** The statement that it amends. */
  base?: FileStatement;
}

/** What git knows of a file. */
export interface Past {
  /** It still has one of the uncommitted changes that it had when it was last written or read. */
  isAsLastSeen: boolean;
  /**
   * Whether any change on the way to this version took out or altered such a statement. `after` is
   * what the file held once that change was made.
   */
  removed(test: (statement: FileStatement, after: FileStatement[]) => boolean): boolean;
}

export interface Source {
  past?: Past;
  /** The file, and how it is read. A pipe has none. */
  file?: Omit<SharedFile, "ticked">;
  /** Whether the list is to match the file. Otherwise the file only adds. */
  mirrors: boolean;
  /** The user has asked to take the file's commands too. */
  withCommands?: boolean;
  /** If only the marked block is read: the words of the statements around it. */
  outside?: Set<string>;
}

/** The mark of an item that the user had before a sync found it in a file. No file can end it. */
export const OWN = "own";
const COPIED = "copied:";
const FORMER = "former:";

/** The mark of a file that was imported, but is not kept in step. */
export const copiedFrom = (id: string): string => COPIED + id;

/** The mark of an item that some version of this file has, though the last one seen did not. */
export const formerMark = ({ file }: Source): string => FORMER + file?.id;

/** The marks that mean this file. */
export const marksOf = ({ file }: Source): string[] => (file ? [file.id, copiedFrom(file.id)] : []);

export const hasMark = ({ sources = [] }: Item, marks: string[]): boolean =>
  sources.some((mark) => marks.includes(mark));

const isKeptInStep = (mark: string): boolean => mark !== OWN && !mark.includes(":");

/** Whether a file that is kept in step had the item when it was last written or synced. */
export const isInSharedFile = ({ sources = [] }: Item): boolean => sources.some(isKeptInStep);

/** Whether such a file has had the item, so that an older branch's version may still have it. */
export const wasInSharedFile = ({ sources = [] }: Item): boolean =>
  sources.some((mark) => isKeptInStep(mark) || mark.startsWith(FORMER));

/** A list as others may see it: with no rule that was said in passing, and nothing pending. */
export function shareable<L extends ItemList>(list: L): L {
  const pending = new Set<ItemId | undefined>();
  for (const item of list.items)
    if ((item.pending || pending.has(item.amends)) && !isInSharedFile(item)) pending.add(item.id);
  return { ...list, items: list.items.filter(({ id, passing }) => !passing && !pending.has(id)) };
}

export const isOutsideBlock = ({ text }: Item, { outside }: Source): boolean =>
  !!outside?.has(comparable(text));

export const noteOn = ({ files }: ItemList, { file }: Source): SharedFile | undefined =>
  files?.find(({ id }) => id === file?.id);

/** Whether the file is the version that a list last saw, with at most some edits by hand. */
export const followsLastSeen = (list: ItemList, source: Source): boolean =>
  !source.past ||
  (source.past.isAsLastSeen && noteOn(list, source)?.seenOn === source.file?.seenOn);

/** The same item if that changes nothing. */
export function withMarks(item: Item, remove: string[], add: string[]): Item {
  const before = item.sources ?? [];
  const staying = before.filter((mark) => add.includes(mark) || !remove.includes(mark));
  const sources = [...new Set([...staying, ...add])];
  if (sources.join() === before.join()) return item;
  return { ...item, sources: sources.length ? sources : undefined };
}

/** The hash of the command on which an item and a file last agreed. */
export const lastAgreed = (item: Item | undefined, { file }: Source): string | undefined =>
  file && item?.fileCommands?.[file.id];

/** The same item if that changes nothing. */
export function withAgreed(item: Item, source: Source, hash: string | undefined): Item {
  if (!source.file || lastAgreed(item, source) === hash) return item;
  const { [source.file.id]: _, ...others } = item.fileCommands ?? {};
  return { ...item, fileCommands: hash ? { ...others, [source.file.id]: hash } : others };
}

/** Keeps a file's path with the list, or with no `ticked` forgets it. */
export function withNote<L extends ItemList>(list: L, source: Source, ticked?: ItemId[]): L {
  const note = ticked && source.file && { ...source.file, ticked };
  const old = noteOn(list, source);
  const fields = ["path", "all", "block", "kind", "seenOn", "ticked"];
  if (JSON.stringify(note, fields) === JSON.stringify(old, fields)) return list;
  const files = [...(list.files ?? []).filter((each) => each !== old), ...(note ? [note] : [])];
  return { ...list, files: files.length ? files : undefined };
}

/**
 * A list after a file was rewritten with `written`, the list as it was read, or without this list.
 * What was exported counts as coming from the file, so a teammate's change reaches it too.
 */
export function afterExport<L extends ItemList>(list: L, source: Source, written?: ItemList): L {
  const [id, marks] = [source.file?.id as string, [...marksOf(source), formerMark(source)]];
  const exported = written?.items.filter(isInForce) ?? [];
  const ids = new Set(exported.map((item) => item.id));
  const mark = (item: Item): Item => {
    const origins = item.sources?.filter((each) => each === OWN || each.startsWith(COPIED)) ?? [];
    if (ids.has(item.id)) return withMarks(item, [...marks, ...origins], [id]);
    if (!hasMark(item, marks)) return item;
    if (hasMark(item, [id, copiedFrom(id)]) && isOutsideBlock(item, source))
      return withMarks(item, marks, [id]);
    return withMarks(item, marks, isLive(item) ? [] : [formerMark(source)]);
  };
  const commands = new Map(exported.map((item) => [item.id, commandHash(item.command)]));
  const marked = withItems(
    list,
    list.items.map((item) => withAgreed(mark(item), source, commands.get(item.id))),
  );
  const isShared = (written && list.items.length) || marked.items.some((it) => hasMark(it, [id]));
  const ticked = exported.filter(({ status }) => status === "done").map((item) => item.id);
  return withNote(marked, source, isShared ? ticked : undefined);
}
