// After a rewind or a fork, the model says which revision it can still see. What the chat did
// after that revision, and before the cut, is undone.
import { Refusal } from "../../base/refusal.ts";
import {
  changedIds,
  type IsRemoved,
  undoItems,
  undoTask,
  wasNeverStarted,
} from "../../core/history/undo.ts";
import type { Authorship, ItemList } from "../../core/items/schema.ts";
import { moveHolder, takeBack } from "../../core/rules/confirm.ts";
import type { TaskPeriod } from "../../store/records/values.ts";
import { updateHolder } from "../items/open-and-close.ts";
import { findTask, readRules } from "../items/read-list.ts";
import { changeRules, changeTask, type Writer } from "../items/write-list.ts";
import { dropUses, noteUse } from "../project/activity.ts";
import { addToLog, type Chat, holderOf, lastingWriterOf, revisionOf } from "./chat.ts";
import {
  type Copied,
  forkedAt,
  isSideChat,
  parentCarried,
  parentStretches,
  takeOver,
  taskOf,
  wasSeenByParent,
} from "./fork.ts";

export interface Synced extends Copied {
  /** The ids of the items that were taken away, brought back or otherwise changed. */
  undone: string[];
}

const ownWrites = (chat: Chat, period: TaskPeriod): Authorship[] =>
  taskOf(chat, period)?.writes?.filter((write) => write.chat === (period.of ?? chat.id)) ?? [];

function requireRealRevision(chat: Chat, stretches: TaskPeriod[], revision: number): void {
  const period = stretches.findLast((each) => each.revision <= revision);
  const carried = chat.memory.carried ?? parentCarried(chat);
  const newest = Math.max(
    chat.memory.revision ?? 0,
    period?.revision ?? 0,
    period ? revisionOf(chat.data, period) : 0,
    carried ? revisionOf(chat.data, carried) : 0,
  );
  // There is no telling for a forgotten task, nor for a fork of a fork that made no call.
  const isUnknowable = period
    ? !!period.task && !taskOf(chat, period)
    : !!chat.parent && !stretches.length;
  const isBeforeLinking = !period && !!stretches[0]?.carried;
  if (revision <= newest || isUnknowable || isBeforeLinking) return;
  throw new Refusal(
    "bad_revision",
    `This chat was never given revision ${revision}, so nothing was changed.`,
    "Pass the highest revision that you can see in an Intent Loop note or reply, or {} if you see none.",
  );
}

/** The chat's last revision before the newest compaction that is left. */
function revisionAtCompaction(chat: Chat, stretches: TaskPeriod[]): number {
  const cameBefore = ({ at, window }: Pick<Authorship, "at" | "window">): boolean =>
    window !== undefined && chat.window !== undefined
      ? window < chat.window
      : at <= (chat.memory.compactedAt ?? 0);
  const last = stretches.findLast(cameBefore);
  return last ? Math.max(last.revision, ownWrites(chat, last).findLast(cameBefore)?.rev ?? 0) : 0;
}

/** The last revision that survives the cut, given the one that the model can see, if any. */
function lastSurviving(chat: Chat, stretches: TaskPeriod[], given: number | undefined): number {
  // A snapshot shows its task's revision, which may be older than the chat's last.
  const isCompactionSure = chat.window !== undefined && chat.memory.sync === "pending";
  const compacted =
    given === undefined || isCompactionSure ? revisionAtCompaction(chat, stretches) : 0;
  const revision = Math.max(given ?? 0, compacted);
  const last = stretches.findLast((each) => each.revision <= revision);
  if (!last || !revision) return revision;
  if (given !== undefined && wasSeenByParent(chat, last, taskOf(chat, last), revision))
    return revision;
  // Changes from elsewhere that followed it are kept, up to the chat's own next one.
  const own = [
    ...ownWrites(chat, last).map(({ rev }) => rev),
    ...stretches.map((each) => each.revision),
  ];
  const next = Math.min(
    (taskOf(chat, last)?.revision ?? 0) + 1,
    ...own.filter((rev) => rev > revision),
  );
  return Math.max(revision, next - 1);
}

/** Picks out a list's revisions that this chat made after `revision` and before the cut. */
function removedIn(list: ItemList, chat: Chat, revision: number): IsRemoved {
  const isRemoved = (write: Authorship): boolean =>
    write.chat === chat.id &&
    write.at <= forkedAt(chat) &&
    (list.id === "p" ? (write.told ?? 0) : write.rev) > revision;
  const revisions = new Set<number | undefined>(
    list.writes?.filter(isRemoved).map(({ rev }) => rev),
  );
  return (rev) => revisions.has(rev);
}

/** Undoes the removed turns in one project, and gives the ids that changed. */
function undoInProject(chat: Chat, project: string, tasks: string[], revision: number): string[] {
  const here =
    project === chat.here.project
      ? chat.here
      : { data: chat.data, project, worktree: chat.here.worktree };
  // No later rewind undoes an undoing: the turns that it was for are gone for good.
  const writer: Writer = { ...lastingWriterOf(chat), here };
  const holder = holderOf(chat);
  const rules = changeRules(writer, (stored) =>
    undoItems(stored, removedIn(stored, chat, revision), [chat.id, ...tasks], writer.at),
  );
  const undone = changedIds(rules.before, rules.after, holder);
  for (const id of tasks.filter((each) => findTask(here, each))) {
    const { before, after } = changeTask(writer, id, (task) =>
      undoTask(task, removedIn(task, chat, revision), writer.at),
    );
    undone.push(...changedIds(before, after, id));
    if (before.status === after.status) continue;
    if (after.status === "open") noteUse(here, after, chat.id);
    else {
      dropUses(here, id);
      // What was pending in a task that is no more is the chat's.
      if (wasNeverStarted(after)) changeRules(writer, (stored) => moveHolder(stored, id, chat.id));
    }
    updateHolder(writer, after);
  }
  return project === chat.here.project ? undone : [];
}

/** Linking handed the chat's pending rules to the task. If the link is undone, they come back. */
function takeRulesBack(chat: Chat, surviving: TaskPeriod[], removed: TaskPeriod[]): void {
  const isHere = ({ project, of }: TaskPeriod): boolean => project === chat.here.project && !of;
  const own = surviving.filter(isHere);
  const unlinked = own.slice(own.findLastIndex(({ task }) => task) + 1);
  const task = removed.find((each) => isHere(each) && each.task)?.task;
  if (!task || !unlinked.length) return;
  changeRules(lastingWriterOf(chat), (rules) => {
    const isUnlinked = (write: Authorship): boolean =>
      write.chat === chat.id && unlinked.some(({ revision }) => revision === write.told);
    const revisions = rules.writes?.filter(isUnlinked).map(({ rev }) => rev) ?? [];
    return takeBack(rules, task, chat.id, revisions);
  });
}

/** Repeating it is safe: once a cut is synced, nothing more is undone. */
export function syncChat(chat: Chat, given: number | undefined): Synced {
  // A side chat reads its parent's task. Its hooks learn here that it is one.
  if (isSideChat(chat))
    return {
      chat: addToLog(chat, { kind: "sync", sync: "done", side: true }),
      undone: [],
      warnings: [],
    };
  const inherited = parentStretches(chat);
  const stretches = inherited.length ? inherited : (chat.state.stretches ?? []);
  if (given !== undefined) requireRealRevision(chat, stretches, given);
  const isCut =
    chat.memory.sync === "pending" || chat.memory.sync === "missed" || inherited.length > 0;
  if (!isCut) return { chat, undone: [], warnings: [] };
  if (chat.memory.sync === "missed" && !inherited.length && given === undefined) {
    return { chat: addToLog(chat, { kind: "sync", sync: "done" }), undone: [], warnings: [] };
  }

  const revision = lastSurviving(chat, stretches, given);
  const cutAt = forkedAt(chat);
  const workedOnSince = (period: TaskPeriod): boolean =>
    period === stretches.at(-1) &&
    !!taskOf(chat, period)?.writes?.some((write) => write.chat === chat.id && write.at > cutAt);
  const surviving = stretches.filter(
    (each) => each.revision <= revision || each.at > cutAt || workedOnSince(each),
  );
  const affected = stretches
    .slice(
      Math.max(
        0,
        stretches.findLastIndex((each) => each.revision <= revision),
      ),
    )
    .filter(({ of }) => !of);

  const projects = [...new Set(affected.map(({ project }) => project))];
  const tasksIn = (project: string): string[] => [
    ...new Set(affected.flatMap((each) => (each.project === project && each.task) || [])),
  ];
  // A damaged file stops it before anything is written.
  for (const period of affected) taskOf(chat, period);
  for (const project of projects) readRules({ data: chat.data, project });
  const undone = projects.flatMap((project) =>
    undoInProject(chat, project, tasksIn(project), revision),
  );

  const removed = stretches.filter((each) => !surviving.includes(each));
  takeRulesBack(chat, surviving, removed);

  const result = stretches.length ? takeOver(chat, surviving, revision) : { chat, warnings: [] };
  const [firstRemoved] = removed;
  const wasCarried = firstRemoved?.carried
    ? { project: firstRemoved.project, task: firstRemoved.carried }
    : undefined;
  const carried = result.chat.task ? undefined : (wasCarried ?? parentCarried(chat));
  return {
    ...result,
    chat: addToLog(result.chat, { kind: "sync", sync: "done", carried }),
    undone,
  };
}
