import { check } from "../../intent/check.ts";
import { confirm as confirmItem } from "../../intent/confirm.ts";
import { describe, present } from "../../intent/present.ts";
import { Refusal } from "../../intent/refusal.ts";
import { taskName } from "../../intent/render.ts";
import { type Citation, cleanText, ItemId, LIMITS, type Sheet } from "../../intent/schema.ts";
import { findItem, openCriteria, sheetOf } from "../../intent/sheet.ts";
import { changeStatus } from "../../intent/status.ts";
import { latestResult } from "../../ledger/chats.ts";
import { changeSheet, closeTask, readSheet } from "../../ledger/project.ts";
import { recentStore } from "../../ledger/recent.ts";
import { readCandidates } from "../../store/candidates.ts";
import { get } from "../../store/keyval.ts";
import { ifPossible } from "../../store/publish.ts";
import { type Command, type Options, PLACE_FLAGS } from "../command.ts";
import { say } from "../terminal.ts";
import { chooseTask, openWorkspace, type Workspace } from "../workspace.ts";

type Edit = <S extends Sheet>(sheet: S, id: string, workspace: Workspace) => S;

/** Tries the edit on every id before it writes any. */
function editItems(given: string[], options: Options, edit: Edit): void {
  const ids = given.map((id) => check(ItemId, id, "Each id"));
  const workspace = openWorkspace(options);
  const idsIn = (sheet: string): string[] => ids.filter((id) => sheetOf(id) === sheet);
  const editAll = <S extends Sheet>(sheet: S): S => idsIn(sheet.id).reduce((current, id) => edit(current, id, workspace), sheet);
  const sheets = [...new Set(ids.map(sheetOf))];
  for (const sheet of sheets) editAll(readSheet(workspace.project, sheet));
  for (const sheet of sheets) {
    const changed = changeSheet(workspace.project, sheet, editAll);
    for (const id of idsIn(sheet)) say(describe(present(findItem(changed, id))));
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

function ending(name: string, status: "accepted" | "dropped", summary: string): Command {
  return {
    name,
    usage: "ID...",
    count: [1, Number.POSITIVE_INFINITY],
    summary,
    flags: { "note TEXT": "A note for the item's history", ...PLACE_FLAGS },
    example: `${name} t1.3`,
    run(ids, options) {
      const note = options.note && check(cleanText(LIMITS.text), options.note, "The note");
      editItems(ids, options, (sheet, id, workspace) =>
        changeStatus(sheet, { id, status, basis: "user", note }, { at: Date.now(), cites: resultOf(workspace, sheet.id) }),
      );
    },
  };
}

export const accept = ending("accept", "accepted", "Accept an item as finished, so that it is not done again");
export const drop = ending("drop", "dropped", "Withdraw an item; it stays in the history");

export const confirm: Command = {
  name: "confirm",
  usage: "ID...",
  count: [1, Number.POSITIVE_INFINITY],
  summary: "Confirm a pending rule or rule change, or make an agent's guess your own",
  flags: PLACE_FLAGS,
  example: "confirm p2",
  run: (ids, options) => editItems(ids, options, (sheet, id) => confirmItem(sheet, id, { at: Date.now() })),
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
    say(`Closed ${taskName(task)}.`);
    for (const item of openCriteria(task)) say(`Still open: ${describe(present(item))}`);
  },
};
