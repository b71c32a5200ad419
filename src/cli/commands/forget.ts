import { isRefusal, orRefusal, Refusal } from "../../base/refusal.ts";
import { plural } from "../../base/words.ts";
import { listIdOf } from "../../core/items/ids.ts";
import { type Task, TaskOrItemIdSchema } from "../../core/items/schema.ts";
import { taskName } from "../../core/items/task.ts";
import { validate } from "../../core/items/validate.ts";
import { erase, itemsToErase, setAsideFiles } from "../../operations/erase/erase.ts";
import { wipeAll, wipeProject } from "../../operations/erase/wipe.ts";
import { readList } from "../../operations/items/read-list.ts";
import { idFollower } from "../../operations/items/resolve-request.ts";
import { isUnused, openStore } from "../../operations/maintenance/data-folder.ts";
import { requireYes } from "../ask.ts";
import { type Command, misuse, type Options, WHERE_FLAGS, YES_FLAG } from "../command.ts";
import { itemLine, say, sayAll } from "../terminal.ts";
import { dataOf, sizeOf, Workspace } from "../workspace.ts";

const QUESTION = "Erase it for good?";
const OUT_OF_REACH = "Codex's own transcripts, your exports and your backups are not touched.";

/** No lines for an id that is gone already: erasing it again only clears old copies. */
function preview({ here }: Workspace, id: string): { lines: string[]; words: string } {
  const list = orRefusal(() => readList(here, listIdOf(id)));
  if (isRefusal(list, "not_found")) return { lines: setAsideFiles(here, id), words: "" };
  if (list instanceof Refusal) throw list;
  if (id === list.id) {
    const task = list as Task;
    const line = `task ${taskName(task)} with ${plural(task.items.length, "item")}`;
    return { lines: [line], words: task.title };
  }
  const items = itemsToErase(here, id);
  return { lines: items.map(itemLine), words: items.find((item) => item.id === id)?.text ?? "" };
}

function sayErased(what: string, warnings: string[]): void {
  say(`Erased${what}. ${OUT_OF_REACH}`);
  sayAll(warnings, "bold");
}

function forgetOne(given: string, options: Options): void {
  const workspace = new Workspace(options);
  const id = idFollower(workspace.here)(given);
  const { lines, words } = preview(workspace, id);
  sayAll(lines.map((line) => `To erase: ${line}`));
  if (lines.length) requireYes(QUESTION, options);
  const { erased, warnings } = erase(workspace.writer(), id, words);
  sayErased(` ${id === listIdOf(id) ? id : erased.join(", ")}`, warnings);
}

function forgetProject(options: Options): void {
  const workspace = new Workspace(options);
  say(`To erase: ${sizeOf(workspace.contents())} of this project, with their history`);
  requireYes(QUESTION, options);
  sayErased("", wipeProject(workspace.here));
}

function forgetAll(options: Options): void {
  const data = dataOf(options);
  if (isUnused(data)) throw new Refusal("not_found", `There is no Intent Loop data in ${data}.`);
  const opened = orRefusal(() => openStore(data));
  if (isRefusal(opened, "not_ours")) throw opened;
  say(`To erase: the rules, tasks, links and logs of every project, in ${data}`);
  requireYes(QUESTION, options);
  const remains = "Only the key, the settings, pauses and the last ids given out remain";
  sayErased(`. ${remains}`, wipeAll(data));
}

export const forget: Command = {
  name: "forget",
  usage: "ID | --project | --all",
  count: [0, 1],
  summary: "Erase an item, a task or everything from disk",
  details:
    "It asks first. An item goes with its earlier wordings. To withdraw an item and keep its history, use drop.",
  flags: {
    project: "Every rule and task of this project",
    all: "Everything, in every project",
    ...YES_FLAG,
    ...WHERE_FLAGS,
  },
  example: "forget t1.4",
  run([id], options) {
    if ([id, options.project, options.all].filter(Boolean).length !== 1)
      throw misuse("Give one of: an item or task id, --project, --all.");
    if (id) forgetOne(validate(TaskOrItemIdSchema, id, "The id"), options);
    else if (options.project) forgetProject(options);
    else forgetAll(options);
  },
};
