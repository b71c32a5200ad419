// The JSON backup: a project's rules and tasks with their history, free of anything that is tied
// to one data folder's key.

import * as v from "valibot";
import { orRefusal, Refusal } from "../../base/refusal.ts";
import { ShellCommand } from "../../core/items/commands.ts";
import { listIdOf, serialOf } from "../../core/items/ids.ts";
import { cleanText, exactText, listOf } from "../../core/items/input.ts";
import { HistoryEntry, Item, ItemList, LIMITS, Task } from "../../core/items/schema.ts";
import { fold } from "../../core/items/text.ts";
import { validate } from "../../core/items/validate.ts";
import { mask } from "../../core/mask/mask.ts";
import { upgradeBackup } from "../../operations/migration/upgrade-lists.ts";
import { badFile, badLine, lineAt } from "../import/decode.ts";

const BACKUP_FORMAT = 4;

const itemWith = (field: typeof cleanText) =>
  v.object({
    ...Item.entries,
    text: field(LIMITS.text),
    why: v.optional(field(LIMITS.why)),
    context: v.optional(field(LIMITS.context)),
    command: v.optional(ShellCommand),
    history: v.pipe(
      v.array(v.object({ ...HistoryEntry.entries, why: v.optional(field(LIMITS.why)) })),
      v.minLength(1, "must not be empty"),
    ),
  });

/** Words that the user stored with --exact stay as they are. */
const BackupItem = v.lazy((item) =>
  itemWith((item as Item | undefined)?.exact === true ? exactText : cleanText),
);
const Items = listOf(BackupItem, LIMITS.items, "items");

const Backup = v.object({
  rules: v.object({
    ...v.omit(ItemList, ["writes", "files"]).entries,
    id: v.literal("p"),
    items: Items,
  }),
  tasks: v.array(
    v.object({
      ...v.omit(Task, ["worktree", "startedBy", "writes", "files"]).entries,
      title: cleanText(LIMITS.title),
      items: Items,
    }),
  ),
});

export type Backup = v.InferOutput<typeof Backup>;

export const hasCommands = ({ rules, tasks }: { rules: ItemList; tasks: ItemList[] }): boolean =>
  [rules, ...tasks].some(({ items }) => items.some(({ command }) => command));

export function withoutCommands(backup: Backup): Backup {
  const strip = <L extends ItemList>(list: L): L => ({
    ...list,
    items: list.items.map((item) => ({ ...item, command: undefined, fileCommands: undefined })),
    runs: undefined,
  });
  return { ...backup, rules: strip(backup.rules), tasks: backup.tasks.map(strip) };
}

export function toBackup(rules: ItemList, tasks: Task[]): object {
  const portable = (list: ItemList): object => ({
    ...list,
    items: list.items.map((item) => ({ ...item, unmasked: undefined })),
    writes: undefined,
    files: undefined,
    worktree: undefined,
    startedBy: undefined,
  });
  return { intentLoopBackup: BACKUP_FORMAT, rules: portable(rules), tasks: tasks.map(portable) };
}

/**
 * A backup with something put before it must fail as a backup, not pass as a list. No line of JSON
 * starts with a bullet, so a list may show some.
 */
export function looksLikeJson(text: string): boolean {
  const opensAsJson = /^(?:[{[][\s{[]*"|\{\s*\}?$)/.test(text.trim());
  const hasBackupField = /^[ \t{]*"intentLoopBackup": *\d/m.test(text);
  return (opensAsJson || hasBackupField) && !/^[ \t]*(?:[-*+•]|\d+[.)])[ \t]/m.test(text);
}

function parseJson(text: string): unknown {
  try {
    // Notes get the same folding and masking as the fields that the schema names.
    return JSON.parse(text, (name, value) =>
      name === "note" && typeof value === "string" ? mask(fold(value.slice(0, LIMITS.raw))) : value,
    );
  } catch (error) {
    const position = (error as Error).message.match(/position (\d+)/)?.[1] ?? text.trimEnd().length;
    throw badLine(
      lineAt(text, Number(position)),
      "or one before it is not valid JSON, so this backup is cut short or damaged. Export it again.",
    );
  }
}

type Ids = Pick<ItemList, "id" | "next" | "items">;

/** Ids rise, and an item amends only an earlier one, so amendments cannot form a circle. */
function hasSoundIds({ id, next, items }: Ids): boolean {
  return items.every(
    (item, at) =>
      listIdOf(item.id) === id &&
      (!item.amends ||
        (listIdOf(item.amends) === id && serialOf(item.amends) < serialOf(item.id))) &&
      serialOf(item.id) < serialOf(items[at + 1]?.id ?? `${next}`),
  );
}

function requireSoundIds(lists: Ids[]): void {
  const lastWithId = new Map(lists.map((list) => [list.id, list]));
  const unsound = lists.find((list) => !hasSoundIds(list) || lastWithId.get(list.id) !== list);
  if (!unsound) return;
  throw badFile(
    `The backup has repeated or misplaced ids, or amendments that form a circle, in ${unsound.id === "p" ? "its rules" : unsound.id}. Export it again.`,
  );
}

export function fromBackup(text: string): Backup {
  const parsed = (parseJson(text) ?? {}) as { intentLoopBackup?: unknown };
  if (typeof parsed.intentLoopBackup !== "number")
    throw badLine(
      1,
      "opens JSON that is not a backup. Give a list, or the output of `export --json`.",
    );
  if (parsed.intentLoopBackup > BACKUP_FORMAT)
    throw badFile("This backup was written by a newer Intent Loop. Upgrade to restore it.");
  const backup = orRefusal(() => {
    const isOlder = (parsed.intentLoopBackup as number) < BACKUP_FORMAT;
    return validate(
      Backup,
      isOlder ? upgradeBackup(parsed, requireSoundIds) : parsed,
      "The backup",
    );
  });
  if (backup instanceof Refusal) throw new Refusal("bad_file", backup.message);
  requireSoundIds([backup.rules, ...backup.tasks]);
  return backup;
}
