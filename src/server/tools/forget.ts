import * as v from "valibot";
import { Refusal } from "../../intent/refusal.ts";
import { type Item, SheetOrItemId } from "../../intent/schema.ts";
import { asHeld, isLive, isRule, sheetOf } from "../../intent/sheet.ts";
import { plural } from "../../intent/text.ts";
import { erase } from "../../ledger/erase.ts";
import { readRules } from "../../ledger/project.ts";
import { type Call, holderOf } from "../call.ts";
import { quote } from "../consent.ts";
import { defineTool, token } from "./tool.ts";

function holdsElsewhere(rule: Item, holder: string): boolean {
  if (rule.basis !== "user") return false;
  const holders = rule.heldBy ?? ["every chat", ...(rule.proposals ?? []).map((proposal) => proposal.holder)];
  return holders.some((other) => other !== holder && isLive(asHeld(rule, other)));
}

/** Erasing a rule that other chats follow also drops it, and that needs the user's own yes. */
async function requireConsent(call: Call, id: string): Promise<void> {
  const rule = readRules(call.project).items.find((item) => item.id === id && holdsElsewhere(item, holderOf(call)));
  if (!rule) return;
  if (await call.askUser(`Erase this rule for every chat in this project?\n${quote(rule)}`, "True: erase it for good. False: keep it."))
    return;
  const command = call.command(call.project.id, "forget", id);
  throw new Refusal(
    "not_confirmed",
    `${id} is a project rule and the user did not confirm, so it was kept. The user (not the agent) can run: ${command}`,
  );
}

export const forget = defineTool({
  name: "intent_forget",
  description:
    "Erase an item or a whole task from disk for good, history included, only when the user says so. To withdraw an item, drop it instead.",
  input: v.strictObject({ id: SheetOrItemId, token }),
  effect: "erases",
  parentOnly: true,
  async run({ id }, call) {
    if (isRule(id)) await requireConsent(call, id);
    const project = isRule(id) || sheetOf(id) === call.task ? call.project : { ...call.project, onWrite: undefined };
    const { erased, warnings } = erase(project, id);
    call.warnings.push(...warnings);
    const what = id === sheetOf(id) ? `task ${id} and ${plural(erased.length - 1, "item")}` : erased.join(", ");
    return { fields: { erased }, lines: [`Erased ${what}. Codex's own transcript of a chat is out of Intent Loop's reach.`] };
  },
});
