import { idsOf } from "../../core/items/ids.ts";
import { toPromote } from "../../core/standing/promote.ts";
import { type Said, withAmendments } from "../../core/standing/standing.ts";
import { noteAnswer, promoteItems } from "../../operations/standing/promote-items.ts";
import { readStanding, tasksNamed } from "../../operations/standing/read-standing.ts";
import { type Command, type Options, WHERE_FLAGS, YES_FLAG } from "../command.ts";
import {
  askOrSkip,
  complain,
  hasTerminal,
  itemLine,
  requireYes,
  say,
  sayAll,
} from "../terminal.ts";
import { Workspace } from "../workspace.ts";
import { checkIds } from "./item-status.ts";

const linesOf = ({ task, item }: Said): string[] => withAmendments(task, item).map(itemLine);

/** Each standing item's answer: yes, no, or none. */
function askAbout(standing: Said[], options: Options): (boolean | undefined)[] {
  if (!options.yes && hasTerminal()) {
    complain("y: a rule for every chat. n: only for its task. Enter: leave it standing.");
    return standing.map((said) => askOrSkip(linesOf(said).join("\n  ")));
  }
  sayAll(standing.flatMap(linesOf));
  requireYes("Make these rules?", options);
  return standing.map(() => true);
}

export const promote: Command = {
  name: "promote",
  usage: "[ID...]",
  count: [0, Number.POSITIVE_INFINITY],
  summary: "Make items into rules for every chat, with their amendments",
  details:
    "Without ids, it asks about each standing item: what you said about the whole repository.",
  flags: { ...YES_FLAG, ...WHERE_FLAGS },
  example: "promote t1.2",
  run(given, options) {
    const workspace = new Workspace(options);
    const ids = checkIds(given);
    const { said, problems } = ids.length
      ? { said: toPromote(ids, tasksNamed(workspace.here, ids)), problems: [] }
      : readStanding(workspace.here);
    for (const problem of problems) complain(`Left out: ${problem}`);
    if (!said.length) return say("No item is standing. To promote another item, give its id.");
    const answers = ids.length ? said.map(() => true) : askAbout(said, options);
    const answered = (answer: boolean): Said[] => {
      // The items are read again, as a chat may have changed them while the person was reading.
      const chosen = idsOf(said.filter((_, at) => answers[at] === answer).map(({ item }) => item));
      return toPromote(chosen, tasksNamed(workspace.here, chosen));
    };
    const [yes, no] = [answered(true), answered(false)];
    const { rules, warnings } = promoteItems(workspace.writer(), yes);
    noteAnswer(workspace.writer(), no, "declined");
    sayAll(rules.map((rule) => `Now a rule: ${itemLine(rule)}`));
    sayAll(no.map(({ item }) => `Only for its task: ${itemLine(item)}`));
    if (!yes.length && !no.length) say("Nothing was changed.");
    sayAll(warnings, "dim");
  },
};
