// The JSON backup: a project's rules and tasks with their history, free of anything that is tied
// to one data folder's key.
import * as v from "valibot";
import { orRefusal, Refusal } from "../../base/refusal.ts";
import { ShellCommand } from "../../core/items/commands.ts";
import { type Holder, listIdOf, serialOf } from "../../core/items/ids.ts";
import { cleanText, exactText, listOf } from "../../core/items/input.ts";
import { withoutHolders } from "../../core/items/remove-items.ts";
import {
  HistoryEntry,
  Item,
  ItemList,
  LIMITS,
  Task,
  TaskIdSchema,
} from "../../core/items/schema.ts";
import { fold } from "../../core/items/text.ts";
import { validate } from "../../core/items/validate.ts";
import { mask } from "../../core/mask/mask.ts";
import { pendingChanges } from "../../core/rules/pending.ts";
import { badFile, badLine, lineAt } from "../import/decode.ts";

const BACKUP_FORMAT = 3;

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
  intentLoopBackup: v.picklist([1, 2, BACKUP_FORMAT]),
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

/** Whether release 0.1.0, which drops the fields that it does not know, would misread an item. */
function needsFormat2({ context, amends, exact, history }: Item): boolean {
  const hasNewEntry = history.some(({ change }) => change === "restated" || change === "undone");
  return !!(context || amends || exact) || hasNewEntry;
}

/** Older releases take every stored change to a rule for one that is still pending. */
function portableItem(item: Item): Item {
  const pending = pendingChanges(item);
  return { ...item, unmasked: undefined, proposals: pending.length ? pending : undefined };
}

/** `isWhole`: it has every task. Otherwise what is pending anywhere else is left out. */
export function toBackup(allRules: ItemList, tasks: Task[], isWhole: boolean): object {
  const rules = isWhole
    ? allRules
    : withoutHolders(allRules, (holder) => !tasks.some(({ id }) => id === holder), Date.now()).list;
  const portable = (list: ItemList): object => ({
    ...list,
    items: list.items.map(portableItem),
    writes: undefined,
    closed: undefined,
    files: undefined,
    worktree: undefined,
    startedBy: undefined,
  });
  const isNew =
    [rules, ...tasks].some(({ items }) => items.some(needsFormat2)) ||
    tasks.some(({ checks, titleByAgent }) => checks || titleByAgent);
  const needsFormat3 =
    hasCommands({ rules, tasks }) ||
    tasks.some(({ items }) => items.some(({ standing }) => standing));
  return {
    intentLoopBackup: needsFormat3 ? BACKUP_FORMAT : isNew ? 2 : 1,
    rules: portable(rules),
    tasks: tasks.map(portable),
  };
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

/** Ids rise, and an item amends only an earlier one, so amendments cannot form a circle. */
function hasSoundIds({ id, next, items }: ItemList): boolean {
  return items.every(
    (item, at) =>
      listIdOf(item.id) === id &&
      (!item.amends ||
        (listIdOf(item.amends) === id && serialOf(item.amends) < serialOf(item.id))) &&
      serialOf(item.id) < serialOf(items[at + 1]?.id ?? `${next}`),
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
  const backup = orRefusal(() => validate(Backup, parsed, "The backup"));
  if (backup instanceof Refusal) throw new Refusal("bad_file", backup.message);
  const lists = [backup.rules, ...backup.tasks];
  const ids = lists.map(({ id }) => id);
  const unsound = lists.find((list, at) => !hasSoundIds(list) || ids.indexOf(list.id) !== at);
  if (unsound)
    throw badFile(
      `The backup has repeated or misplaced ids, or amendments that form a circle, in ${unsound.id === "p" ? "its rules" : unsound.id}. Export it again.`,
    );
  const tasks = new Set(ids);
  // Another task that came to have a missing task's id would inherit what was pending in it.
  const isMissing = (holder: Holder): boolean => v.is(TaskIdSchema, holder) && !tasks.has(holder);
  const rules = withoutHolders(backup.rules, isMissing, Date.now()).list;
  return { ...backup, rules: { ...rules, id: "p" } };
}
