import * as v from "valibot";
import { check } from "../../intent/check.ts";
import { confirm as confirmItem, holds } from "../../intent/confirm.ts";
import { describe, present } from "../../intent/present.ts";
import { Refusal } from "../../intent/refusal.ts";
import { taskName } from "../../intent/render.ts";
import { type Citation, cleanText, type Item, ItemId, LIMITS, type Sheet, type Status, TaskId } from "../../intent/schema.ts";
import { findItem, openCriteria, sheetOf, withTaskStatus } from "../../intent/sheet.ts";
import { changeStatus } from "../../intent/status.ts";
import { latestResult } from "../../ledger/chats.ts";
import { changeSheet, changeTask, closeTask, readSheet } from "../../ledger/project.ts";
import { noteUse, recentStore } from "../../ledger/recent.ts";
import { readCandidates } from "../../store/candidates.ts";
import { get } from "../../store/keyval.ts";
import { ifPossible } from "../../store/publish.ts";
import { type Command, misuse, type Options, PLACE_FLAGS } from "../command.ts";
import { say } from "../terminal.ts";
import { chooseTask, openWorkspace, type Workspace } from "../workspace.ts";

type Edit = <S extends Sheet>(sheet: S, id: string, workspace: Workspace) => S;

/** Tries the edit on every id before it writes any. Prints every item that it changed, named or not. */
function editItems(given: string[], options: Options, outcome: string, edit: Edit): void {
  const task = given.find((id) => v.is(TaskId, id));
  if (task) throw misuse(`${task} is a task. Give an item id such as ${task}.1, or end the task with \`intent-loop close ${task}\`.`);
  const ids = given.map((id) => check(ItemId, id, "Each id"));
  const workspace = openWorkspace(options);
  const idsIn = (sheet: string): string[] => ids.filter((id) => sheetOf(id) === sheet);
  let before = new Set<Item>();
  const editAll = <S extends Sheet>(sheet: S): S => {
    before = new Set(sheet.items);
    return idsIn(sheet.id).reduce((current, id) => edit(current, id, workspace), sheet);
  };
  const sheets = [...new Set(ids.map(sheetOf))];
  for (const sheet of sheets) editAll(readSheet(workspace.project, sheet));
  for (const sheet of sheets) {
    for (const item of changeSheet(workspace.project, sheet, editAll).items) {
      if (ids.includes(item.id)) say(`${before.has(item) ? "No change" : outcome}: ${describe(present(item))}`);
      else if (!before.has(item)) say(`Also changed: ${describe(present(item))}`);
    }
  }
}

/** The newest result in the chat that last worked on a task. */
function resultOf({ project, worktree }: Workspace, task: string): Citation | undefined {
  let result: Citation | undefined;
  ifPossible(() => {
    const use = get(worktree, recentStore(project))?.find((each) => each.task === task);
    result = use && latestResult(readCandidates(project.data, use.chat));
  });
  return result;
}

const NOTE_FLAG = { "note TEXT": "A note for the item's history" };

function setStatus(ids: string[], options: Options, status: Status, outcome: string): void {
  const note = options.note && check(cleanText(LIMITS.text), options.note, "The note");
  editItems(ids, options, outcome, (sheet, id, workspace) =>
    changeStatus(sheet, { id, status, basis: "user", note }, { at: Date.now(), cites: resultOf(workspace, sheet.id) }),
  );
}

const ON_ITEMS: Pick<Command, "usage" | "count" | "flags"> = {
  usage: "ID...",
  count: [1, Number.POSITIVE_INFINITY],
  flags: { ...NOTE_FLAG, ...PLACE_FLAGS },
};

export const accept: Command = {
  ...ON_ITEMS,
  name: "accept",
  summary: "End an item as finished, so that it is not done again",
  example: "accept t1.3",
  run(ids, options) {
    setStatus(ids, options, "accepted", "Finished, so no longer in force");
    say(`To undo: intent-loop reopen ${ids.join(" ")}. To agree with a guess or a pending rule, use confirm.`, "dim");
  },
};

export const drop: Command = {
  ...ON_ITEMS,
  name: "drop",
  summary: "Withdraw an item; it stays in the history",
  example: "drop t1.3",
  run: (ids, options) => setStatus(ids, options, "dropped", "No longer in force"),
};

export const reopen: Command = {
  ...ON_ITEMS,
  name: "reopen",
  usage: "ID... | TASK",
  summary: "Put an ended item back in force, or open a closed task again",
  example: "reopen t1.3",
  run(ids, options) {
    if (ids.length > 1 || !v.is(TaskId, ids[0])) return setStatus(ids, options, "open", "Open again");
    const { project } = openWorkspace(options);
    const task = changeTask(project, ids[0], (stored) => withTaskStatus(stored, "open"));
    ifPossible(() => noteUse(project, task, Date.now()));
    say(`${taskName(task)} is open. To work on it, ask Codex to continue ${task.id}.`);
  },
};

export const confirm: Command = {
  ...ON_ITEMS,
  name: "confirm",
  summary: "Confirm a pending rule or rule change, or make an agent's guess your own",
  flags: { "for TASK": "Only the change that this task, or chat, asked for", ...PLACE_FLAGS },
  example: "confirm p2",
  run(ids, options) {
    editItems(ids, options, "Confirmed", (sheet, id) => {
      // What a chat held has passed to its task, if it has started one since.
      const holder = options.for && (v.is(TaskId, options.for) || holds(findItem(sheet, id), options.for)) ? options.for : undefined;
      return confirmItem(sheet, id, { at: Date.now(), holder });
    });
  },
};

export const close: Command = {
  name: "close",
  usage: "[TASK]",
  count: [0, 1],
  summary: "Close a task, so that it is no longer restored or offered",
  flags: { "task ID": "The same as TASK (default: the only open one)", ...PLACE_FLAGS },
  example: "close t1",
  run([id], options) {
    const workspace = openWorkspace(options);
    const chosen = chooseTask(workspace, id ?? options.task);
    if (!chosen) throw new Refusal("no_task", "No task is open here. `intent-loop show --history` lists the closed ones.");
    const task = closeTask(workspace.project, chosen.id);
    say(chosen.status === "closed" ? `${taskName(task)} was closed already.` : `Closed ${taskName(task)}.`);
    for (const item of openCriteria(task)) say(`Still open: ${describe(present(item))}`);
  },
};
