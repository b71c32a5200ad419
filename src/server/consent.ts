// A project rule reaches every future chat, so it needs the user's own yes. It is saved as pending first, so no answer loses it.
import { awaitsUser, confirm, proposalOf, replacedOnConfirm } from "../intent/confirm.ts";
import { KIND_LABELS } from "../intent/render.ts";
import type { Item, Sheet, Status } from "../intent/schema.ts";
import { isRule } from "../intent/sheet.ts";
import { visible } from "../intent/text.ts";
import { changeRules, readRules } from "../ledger/project.ts";
import { actorOf, type Call, holderOf, orWarn } from "./call.ts";

const VERBS: Record<Status, string> = { open: "Restore", done: "Mark as done", accepted: "End", replaced: "Drop", dropped: "Drop" };

export const quote = (item: Item): string =>
  visible(`${item.id} ${KIND_LABELS[item.kind]}: ${JSON.stringify(item.text)}${item.why ? ` (why: ${JSON.stringify(item.why)})` : ""}`);

/** The rules among `ids` that wait for a yes. One that a pending rule replaces is asked about with that rule. */
function waiting(rules: Sheet, ids: string[], holder: string): Item[] {
  const found = rules.items.filter((item) => ids.includes(item.id) && awaitsUser(item, holder));
  return found.filter((item) => !found.some(({ id }) => id === proposalOf(item, holder)?.by));
}

function question(rules: Sheet, items: Item[], holder: string): string {
  const lines = items.flatMap((item) => {
    const proposal = proposalOf(item, holder);
    if (proposal) return [`${VERBS[proposal.change]} ${quote(item)}`];
    return [`Add ${quote(item)}`, ...replacedOnConfirm(rules, item.id, holder).map((old) => `  in place of ${quote(old)}`)];
  });
  return ["Change the rules for every chat in this project?", ...lines].join("\n");
}

/** Asks about the pending changes to the rules in `ids`. Returns the items as they now are, and a command for what stays pending. */
export async function seekConsent(call: Call, items: Item[], alsoTouched: string[] = []): Promise<{ items: Item[]; confirm?: string }> {
  const ids = [...items.map(({ id }) => id), ...alsoTouched].filter(isRule);
  let rules = ids.length ? orWarn(call, "Saved, but the user could not be asked to confirm.", () => readRules(call.project)) : undefined;
  if (!rules) return { items };
  const holder = holderOf(call);
  const asked = waiting(rules, ids, holder);
  const message = question(rules, asked, holder);
  const reach = call.task ? "task" : "chat";
  if (asked.length && call.speaksForUser && (await call.askUser(message, `True: for every chat. False: for this ${reach} only.`))) {
    // The yes covers what the user read. If another call changed that meanwhile, it all stays pending.
    const apply = (now: Sheet): Sheet =>
      question(now, waiting(now, ids, holder), holder) === message
        ? asked.reduce((sheet, { id }) => confirm(sheet, id, actorOf(call)), now)
        : now;
    rules = orWarn(call, "The user's yes could not be stored.", () => changeRules(call.project, apply)) ?? rules;
  }
  const current = items.map((item) => rules.items.find(({ id }) => id === item.id) ?? item);
  const pending = waiting(rules, ids, holder).map(({ id }) => id);
  if (!pending.length) return { items: current };
  const command = call.command(call.project.id, "confirm", ...pending, "--for", holder);
  const state = `Not confirmed, so the change to ${pending.join(", ")} is pending and holds in this ${reach} only.`;
  call.warnings.push(`${state} For every chat, the user (not the agent) can run: ${command}`);
  return { items: current, confirm: command };
}
