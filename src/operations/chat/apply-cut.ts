// After a rewind or a fork, the model says which revision it can still see. This gathers the facts,
// has them planned, and writes the plan.

import {
  type CutPlan,
  planCut,
  removedRevisions,
  requireRealRevision,
} from "../../core/history/plan-cut.ts";
import { describeUndoing, type Removal, undo } from "../../core/history/undo.ts";
import type { ItemId, ProjectId } from "../../core/items/ids.ts";
import { isTask } from "../../core/items/list.ts";
import type { ItemList } from "../../core/items/schema.ts";
import type { LogEntry } from "../../store/records/log.ts";
import { readRules } from "../items/read-list.ts";
import { editList } from "../items/write-list.ts";
import { dropUses, noteUse } from "../project/activity.ts";
import { addToLog, type Chat, isSideChat, parentMemory } from "./chat.ts";
import { type Copied, takeOver, taskOf } from "./fork.ts";
import { setPaused } from "./pause.ts";
import { lastingWriterOf, lastRevision, owesSync, parentPeriods } from "./periods.ts";

const STILL_PAUSED =
  "Intent Loop is still paused in this chat, whether or not the rewind removed that request. Tell the user.";
const UNPAUSED = "The rewind removed the pause, so Intent Loop is on again.";

interface AppliedCut extends Copied {
  /** The ids of the items that were taken away, brought back or otherwise changed. */
  undone: ItemId[];
  /** Set if no hook has noted a cut, though there may be something to undo. */
  isUnsure?: boolean;
}

/** A project's rules and the tasks that a plan affects there, and what it removes from them. */
function removalIn(chat: Chat, project: ProjectId, plan: CutPlan): Removal {
  const { cutAt } = chat.memory;
  const periods = plan.affected.filter((period) => period.project === project);
  const tasks = new Map(periods.map((period) => [period.task, taskOf(chat, period)]));
  const rules = readRules({ data: chat.data, project });
  const lists = [rules, ...[...tasks.values()].filter((task) => !!task)];
  const removed = new Map(
    lists.map((list) => [list.id, removedRevisions(list, { chat: chat.id, cutAt }, plan.revision)]),
  );
  return { at: Date.now(), lists, isRemoved: (list, rev) => !!removed.get(list)?.has(rev) };
}

function undoInProject(
  chat: Chat,
  project: ProjectId,
  removal: Removal,
): { undone: ItemId[]; remarks: string[] }[] {
  const isHere = project === chat.here.project;
  const here = isHere ? chat.here : { data: chat.data, project, worktree: chat.here.worktree };
  // No later rewind undoes an undoing: the turns that it was for are gone for good.
  const writer = { ...lastingWriterOf(chat), here };
  const changes = removal.lists.map(({ id }) =>
    editList(writer, id, (list: ItemList) => ({ list: undo(list, removal) })),
  );
  for (const { before, after } of changes) {
    if (!isTask(before) || !isTask(after) || before.status === after.status) continue;
    if (after.status === "open") noteUse(here, after, chat.id);
    else dropUses(here, after.id);
  }
  if (!isHere) return [];
  return changes.map(({ before, after }) => describeUndoing(before, after, removal));
}

/** A pause is undone if it surely came after the cut. Otherwise the user is to hear of it. */
function followPause(chat: Chat, revision: number, turn?: string): Copied {
  const { paused, pausedAfter = 0 } = chat.state;
  if (!paused) return { chat, warnings: [] };
  if (revision >= pausedAfter) return { chat, warnings: [STILL_PAUSED] };
  return { chat: setPaused(chat, false, turn), warnings: [UNPAUSED] };
}

/** Repeating it is safe: once a cut is synced, nothing more is undone. */
export function applyCut(chat: Chat, given: number | undefined, turn?: string): AppliedCut {
  const done = (synced: Chat, more: Partial<LogEntry> = {}): Chat =>
    addToLog(synced, { kind: "note", sync: "done", ...more });
  // A side chat reads its parent's task. Its hooks learn here that it is one.
  if (isSideChat(chat)) return { chat: done(chat, { side: true }), undone: [], warnings: [] };
  const inherited = parentPeriods(chat);
  const periods = inherited.length ? inherited : (chat.state.periods ?? []);
  // The revision cannot be checked for a forgotten task, or a fork of a fork that made no call.
  const last = periods.at(-1);
  const isKnown = last ? !last.task || !!taskOf(chat, last) : !chat.parent;
  if (isKnown) requireRealRevision(given, lastRevision(chat));
  if (chat.memory.sync === "missed" && !inherited.length && given === undefined)
    return { chat: done(chat), undone: [], warnings: [] };

  const { cutAt, compactedAt, sync } = chat.memory;
  const plan = planCut({
    chat: chat.id,
    window: chat.window,
    cutAt,
    compactedAt,
    given,
    isPrompt: sync === "pending",
    periods,
    taskOf: (period) => taskOf(chat, period),
    seenByParent: parentMemory(chat)?.seenRevision,
  });
  // Everything is read first, so a damaged file stops it before anything is written.
  const projects = [...new Set(plan.affected.map(({ project }) => project))];
  const removals = new Map(projects.map((project) => [project, removalIn(chat, project, plan)]));
  if (!owesSync(chat) && !inherited.length) {
    const isUnsure = [...removals.values()].some((removal) =>
      removal.lists.some((list) => undo(list, removal) !== list),
    );
    return { chat, undone: [], warnings: [], isUnsure };
  }

  const results = [...removals].flatMap(([project, removal]) =>
    undoInProject(chat, project, removal),
  );
  const copied = periods.length ? takeOver(chat, plan) : { chat, warnings: [] };
  const unpaused = followPause(copied.chat, plan.revision, turn);
  const [first] = plan.removed;
  const wasCarried = first?.carried ? { project: first.project, task: first.carried } : undefined;
  const carried = copied.chat.task ? undefined : (wasCarried ?? parentMemory(chat)?.carried);
  const undone = results.flatMap((result) => result.undone);
  const remarks = results.flatMap((result) => result.remarks);
  const warnings = [...remarks, ...copied.warnings, ...unpaused.warnings];
  return { ...copied, chat: done(unpaused.chat, { carried }), undone, warnings };
}
