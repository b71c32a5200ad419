import * as v from "valibot";
import { Refusal } from "../../base/refusal.ts";
import { plural } from "../../base/words.ts";
import { isLive } from "../../core/history/state.ts";
import { type Holder, type ItemId, isRule, listIdOf } from "../../core/items/ids.ts";
import { type Item, TaskOrItemIdSchema } from "../../core/items/schema.ts";
import { asHeld, holdersOf } from "../../core/rules/pending.ts";
import { holderOf, writerOf } from "../../operations/chat/chat.ts";
import { erase } from "../../operations/erase/erase.ts";
import { readRules } from "../../operations/items/read-list.ts";
import { refuseInGoalTurn } from "../caller/authority.ts";
import { quote } from "../caller/consent.ts";
import { type Call, defineTool, token } from "./tool.ts";
import { idTranslator } from "./writing.ts";

function holdsElsewhere(rule: Item, holder: Holder): boolean {
  if (rule.basis !== "user") return false;
  const holders = rule.heldBy ?? ["every chat", ...holdersOf(rule)];
  return holders.some((other) => other !== holder && isLive(asHeld(rule, other)));
}

/** Erasing a rule that other chats follow needs the user's yes. Gives the text that they saw. */
async function requireConsent({ client, chat }: Call, id: ItemId): Promise<string | undefined> {
  const rule = readRules(chat.here).items.find(
    (item) => item.id === id && holdsElsewhere(item, holderOf(chat)),
  );
  if (!rule) return undefined;
  const question = "Erase this rule for every chat in this project?";
  const label = "True: erase it for good. False: keep it.";
  const answers = await client.askUser(question, new Map([[id, quote(rule)]]), label);
  if (answers.get(id)) return rule.text;
  throw new Refusal(
    "not_confirmed",
    `${id} is a project rule and the user did not confirm, so it was kept.`,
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
