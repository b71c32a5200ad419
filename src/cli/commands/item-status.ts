// The commands that change the status of items.

import * as v from "valibot";
import { type StatusChange, warningOnReopening } from "../../core/items/change-status.ts";
import { idsOf, isRule, type ListId, listIdOf } from "../../core/items/ids.ts";
import { cleanText, maskingWarnings } from "../../core/items/input.ts";
import { canBeDone, findItem } from "../../core/items/list.ts";
import {
  type Item,
  type ItemList,
  LIMITS,
  type Status,
  TaskIdSchema,
} from "../../core/items/schema.ts";
import { taskName } from "../../core/items/task.ts";
import { validate } from "../../core/items/validate.ts";
import { reopenTask } from "../../operations/items/open-and-close.ts";
import { readFamilies } from "../../operations/items/promote-items.ts";
import { readRules } from "../../operations/items/read-list.ts";
import { confirmGuesses, idsToEnd, setStatuses } from "../../operations/items/set-statuses.ts";
import type { ListChange } from "../../operations/items/write-list.ts";
import { type Command, type Options, WHERE_FLAGS } from "../command.ts";
import { itemLine, say, sayAll } from "../terminal.ts";
import { Workspace } from "../workspace.ts";
import { confirmAsRules } from "./promote.ts";

export const howToContinue = ({ id }: ItemList): string =>
  `To work on it, ask Codex to continue ${id}.`;

/** Names every item that a command changed without being told to. */
export function sayOtherChanges(written: ListChange[], named: string[]): void {
  for (const { before, after } of written) {
    const unchanged = new Set(before.items);
    const others = after.items.filter((item) => !unchanged.has(item) && !named.includes(item.id));
    sayAll(others.map((item) => `Also changed: ${itemLine(item)}`));
  }
}

/** An item as it was before a change, with its list as it now is. */
type Edited = { was: Item; now: ItemList };

/** Says what became of the items. */
function sayOutcome(written: ListChange[], ids: string[], outcome: string): Edited[] {
  const idsIn = (list: ListId): string[] => ids.filter((id) => listIdOf(id) === list);
  const edited = written.flatMap(({ before, after }) =>
    idsIn(after.id).map((id) => ({ was: findItem(before, id), now: after })),
  );
  for (const { was, now } of edited) {
    const line = itemLine(findItem(now, was.id));
    say(`${line === itemLine(was) ? "No change" : outcome}: ${line}`);
  }
  sayOtherChanges(written, ids);
  return edited;
}

function setStatus(given: string[], options: Options, status: Status, outcome: string): Item[] {
  const note = options.note && validate(cleanText(LIMITS.text), options.note, "The note");
  const workspace = new Workspace(options);
  const named = workspace.itemIds(given);
  const ids = status === "open" ? named : idsToEnd(workspace.writer(), named);
  const changes = ids.map((id): StatusChange => ({ id, status, basis: "user", note }));
  const written = setStatuses(workspace.writer(), changes, workspace.activity().lastResult);
  const edited = sayOutcome(written, ids, outcome);
  sayAll(maskingWarnings([note]), "dim");
  for (const { was, now } of status === "open" ? edited : []) {
    const rules =
      was.replacedBy && listIdOf(was.replacedBy) !== now.id ? readRules(workspace.here).items : [];
    sayAll(warningOnReopening(was, [...now.items, ...rules]), "bold");
  }
  return edited.map(({ was }) => was);
}

const ON_ITEMS: Pick<Command, "usage" | "count" | "flags"> = {
  usage: "ID...",
  count: [1, Number.POSITIVE_INFINITY],
  flags: { "note TEXT": "A note for the item's history", ...WHERE_FLAGS },
};

export const accept: Command = {
  ...ON_ITEMS,
  name: "accept",
  summary: "End a goal or criterion as finished, so that it is not done again",
  details: "It ends a constraint too. To agree with a guess or a rule, use confirm.",
  example: "accept t1.3",
  run(ids, options) {
    const items = setStatus(ids, options, "accepted", "Finished, so no longer in force");
    const lifted = items.flatMap(({ id, kind }) => (canBeDone(kind) ? [] : id)).join(" ");
    if (!lifted) return say(`To undo: intent-loop reopen ${ids.join(" ")}`, "dim");
    say(`Accepting ${lifted} has ended it: Codex no longer has to keep to it.`, "bold");
    say(
      `If you meant to agree with it: intent-loop reopen ${lifted}, then intent-loop confirm ${lifted}`,
    );
  },
};

export const drop: Command = {
  ...ON_ITEMS,
  name: "drop",
  summary: "Withdraw an item; it stays in the history",
  example: "drop t1.3",
  run: (ids, options) => void setStatus(ids, options, "dropped", "No longer in force"),
};

export const reopen: Command = {
  ...ON_ITEMS,
  name: "reopen",
  usage: "ID... | TASK",
  summary: "Put an ended item back in force, or open a closed task again",
  example: "reopen t1.3",
  run(ids, options) {
    if (ids.length > 1 || !v.is(TaskIdSchema, ids[0]))
      return void setStatus(ids, options, "open", "Open again");
    const { task, warnings } = reopenTask(new Workspace(options).writer(), ids[0]);
    say(`${taskName(task)} is open. ${howToContinue(task)}`);
    sayAll(warnings, "dim");
  },
};

export const confirm: Command = {
  ...ON_ITEMS,
  name: "confirm",
  summary: "Confirm a rule or a pending item as a rule, or make an agent's guess your own",
  flags: WHERE_FLAGS,
  example: "confirm p2",
  run(given, options) {
    const workspace = new Workspace(options);
    const ids = workspace.itemIds(given);
    const families = readFamilies(workspace.here, ids);
    const forRules = families.filter(([{ id, pending }]) => pending || isRule(id));
    const guesses = ids.filter((id) => !idsOf(forRules.flat()).includes(id));
    sayOutcome(confirmGuesses(workspace.writer(), guesses), guesses, "Confirmed");
    confirmAsRules(workspace, forRules);
  },
};
