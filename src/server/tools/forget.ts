import * as v from "valibot";
import { Refusal } from "../../base/refusal.ts";
import { plural } from "../../base/words.ts";
import { isLive } from "../../core/history/state.ts";
import { Draft } from "../../core/items/draft.ts";
import { type ItemId, isRule, listIdOf } from "../../core/items/ids.ts";
import { isConfirmedRule } from "../../core/items/list.ts";
import { TaskOrItemIdSchema } from "../../core/items/schema.ts";
import { quoteWhole } from "../../core/render/question.ts";
import { writerOf } from "../../operations/chat/periods.ts";
import { erase } from "../../operations/erase/erase.ts";
import { readRules } from "../../operations/items/read-list.ts";
import { authorityOf, refuseInGoalTurn } from "../caller/authority.ts";
import { type Call, defineTool, token } from "./tool.ts";
import { idTranslator } from "./writing.ts";

const QUESTION = {
  text: "Erase this rule and its earlier wordings, for every chat?",
  choices: "True: erase it for good. False: keep it.",
};

/** To erase a live rule takes what it takes to end it. Gives the text that the user said yes to. */
async function requireConsent(
  { client, chat, caller }: Call,
  id: ItemId,
): Promise<string | undefined> {
  const rules = new Draft(readRules(chat.here));
  const rule = rules.get(id);
  if (!rule || !isLive(rule)) return undefined;
  const isConfirmed = [rule, ...rules.amendmentsOf(id).filter(isLive)].some(isConfirmedRule);
  if (!isConfirmed && authorityOf(chat, caller).level === "full") return undefined;
  const [isYes] = await client.askUser(QUESTION, [`${id} ${quoteWhole(rule)}`]);
  if (isYes) return rule.text;
  throw new Refusal(
    "not_confirmed",
    `${id} is a rule and the user did not confirm, so it was kept.`,
    `The user (not the agent) can run: ${client.command(chat.here.project, "forget", id)}`,
  );
}

export const forget = defineTool({
  name: "intent_forget",
  description: "Erase an item or a task from disk for good. To withdraw an item, drop it instead.",
  input: v.strictObject({ id: TaskOrItemIdSchema, token }),
  effect: "erases",
  parentOnly: true,
  async run({ id: given }, call) {
    refuseInGoalTurn(call.chat, call.caller);
    const id = idTranslator(call.chat)(given);
    const shown = isRule(id) ? await requireConsent(call, id) : undefined;
    const { erased, written, warnings } = erase(writerOf(call.chat), id, shown);
    const isTask = id === listIdOf(id);
    const what = isTask ? `task ${id} and ${plural(erased.length - 1, "item")}` : erased.join(", ");
    return {
      chat: id === call.chat.task ? { ...call.chat, task: undefined } : call.chat,
      fields: { erased },
      lines: [`Erased ${what}. Codex's own transcript of a chat is out of Intent Loop's reach.`],
      warnings,
      effects: { written, changed: { erased: isTask ? [id] : erased } },
    };
  },
});
