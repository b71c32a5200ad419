import { basename } from "../../base/builtins.ts";
import { stat } from "../../base/files.ts";
import { Refusal } from "../../base/refusal.ts";
import { plural } from "../../base/words.ts";
import { warningOnCommand } from "../../core/items/commands.ts";
import { commandsToTake } from "../../core/items/file-commands.ts";
import { noteOn, type Source } from "../../core/items/sources.ts";
import { importAll, noteExport } from "../../operations/items/import-and-export.ts";
import { holdsData } from "../../operations/items/read-list.ts";
import { warningOnReach } from "../../operations/project/find-project.ts";
import { restoreProject } from "../../operations/project/restore-backup.ts";
import { requireYes } from "../ask.ts";
import {
  atMostOne,
  type Command,
  DATA_FLAG,
  EXACT_FLAG,
  misuse,
  type Options,
  YES_FLAG,
} from "../command.ts";
import { fromBackup, hasCommands, looksLikeJson, withoutCommands } from "../export/backup.ts";
import { sourceOf, withPast } from "../export/source.ts";
import type { Decoded } from "../import/decode.ts";
import { readDocument, requireBlock } from "../import/document.ts";
import { plan } from "../import/plan.ts";
import { ON_COMMANDS, previewBatch, previewLeftOut } from "../import/preview.ts";
import { readFile } from "../import/read-file.ts";
import { itemLine, say, sayAll } from "../terminal.ts";
import { sizeOf, Workspace } from "../workspace.ts";
import { kindOf, TARGET_FLAGS } from "./add.ts";

function importList({ text, guessed }: Decoded, file: string, options: Options): void {
  const workspace = new Workspace(options);
  const [kind, isPipe] = [kindOf(options), file === "-"];
  const all = !!(options.project || options.task || options.new) || undefined;
  const how = { all, block: !!options.block || undefined, kind };
  const from: Source = isPipe ? { mirrors: false } : sourceOf(workspace, file, how);
  const reading = { kind, exact: !!options.exact, path: from.file?.path };
  const { statements, leftOut, outside } = options.block
    ? requireBlock(file, reading)
    : { ...readDocument(text, reading), outside: undefined };
  const source: Source = {
    ...withPast(workspace, from, file, reading),
    mirrors: !!options.sync,
    withCommands: !!options["with-commands"],
    outside,
  };
  const fallback = `Imported from ${isPipe ? "a list" : basename(file)}`;
  const batches = plan(workspace, statements, source, options, fallback);
  const differences = batches.map(({ difference }) => difference);
  const additions = differences.flatMap(({ added }) => added);

  for (const batch of batches) previewBatch(batch, source, workspace.writer());
  if (batches.some(({ list, difference }) => list.id === "p" && difference.added.length))
    sayAll(warningOnReach(workspace.here), "red");
  const endedHere = differences.flatMap((difference) => [...difference.endedHere]).length;
  const known = statements.length - additions.length - endedHere;
  if (known) say(`Already there, or repeated: ${plural(known, "item")}.`);
  previewLeftOut(leftOut);
  const check = "If the letters above look wrong, save it as UTF-8.";
  if (guessed) say(`The file is not UTF-8, and was read as ${guessed}. ${check}`, "red");
  if (!statements.length && !leftOut.some(({ reason }) => reason) && !options.sync) {
    throw new Refusal(
      "bad_file",
      `${file} holds no list items or prose.`,
      'Put one statement on each line, starting with "- ".',
    );
  }

  const reworded = additions.filter(({ replaces }) => replaces).length;
  const added = plural(additions.length - reworded, "item");
  const fresh = new Set<unknown>(additions.map(({ statement }) => statement));
  const commands = differences
    .flatMap((difference) => commandsToTake(difference, source))
    .filter(({ statement }) => !fresh.has(statement));
  const restated = differences.flatMap(({ ticked, confirmed }) => [...ticked, ...confirmed]);
  const changed = reworded + restated.length + commands.length;
  const dropped = source.mirrors ? differences.flatMap(({ gone }) => gone).length : 0;
  const more = changed + dropped > 0;
  const isChange = additions.length > 0 || more;
  const question = `Add ${added}${more ? `, change ${changed} and drop ${dropped}` : ""}?`;
  if (isChange) requireYes(question, options);
  // Even an import that changes no item notes which of them the file has.
  if (isChange || batches.length)
    importAll(new Workspace(options, "create").writer(), batches, source);
  if (isChange) say(`Added ${added}${more ? `, changed ${changed} and dropped ${dropped}` : ""}.`);
  else say(source.mirrors ? "Nothing to change." : "Nothing to add.");
}

/** A sync of a shared file that no longer exists forgets its path. False for any other file. */
function stopSharing(file: string, options: Options): boolean {
  const workspace = new Workspace(options);
  const source = sourceOf(workspace, file);
  const { rules, tasks } = workspace.contents();
  const lists = [rules, ...tasks];
  if (!lists.some((list) => noteOn(list, source))) return false;
  say(`${file} is gone. Its items stay, and are no longer kept in step with it.`);
  requireYes("Forget this file?", options);
  noteExport(workspace.writer(), lists, [], source);
  say(`Forgot ${file}.`);
  return true;
}

function importBackup(text: string, options: Options): void {
  const backup = fromBackup(text);
  const { rules, tasks } = options["with-commands"] ? backup : withoutCommands(backup);
  if (options.task || options.new || options.kind || options.sync) {
    throw misuse("A backup is restored whole. Leave out --task, --new, --kind and --sync.");
  }
  const requireEmpty = (): void => {
    if (!holdsData(new Workspace(options).contents())) return;
    throw new Refusal(
      "has_data",
      "This project already has rules or tasks, so the backup was not restored.",
      "Import a Markdown export instead, or first erase them with `intent-loop forget --project`.",
    );
  };
  requireEmpty();
  const lists = tasks.map(({ id, title, items }) => ({ name: `task ${id}: ${title}`, items }));
  if (rules.items.length) lists.unshift({ name: "project rules", items: rules.items });
  for (const { name, items } of lists) {
    say(`To restore, with history, ${name}`, "bold");
    for (const item of items) {
      say(`  ${itemLine(item)}`);
      if (item.command)
        sayAll([`      Command: ${item.command}`, ...warningOnCommand(item.command)], "red");
    }
  }
  if (hasCommands(backup) && !options["with-commands"]) say(ON_COMMANDS, "red");
  requireYes("Restore this backup?", options);
  // A chat may have recorded something while the question was open.
  requireEmpty();
  const { store, here } = new Workspace(options, "create");
  restoreProject(store, here, rules, tasks);
  say(`Restored ${sizeOf({ rules, tasks })}.`);
}

export const importFile: Command = {
  name: "import",
  usage: "[--project] [--sync] [--yes] FILE",
  count: [1, 1],
  summary: "Add the statements of a Markdown or text file, or restore a JSON backup",
  details:
    "It shows what it will do, then asks. Without a flag, the headings of an export say where items go.",
  flags: {
    project: "All as rules for every chat in the project",
    ...TARGET_FLAGS,
    sync: "Also change and drop the items that came from this file, so that they match it",
    block: "Read only the marked block that `export --into` writes",
    "with-commands": "Also take the file's check commands, which `check` will run",
    "kind KIND": "The kind of items that have no label (default: constraint)",
    ...EXACT_FLAG,
    ...YES_FLAG,
    "dir DIR": "Import into the project of this folder (default: the current one)",
    ...DATA_FLAG,
  },
  example: "import --sync team-rules.md",
  run([file = ""], options) {
    atMostOne(options, "project", "task", "new");
    if (options.block && file === "-") throw misuse("--block needs a file.");
    if (options.sync && file === "-")
      throw misuse("--sync needs a file, by whose name it knows the items that came from it.");
    if (options.sync && !stat(file) && stopSharing(file, options)) return;
    const decoded = readFile(file);
    if (looksLikeJson(decoded.text)) importBackup(decoded.text, options);
    else importList(decoded, file, options);
  },
};
