import { check } from "../../intent/check.ts";
import { withEndedTwins } from "../../intent/forget.ts";
import { describe, present } from "../../intent/present.ts";
import { Refusal } from "../../intent/refusal.ts";
import { taskName } from "../../intent/render.ts";
import { SheetOrItemId, type Task } from "../../intent/schema.ts";
import { sheetOf } from "../../intent/sheet.ts";
import { plural } from "../../intent/text.ts";
import { erase, setAsideFiles } from "../../ledger/erase.ts";
import { readSheet, taskStore } from "../../ledger/project.ts";
import { wipeAll, wipeProject } from "../../ledger/wipe.ts";
import { folderOf } from "../../store/keyval.ts";
import { type Command, misuse, type Options, PLACE_FLAGS, YES_FLAG } from "../command.ts";
import { readContents } from "../contents.ts";
import { requireYes, say } from "../terminal.ts";
import { dataOf, isUnused, openWorkspace, type Workspace } from "../workspace.ts";

const QUESTION = "Erase it for good?";
const OUT_OF_REACH = "Codex's own transcripts, your exports and your backups are not touched.";

/** Nothing for an id that is gone already: erasing it again only clears old copies, and needs no question. */
function preview({ project }: Workspace, id: string): string[] {
  try {
    const sheet = readSheet(project, sheetOf(id));
    if (id === sheet.id) return [`task ${taskName(sheet as Task)} with ${plural(sheet.items.length, "item")}`];
    return withEndedTwins(sheet, id).map((item) => describe(present(item)));
  } catch (error) {
    if (error instanceof Refusal && error.code === "not_found") return setAsideFiles(folderOf(id, taskStore(project)));
    throw error;
  }
}

function forgetOne(id: string, options: Options): void {
  const workspace = openWorkspace(options);
  const lines = preview(workspace, id);
  for (const line of lines) say(`To erase: ${line}`);
  if (lines.length) requireYes(QUESTION, !!options.yes);
  const { erased, warnings } = erase(workspace.project, id);
  say(`Erased ${id === sheetOf(id) ? id : erased.join(", ")}. ${OUT_OF_REACH}`);
  for (const warning of warnings) say(warning);
}

function forgetProject(options: Options): void {
  const workspace = openWorkspace(options);
  const { rules, tasks } = readContents(workspace);
  say(`To erase: ${plural(rules.items.length, "rule")} and ${plural(tasks.length, "task")} of this project, with their history`);
  requireYes(QUESTION, !!options.yes);
  wipeProject(workspace.project);
  say(`Erased. ${OUT_OF_REACH}`);
}

function forgetAll(options: Options): void {
  const data = dataOf(options);
  if (isUnused(data)) throw new Refusal("not_found", `There is no Intent Loop data in ${data}.`);
  say(`To erase: the rules, tasks, links and candidates of every project, in ${data}`);
  requireYes(QUESTION, !!options.yes);
  wipeAll(data);
  say(`Erased. Only the key and each chat's state, such as a pause, remain in that folder. ${OUT_OF_REACH}`);
}

export const forget: Command = {
  name: "forget",
  usage: "ID | --project | --all",
  count: [0, 1],
  summary: "Erase an item, a task or everything from disk",
  details: "It asks first. To withdraw an item and keep its history, use drop.",
  flags: { project: "Every rule and task of this project", all: "Everything, in every project", ...YES_FLAG, ...PLACE_FLAGS },
  example: "forget t1.4",
  run([id], options) {
    if ([id, options.project, options.all].filter(Boolean).length !== 1) throw misuse("Give one of: an item or task id, --project, --all.");
    if (id) forgetOne(check(SheetOrItemId, id, "The id"), options);
    else if (options.project) forgetProject(options);
    else forgetAll(options);
  },
};
