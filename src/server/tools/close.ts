import * as v from "valibot";
import { orWarning } from "../../base/refusal.ts";
import { checkResults, currentChecks, decisive } from "../../core/items/checks.ts";
import { NO_RULES, openCriteria } from "../../core/items/list.ts";
import { taskName } from "../../core/items/task.ts";
import { describe, present } from "../../core/render/present.ts";
import { closeInChat } from "../../operations/chat/write-in-chat.ts";
import { readRules } from "../../operations/items/read-list.ts";
import { refuseInGoalTurn } from "../caller/authority.ts";
import { brief, firstPage } from "./page.ts";
import { defineTool, requireTask, token } from "./tool.ts";

export const close = defineTool({
  name: "intent_close",
  description: "Close this chat's task. Tell the user what is open, unchecked or broken.",
  input: v.strictObject({ token }),
  effect: "writes",
  parentOnly: true,
  async run(_, call) {
    refuseInGoalTurn(call.chat, call.caller);
    const id = requireTask(call.chat);
    const { chat, written } = closeInChat(call.chat, id);
    const { result: rules = NO_RULES, warnings } = orWarning("The rules were not checked.", () =>
      readRules(chat.here),
    );
    const task = written.after;
    const checks = currentChecks(task, rules);
    const { unchecked, broken } = checkResults(task, rules, checks);
    const byCommand = broken.filter((each) => decisive(checks.get(each))?.command);
    const open = openCriteria(task);
    const items = firstPage(open, (item) => present(item, { checks }));
    const more = open.length - items.length;
    const onMore = `${more} more criteria are open. Read them with mcp__intent_loop__intent_show and task.`;
    return {
      chat,
      fields: {
        task: brief(task),
        items,
        unchecked,
        broken,
        brokenByCommand: byCommand.length ? byCommand : undefined,
      },
      lines: [
        `Closed ${taskName(task)}`,
        ...items.map((item) => `Still open: ${describe(item)}`),
        ...(broken.length ? [`Found broken: ${broken.join(", ")}`] : []),
        ...(byCommand.length ? [`By the user's own command: ${byCommand.join(", ")}`] : []),
        ...(unchecked.length ? [`Not checked: ${unchecked.join(", ")}`] : []),
      ],
      warnings: more ? [...warnings, onMore] : warnings,
      effects: { written: [written], changed: { closed: [task.id] } },
    };
  },
});
