import { describe, present } from "../../intent/present.ts";
import { Refusal } from "../../intent/refusal.ts";
import { KIND_LABELS } from "../../intent/render.ts";
import { LIMITS } from "../../intent/schema.ts";
import { canBeDone } from "../../intent/sheet.ts";
import { clean, plural } from "../../intent/text.ts";
import { partly } from "../../ledger/record.ts";
import { basename, readFileSync } from "../../store/builtins.ts";
import { stat } from "../../store/files.ts";
import { atMostOne, type Command, DATA_FLAG, misuse, type Options, YES_FLAG } from "../command.ts";
import { holdsData, readContents } from "../contents.ts";
import { fromBackup, looksLikeJson, restore } from "../exchange/backup.ts";
import { badLine, decodeText } from "../exchange/decode.ts";
import { fromMarkdown } from "../exchange/markdown.ts";
import { type Batch, plan, store } from "../exchange/plan.ts";
import { requireYes, say } from "../terminal.ts";
import { openWorkspace } from "../workspace.ts";
import { kindOf, TARGET_FLAGS } from "./add.ts";

const FILE_LIMIT = { listCharacters: 4_000_000, bytes: 200_000_000 };

function readText(file: string): string {
  if (file === "-") return decodeText(readFileSync(0));
  const found = stat(file);
  if (!found?.isFile()) throw new Refusal("bad_file", `${file} is not a file. Give the path of a list or a backup, or - to read a pipe.`);
  if (found.size > FILE_LIMIT.bytes)
    throw new Refusal("bad_file", `${file} is too large: the limit is ${FILE_LIMIT.bytes} bytes. Nothing was changed.`);
  return decodeText(readFileSync(file));
}

/** [1, 2, 3, 7] as "1-3, 7". */
function ranges(numbers: number[]): string {
  const starts = numbers.filter((number, at) => numbers[at - 1] !== number - 1);
  const ends = numbers.filter((number, at) => numbers[at + 1] !== number + 1);
  return starts.map((start, at) => (start === ends[at] ? `${start}` : `${start}-${ends[at]}`)).join(", ");
}

function preview({ name, statements }: Batch): void {
  say(`To add to ${name}:`, "bold");
  for (const [at, { draft, ticked, under }] of statements.entries()) {
    if (under && under !== statements[at - 1]?.under) say(`  From under "${under}", which is not stored with them:`, "dim");
    const tick = canBeDone(draft.kind) ? " [done]" : " [ticked, but added as in force; --kind goal would mark it done]";
    say(`    ${KIND_LABELS[draft.kind]}: ${draft.text}${draft.why ? ` (why: ${draft.why})` : ""}${ticked ? tick : ""}`);
  }
}

function importList(text: string, file: string, options: Options): void {
  if (text.length > FILE_LIMIT.listCharacters) {
    const line = text.slice(0, FILE_LIMIT.listCharacters).split("\n").length;
    throw badLine(line, `is past the limit of ${FILE_LIMIT.listCharacters} characters, so the list is too large. Split the file.`);
  }
  const { statements, skipped } = fromMarkdown(text, kindOf(options) ?? "constraint");
  if (!statements.length) throw new Refusal("bad_file", `${file} holds no list items. Put one statement on each line, starting with "- ".`);
  const fallback = [...clean(`Imported from ${file === "-" ? "a list" : basename(file)}`)].slice(0, LIMITS.title).join("");
  const batches = plan(openWorkspace(options), statements, options, fallback);
  const count = batches.reduce((sum, batch) => sum + batch.statements.length, 0);
  batches.forEach(preview);
  if (count < statements.length) say(`Already there, or repeated: ${plural(statements.length - count, "item")}.`);
  if (skipped.length) say(`Skipped, as not list items: ${skipped.length === 1 ? "line" : "lines"} ${ranges(skipped)}.`);
  if (count) requireYes(`Add ${plural(count, "item")}?`, !!options.yes);
  for (const [done, batch] of batches.entries()) {
    try {
      store(openWorkspace(options, "create"), batch);
    } catch (error) {
      throw done ? partly(`The items before those for ${batch.name} were saved`, error) : error;
    }
  }
  say(count ? `Added ${plural(count, "item")}.` : "Nothing to add.");
}

function importBackup(text: string, options: Options): void {
  const backup = fromBackup(text);
  if (options.task || options.new || options.kind) throw misuse("A backup is restored whole. Leave out --task, --new and --kind.");
  const requireEmpty = (): void => {
    if (!holdsData(readContents(openWorkspace(options)))) return;
    const advice = "Import a Markdown export instead, or first erase them with `intent-loop forget --project`.";
    throw new Refusal("has_data", `This project already has rules or tasks, so the backup was not restored. ${advice}`);
  };
  requireEmpty();
  const sheets = [
    { name: "project rules", ...backup.rules },
    ...backup.tasks.map((task) => ({ name: `task ${task.id}: ${task.title}`, ...task })),
  ];
  for (const { name, items } of sheets.filter((sheet) => sheet.id !== "p" || sheet.items.length)) {
    say(`To restore, with history, ${name}`, "bold");
    for (const item of items) say(`  ${describe(present(item))}`);
  }
  requireYes("Restore this backup?", !!options.yes);
  // A chat may have recorded something while the question was open.
  requireEmpty();
  restore(openWorkspace(options, "create"), backup);
  say(`Restored ${plural(backup.rules.items.length, "rule")} and ${plural(backup.tasks.length, "task")}.`);
}

export const importFile: Command = {
  name: "import",
  usage: "[--project] [--yes] FILE",
  count: [1, 1],
  summary: "Add the items of a Markdown or plain list, or restore a JSON backup",
  details: "It shows what it will add, then asks. Without a flag, the headings of an export say where items go.",
  flags: {
    project: "All as rules for every chat in the project",
    ...TARGET_FLAGS,
    "kind KIND": "The kind of items that have no label (default: constraint)",
    ...YES_FLAG,
    "dir DIR": "Import into the project of this folder (default: the current one)",
    ...DATA_FLAG,
  },
  example: "import --project team-rules.md",
  run([file = ""], options) {
    atMostOne(options, "project", "task", "new");
    const text = readText(file);
    if (looksLikeJson(text)) importBackup(text, options);
    else importList(text, file, options);
  },
};
