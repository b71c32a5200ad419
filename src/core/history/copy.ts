// What a fork gets: its own copy of a task as it was at the cut, and what was pending in it.
import {
  type ChatId,
  type Holder,
  type ItemId,
  listIdOf,
  serialOf,
  type TaskId,
} from "../items/ids.ts";
import { isVisible } from "../items/list.ts";
import type {
  Authorship,
  Dated,
  HistoryEntry,
  Item,
  ItemList,
  PendingChange,
  Task,
} from "../items/schema.ts";
import { pendingChanges, withHolder, withPendingChange } from "../rules/pending.ts";
import { fullHistory, isStatement, stands, wasUndone, withHistory } from "./state.ts";
import { type Removal, undo } from "./undo.ts";

const renaming =
  (from: Holder, to: Holder) =>
  (id: ItemId): ItemId =>
    listIdOf(id) === from ? `${to}.${serialOf(id)}` : id;

/** A task as it was at a revision, under another id. Its items keep their numbers. */
export function copyTask(task: Task, revision: number, id: TaskId, removal: Removal): Task {
  const isLater = (rev: number = 0): boolean => rev > revision;
  const asThen = <T extends Dated>(entry: T): T =>
    isLater(entry.undone) ? { ...entry, undone: undefined } : entry;
  const items = task.items.map((item) => withHistory(item, fullHistory(item).map(asThen)));
  const then = undo<Task>(
    { ...task, items, history: task.history?.map(asThen), checks: task.checks?.map(asThen) },
    {
      ...removal,
      isRemoved: (list, rev) => (list === task.id ? isLater(rev) : removal.isRemoved(list, rev)),
    },
  );

  const rename = renaming(task.id, id);
  const copyEntry = (entry: HistoryEntry): HistoryEntry => ({
    ...entry,
    // Of the later entries, only one that keeps an item ended for a confirmed rule is left.
    rev: isLater(entry.rev) ? revision : entry.rev,
    by: entry.by && rename(entry.by),
    replaces: entry.replaces?.map(rename),
  });
  const copyItem = (item: Item): Item => {
    const history = item.history.filter((entry) => stands(entry) || !isLater(entry.rev));
    const copy = {
      ...item,
      id: rename(item.id),
      amends: item.amends && rename(item.amends),
      sources: undefined,
      fileCommands: undefined,
    };
    return withHistory(copy, history.map(copyEntry));
  };
  const isEarlier = ({ rev }: { rev?: number }): boolean => !isLater(rev);
  return {
    ...then,
    id,
    status: "open",
    revision,
    copyOf: [...(task.copyOf ?? []), task.id],
    copiedUpTo: task.next,
    files: undefined,
    items: then.items.filter(({ history }) => !isLater(history[0]?.rev)).map(copyItem),
    history: then.history?.filter(isEarlier),
    checks: then.checks?.filter(isEarlier).map((check) => ({ ...check, id: rename(check.id) })),
    runs: task.runs?.filter(isEarlier).map((run) => ({ ...run, id: rename(run.id) })),
    writes: task.writes?.filter(isEarlier),
  };
}

export interface Heirs {
  parent: ChatId;
  chat: ChatId;
  from: Holder;
  to: Holder;
}

/**
 * Gives a fork what was pending for its parent in `then`, the rules as they were at the cut. Each
 * inherited write gets a revision of its own, so that a rewind of the fork can undo it.
 */
export function inheritPending(
  rules: ItemList,
  then: ItemList,
  { parent, chat, from, to }: Heirs,
): ItemList {
  const rename = renaming(from, to);
  const inherited = new Map<number | undefined, number>();
  const asOwn = <T extends HistoryEntry>(entry: T): T & { holder: Holder } => {
    if (!inherited.has(entry.rev)) inherited.set(entry.rev, rules.revision + inherited.size + 1);
    return {
      ...entry,
      rev: inherited.get(entry.rev),
      holder: to,
      by: entry.by && rename(entry.by),
    };
  };
  const earlier = new Map(then.items.map((rule) => [rule.id, rule]));
  const inherit = (rule: Item): Item => {
    const was = earlier.get(rule.id);
    if (!was || !isVisible(was, from) || rule.heldBy?.includes(to) || wasUndone(was)) return rule;
    const own = fullHistory(was).filter(
      (entry) => !!rule.heldBy && stands(entry) && !entry.follows,
    );
    const statements = own.filter((entry) => isStatement(entry) && (entry.holder ?? from) === from);
    // If only a change to it is left, that is what it is held by.
    if (!statements.length && own[0])
      statements.push({ ...own[0], change: "restated", holder: from });
    const join = (joined: Item, { at, rev, replaces }: HistoryEntry): Item =>
      withHolder(joined, asOwn({ at, rev, change: "restated", basis: rule.basis, replaces }));
    // Its status in the parent is a pending change in the fork.
    const isPending = rule.heldBy || pendingChanges(was).some(({ holder }) => holder === from);
    const proposals = isPending
      ? (was.proposals ?? []).filter(({ holder }) => holder === from)
      : [];
    const entries = [
      ...statements,
      ...own.filter((entry) => !isStatement(entry) && entry.change !== "restated"),
      ...proposals,
    ];
    return entries
      .sort((a, b) => (a.rev ?? 0) - (b.rev ?? 0))
      .reduce(
        (copy, entry) =>
          isStatement(entry)
            ? join(copy, entry)
            : withPendingChange(copy, asOwn(entry) as PendingChange),
        rule,
      );
  };
  const items = rules.items.map(inherit);
  if (!inherited.size) return rules;
  const writes = [...inherited].flatMap(([old, rev]): Authorship[] => {
    const write = rules.writes?.find((each) => each.rev === old && each.chat === parent);
    return write ? [{ ...write, rev, chat }] : [];
  });
  return {
    ...rules,
    items,
    revision: rules.revision + inherited.size,
    writes: [...(rules.writes ?? []), ...writes],
  };
}
