import { idsOf } from "../../core/items/ids.ts";
import { isConfirmedRule, isInForce } from "../../core/items/list.ts";
import type { Family } from "../../core/rules/promote.ts";
import {
  promoteItems,
  readFamilies,
  requireUsersWords,
} from "../../operations/items/promote-items.ts";
import { readRules } from "../../operations/items/read-list.ts";
import { ask, hasTerminal, requireYes } from "../ask.ts";
import { type Command, type Options, WHERE_FLAGS, YES_FLAG } from "../command.ts";
import { itemLine, say, sayAll } from "../terminal.ts";
import { Workspace } from "../workspace.ts";

export function confirmAsRules(workspace: Workspace, families: Family[]): void {
  const already = idsOf(families.flat().filter(isConfirmedRule));
  const { rules, warnings } = promoteItems(workspace.writer(), families);
  for (const rule of rules)
    say(`${already.includes(rule.id) ? "No change" : "Confirmed"}: ${itemLine(rule)}`);
  sayAll(warnings, "dim");
}

/** The rules said in passing that the person wants confirmed. The others stay as they are. */
function choose(workspace: Workspace, options: Options): Family[] {
  const passing = readRules(workspace.here).items.filter((it) => it.passing && isInForce(it));
  const families = readFamilies(workspace.here, idsOf(passing));
  if (!families.length) say("No rule was said in passing. To promote a task's item, give its id.");
  if (!options.yes && hasTerminal())
    return families.filter((family) => ask(`${family.map(itemLine).join("\n  ")}\nConfirm it?`));
  sayAll(families.flat().map(itemLine));
  if (families.length) requireYes("Confirm these rules?", options);
  return families;
}

export const promote: Command = {
  name: "promote",
  usage: "[ID...]",
  count: [0, Number.POSITIVE_INFINITY],
  summary: "Make items into confirmed rules, with their amendments",
  details: "Without ids, it asks about each rule that was said in passing.",
  flags: { ...YES_FLAG, ...WHERE_FLAGS },
  example: "promote t1.2",
  run(given, options) {
    const workspace = new Workspace(options);
    const families = given.length
      ? requireUsersWords(readFamilies(workspace.here, workspace.itemIds(given)))
      : choose(workspace, options);
    confirmAsRules(workspace, families);
  },
};
