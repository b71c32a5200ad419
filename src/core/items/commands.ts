// The shell command that a user has put behind an item, and its results.
import * as v from "valibot";
import { hmac } from "../../base/hash.ts";
import { isLive } from "../history/state.ts";
import { mask } from "../mask/mask.ts";
import type { Draft } from "./draft.ts";
import type { ItemId } from "./ids.ts";
import { nextRevision } from "./list.ts";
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

export const commandHash = (command?: string): string | undefined =>
  command && hmac("command", command).slice(0, 12);

/** A command must run as it was typed, so it is stored unmasked, and masked where it is shown. */
export const holdsCredential = (command: string = ""): boolean => mask(command) !== command;

export function warningOnCommand(command: string): string[] {
  if (!holdsCredential(command)) return [];
  return [
    "The command seems to hold a credential. It has to be stored in order to run, and only a backup will export it: take it from an environment variable instead.",
  ];
}

/**
 * Sets an item's command, or with none takes it away. Its earlier and later wordings that had the
 * same one follow, so that no rewind brings the old command back.
 */
export function setCommand(draft: Draft, id: ItemId, command?: string): void {
  const item = draft.find(id);
  if (item.command === command) return;
  draft.put({ ...item, command });
  const earlier = item.replaces?.filter((old) => draft.get(old)?.replacedBy === id) ?? [];
  for (const other of [...earlier, item.replacedBy].map((each) => draft.get(each)))
    if (other && other.command === item.command) setCommand(draft, other.id, command);
}

/** The command that a correction of some items takes over. One that has ended gives none. */
export const commandOf = (replaced: (Item | undefined)[]): string | undefined =>
  replaced.find((item) => item?.command && isLive(item))?.command;

/**
 * Says what became of the command of each item that a write replaced. Either it checks the new
 * words, which it was not written for, or it has given way to another. `heirs` need not be written.
 */
export function warningsOnCommands(
  written: { before: ItemList; after: ItemList }[],
  heirs: Item[],
): string[] {
  const hadCommand = written.flatMap(({ before }) =>
    before.items.filter((item) => item.command && isLive(item)),
  );
  if (!hadCommand.length) return [];
  const all = [...written.flatMap(({ after }) => after.items), ...heirs];
  const now = new Map<ItemId | undefined, Item>(all.map((item) => [item.id, item]));
  const warnings = hadCommand.flatMap(({ id, text, command }) => {
    const heir = now.get(now.get(id)?.replacedBy);
    const shown = mask(command as string);
    if (!heir?.command || (heir.command === command && heir.text === text)) return [];
    return heir.command === command
      ? `The old command still applies to ${heir.id}: ${shown}. If it no longer fits, the user can change it with \`intent-loop check --set\`.`
      : `${heir.id} is checked by: ${mask(heir.command)}. The command of ${id} no longer runs: ${shown}`;
  });
  return [...new Set(warnings)];
}

/** Only a command's latest result is kept. */
export function withRun<L extends ItemList>(list: L, run: Omit<Check, "rev">): L {
  const others = list.runs?.filter(({ id }) => id !== run.id) ?? [];
  return { ...list, runs: [...others, { ...run, rev: nextRevision(list) }] };
}
