import { check } from "../../intent/check.ts";
import { MASK } from "../../intent/mask.ts";
import { describe, present } from "../../intent/present.ts";
import { Refusal } from "../../intent/refusal.ts";
import { kindLabelled, taskName } from "../../intent/render.ts";
import { Draft, ItemId, Kind } from "../../intent/schema.ts";
import { findItem, isRule, sheetOf } from "../../intent/sheet.ts";
import { createTask, readSheet } from "../../ledger/project.ts";
import { noteUse } from "../../ledger/recent.ts";
import { recordDrafts } from "../../ledger/record.ts";
import { ifPossible } from "../../store/publish.ts";
import { atMostOne, type Command, type Options, PLACE_FLAGS } from "../command.ts";
import { say } from "../terminal.ts";
import { checkTitle, chooseTask, namedTask, openWorkspace, requireOpen, type Workspace } from "../workspace.ts";

const WHY_FLAG = { "why TEXT": "The reason" };
export const TARGET_FLAGS = { "task ID": "To this task (default: the only open one)", "new TITLE": "To a new task with this title" };

/** Takes a kind by its name, or by the label that `show` prints. */
export function kindOf({ kind }: Options): Kind | undefined {
  return kind ? check(Kind, kindLabelled(kind) ?? kind.toLowerCase(), "--kind") : undefined;
}

const checkDraft = (fields: object, options: Options): Draft => check(Draft, { basis: "user", why: options.why, ...fields }, "The item");

function save({ project }: Workspace, task: Parameters<typeof noteUse>[1] | undefined, draft: Draft): void {
  const at = Date.now();
  for (const item of recordDrafts(project, task?.id, [draft], { at })) say(describe(present(item)));
  if (task) ifPossible(() => noteUse(project, task, at));
  if (`${draft.text}${draft.why}`.includes(MASK)) say(`A credential was stored as ${MASK}.`, "dim");
}

export const add: Command = {
  name: "add",
  usage: "[--project] TEXT",
  count: [1, 1],
  summary: "Add a requirement to a task, or a rule to the project",
  details: "A running chat learns of it at its next prompt.",
  flags: {
    project: "As a rule for every chat in the project",
    ...TARGET_FLAGS,
    "kind KIND": 'constraint (default), goal, criterion ("done when"), preference, rejected ("ruled out") or question',
    ...WHY_FLAG,
    ...PLACE_FLAGS,
  },
  example: 'add --project "Never force-push"',
  run([text], options) {
    atMostOne(options, "project", "task", "new");
    const draft = checkDraft({ text, kind: kindOf(options) ?? "constraint", scope: options.project ? "project" : "task" }, options);
    const title = options.new && checkTitle(options.new);
    const workspace = openWorkspace(options, options.project || title ? "create" : undefined);
    if (options.project) return save(workspace, undefined, draft);
    const task = title
      ? createTask(workspace.project, { title, worktree: workspace.worktree, startedAt: Date.now() })
      : chooseTask(workspace, options.task);
    if (!task)
      throw new Refusal("no_task", 'No task is open here. Add --project for a rule for every chat, or --new "TITLE" to start a task.');
    if (title) say(`Started ${taskName(task)}. To work on it, ask Codex to continue ${task.id}.`);
    return save(workspace, requireOpen(task), draft);
  },
};

export const replace: Command = {
  name: "replace",
  usage: "ID TEXT",
  count: [2, 2],
  summary: "Correct an item; the old wording is listed as no longer in force",
  flags: { "kind KIND": "Another kind (default: the old item's)", ...WHY_FLAG, ...PLACE_FLAGS },
  example: 'replace t1.2 "Keep the public API of billing/ unchanged"',
  run([given, text], options) {
    const id = check(ItemId, given, "The id");
    const workspace = openWorkspace(options);
    const old = findItem(readSheet(workspace.project, sheetOf(id)), id);
    const draft = checkDraft({ text, kind: kindOf(options) ?? old.kind, scope: isRule(id) ? "project" : "task", replaces: [id] }, options);
    save(workspace, isRule(id) ? undefined : requireOpen(namedTask(workspace, sheetOf(id))), draft);
  },
};
