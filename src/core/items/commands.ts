// The shell command that a user has put behind an item, and its results.
import * as v from "valibot";
import { hmac } from "../../base/hash.ts";
import { isLive } from "../history/state.ts";
import { mask, mayHoldSecret } from "../mask/mask.ts";
import { pendingChanges } from "../rules/pending.ts";
import type { ItemId } from "./ids.ts";
import { findItem, nextRevision, withItems } from "./list.ts";
import { type Check, type Item, type ItemList, LIMITS } from "./schema.ts";
import { visible } from "./text.ts";

/** One line with nothing hidden in it, so that what a person reads is what runs. */
export const ShellCommand = v.pipe(
  v.string(),
  v.trim(),
  v.minLength(1, "must not be empty"),
  v.maxLength(LIMITS.command, `must be at most ${LIMITS.command} characters; put it in a script`),
  v.check(
    (text) => visible(text) === text && !/[\n\u2028\u2029]/.test(text),
    "must be one line without control characters; put it in a script",
  ),
);

export const commandMark = (command?: string): string | undefined =>
  command && hmac("command", command).slice(0, 12);

/** A command must run as it was typed, so it cannot be masked. */
export function warningOnCommand(command: string): string[] {
  if (mask(command) === command && !mayHoldSecret(command)) return [];
  return [
    "The command seems to hold a credential. It is stored as it is, and the model and every export see it: take it from an environment variable instead.",
  ];
}

/** Whether an item is a new wording of another, even one that awaits the user's yes. */
const rewords = (item: Item, old: Item): boolean =>
  !!item.replaces?.includes(old.id) &&
  (old.replacedBy === item.id || pendingChanges(old).some(({ by }) => by === item.id));

/**
 * Sets an item's command, or with none takes it away. Its earlier and later wordings that had the
 * same one follow, so that no rewind or confirmation brings the old command back.
 */
export function withCommand<L extends ItemList>(list: L, id: ItemId, command?: string): L {
  const item = findItem(list, id);
  if (item.command === command) return list;
  const alike = list.items.filter((other) => other.command === item.command);
  const wordings = new Set([item]);
  for (const known of wordings)
    for (const other of alike)
      if (rewords(other, known) || (rewords(known, other) && !isLive(other))) wordings.add(other);
  return withItems(
    list,
    list.items.map((each) => (wordings.has(each) ? { ...each, command } : each)),
  );
}

/** The command that a correction of some items takes over. One that has ended gives none. */
export const commandOf = (items: Item[], replaced: ItemId[] = []): string | undefined =>
  items.find((item) => item.command && replaced.includes(item.id) && isLive(item))?.command;

/** Names each command that no longer runs because its item gave way to one with another. */
export function warningsOnDisplaced(written: { before: ItemList; after: ItemList }[]): string[] {
  const now = new Map<ItemId | undefined, Item>(
    written.flatMap(({ after }) => after.items.map((item) => [item.id, item])),
  );
  const hadCommand = written.flatMap(({ before }) =>
    before.items.filter((item) => item.command && isLive(item)),
  );
  const warnings = hadCommand.flatMap(({ id, command }) => {
    const heir = now.get(now.get(id)?.replacedBy);
    return heir?.command && heir.command !== command
      ? `${heir.id} is checked by: ${heir.command}. The command of ${id} no longer runs: ${command}`
      : [];
  });
  return [...new Set(warnings)];
}

/** Says that a corrected item's command, which was written for the old words, still applies. */
export function warningsOnInherited(corrections: Item[]): string[] {
  return corrections
    .filter(({ command }) => command)
    .map(
      ({ id, command }) =>
        `The old command still applies to ${id}: ${command}. If it no longer fits, the user can change it with \`intent-loop check --set\`.`,
    );
}

/** Only a command's latest result is kept. */
export function withRun<L extends ItemList>(list: L, run: Check): L {
  const others = list.runs?.filter(({ id }) => id !== run.id) ?? [];
  return { ...list, runs: [...others, { ...run, rev: nextRevision(list) }] };
}

/** The earlier wordings of a forgotten item have its command too. */
export function withoutOldCommands<L extends ItemList>(list: L, gone: Item[]): L {
  const isCopy = (item: Item): boolean =>
    !isLive(item) && gone.some(({ command }) => command && command === item.command);
  return withItems(
    list,
    list.items.map((item) => (isCopy(item) ? { ...item, command: undefined } : item)),
  );
}
