// The JSON backup: a project's rules and tasks with their history, free of anything tied to one data folder's key.
import * as v from "valibot";
import { check } from "../../intent/check.ts";
import { Refusal } from "../../intent/refusal.ts";
import { cleanText, Item, LIMITS, Sheet, Task } from "../../intent/schema.ts";
import { serialOf, sheetOf } from "../../intent/sheet.ts";
import { clean } from "../../intent/text.ts";
import { newProjectId, pointAt } from "../../ledger/places.ts";
import { rulesStore, taskStore } from "../../ledger/project.ts";
import { noteUse } from "../../ledger/recent.ts";
import { join, realpathSync, renameSync, rmSync } from "../../store/builtins.ts";
import { set } from "../../store/keyval.ts";
import { findRoot } from "../../store/place.ts";
import { notSaved } from "../../store/problems.ts";
import { ifPossible } from "../../store/publish.ts";
import type { Workspace } from "../workspace.ts";
import { badLine } from "./decode.ts";

const BACKUP_FORMAT = 1;

const Items = v.pipe(
  v.array(v.object({ ...Item.entries, text: cleanText(LIMITS.text), why: v.optional(cleanText(LIMITS.why)) })),
  v.maxLength(LIMITS.items, `must hold at most ${LIMITS.items} items`),
);

const Backup = v.object({
  intentLoopBackup: v.literal(BACKUP_FORMAT),
  rules: v.object({ ...Sheet.entries, id: v.literal("p"), items: Items }),
  tasks: v.array(v.object({ ...v.omit(Task, ["worktree", "startedBy"]).entries, title: cleanText(LIMITS.title), items: Items })),
});

export type Backup = v.InferOutput<typeof Backup>;

export function toBackup(rules: Sheet, tasks: Task[]): object {
  return { intentLoopBackup: BACKUP_FORMAT, rules, tasks: tasks.map((task) => ({ ...task, worktree: undefined, startedBy: undefined })) };
}

/** A backup with something put before it must fail as a backup, not pass as a list. */
export const looksLikeJson = (text: string): boolean => /^\s*(?:\{|\[\s*["{[])/.test(text) || text.includes('"intentLoopBackup":');

function parseJson(text: string): unknown {
  try {
    // Notes get the same folding and masking as the fields that the schema names.
    return JSON.parse(text, (name, value) => (name === "note" && typeof value === "string" ? clean(value.slice(0, LIMITS.raw)) : value));
  } catch (error) {
    const position = Number((error as Error).message.match(/position (\d+)/)?.[1] ?? text.trimEnd().length);
    throw badLine(
      text.slice(0, position).split("\n").length,
      "or one before it is not valid JSON, so this backup is cut short or damaged. Export it again.",
    );
  }
}

function hasSoundIds({ id, next, items }: Sheet): boolean {
  return items.every((item, at) => sheetOf(item.id) === id && serialOf(item.id) < serialOf(items[at + 1]?.id ?? `${next}`));
}

export function fromBackup(text: string): Backup {
  const parsed = (parseJson(text) ?? {}) as { intentLoopBackup?: unknown };
  const refuse = (problem: string): Refusal => new Refusal("bad_file", `${problem} Nothing was changed.`);
  if (typeof parsed.intentLoopBackup !== "number")
    throw refuse("Line 1 opens JSON that is not a backup. Give a list, or the output of `export --json`.");
  if (parsed.intentLoopBackup > BACKUP_FORMAT) throw refuse("This backup was written by a newer Intent Loop. Upgrade to restore it.");
  let backup: Backup;
  try {
    backup = check(Backup, parsed, "The backup");
  } catch (error) {
    throw new Refusal("bad_file", (error as Refusal).message);
  }
  const sheets = [backup.rules, ...backup.tasks];
  const ids = sheets.map(({ id }) => id);
  const unsound = sheets.find((sheet, at) => !hasSoundIds(sheet) || ids.indexOf(sheet.id) !== at);
  if (unsound)
    throw refuse(`The backup has repeated or misplaced ids in ${unsound.id === "p" ? "its rules" : unsound.id}. Export it again.`);
  return backup;
}

/** Builds the project apart, then points this place at it in one write, so a restore is whole or absent. */
export function restore({ vault, worktree, folder }: Workspace, backup: Backup): void {
  const { data } = vault;
  const id = newProjectId();
  const staged = { data, id: `${id}.tmp` };
  const [from, to] = [join(data, "store", "projects", staged.id), join(data, "store", "projects", id)];
  const changedAt = (task: Backup["tasks"][number]): number =>
    task.items.reduce((latest, item) => Math.max(latest, item.history.at(-1)?.at ?? 0), task.startedAt);
  try {
    set("rules", backup.rules, rulesStore(staged));
    for (const task of backup.tasks.toSorted((a, b) => changedAt(a) - changedAt(b))) {
      set(task.id, { ...task, worktree }, taskStore(staged));
      if (task.status === "open") noteUse(staged, { id: task.id, worktree }, changedAt(task));
    }
    renameSync(from, to);
    pointAt(vault, findRoot(realpathSync(folder))[0], id);
  } catch (error) {
    for (const path of [from, to]) ifPossible(() => rmSync(path, { recursive: true }));
    throw error instanceof Refusal ? error : notSaved(data, error);
  }
}
