// A project rule reaches every future chat, so it needs the user's own yes. It is saved as pending
// first, so no answer loses it.
import { orWarning, Refusal } from "../../base/refusal.ts";
import { type Holder, type ItemId, idsOf, isRule } from "../../core/items/ids.ts";
import type { Item, ItemList, Status } from "../../core/items/schema.ts";
import { visible } from "../../core/items/text.ts";
import { KIND_LABELS } from "../../core/render/lines.ts";
import { replacedOnConfirm } from "../../core/rules/confirm.ts";
import { awaitsUser, holdersOf, pendingChangeOf } from "../../core/rules/pending.ts";
import { type Chat, holderOf, lastingWriterOf } from "../../operations/chat/chat.ts";
import { readRules } from "../../operations/items/read-list.ts";
import { confirmItems } from "../../operations/items/set-statuses.ts";
import type { ListChange } from "../../operations/items/write-list.ts";
import { warningOnReach } from "../../operations/project/find-project.ts";
import type { Client } from "./client.ts";

interface Consent {
  /** The rules as they now are, if any were involved. */
  rules?: ItemList;
  written: ListChange[];
  /** A command for the user, which confirms what stays pending. */
  command?: string;
  warnings: string[];
}

const VERBS: Record<Status, string> = {
  open: "Restore",
  done: "Mark as done",
  accepted: "End",
  replaced: "Drop",
  dropped: "Drop",
};

export function quote({ id, kind, context, text, why }: Item): string {
  const about = context ? ` [context: ${JSON.stringify(context)}]` : "";
  const reason = why ? ` (why: ${JSON.stringify(why)})` : "";
  return visible(`${id} ${KIND_LABELS[kind]}${about}: ${JSON.stringify(text)}${reason}`);
}

/** The rules among `ids` that await a yes. One that a pending rule replaces goes with that. */
function waiting(rules: ItemList, ids: ItemId[], holder: Holder): Item[] {
  const found = rules.items.filter((item) => ids.includes(item.id) && awaitsUser(item, holder));
  return found.filter((item) => !found.some(({ id }) => id === pendingChangeOf(item, holder)?.by));
}

function changeTo(rules: ItemList, item: Item, holder: Holder): string {
  const proposal = pendingChangeOf(item, holder);
  if (proposal) return `${VERBS[proposal.change]} ${quote(item)}`;
  return [
    `Add ${quote(item)}`,
    ...replacedOnConfirm(rules, item.id, holder).map((old) => `  in place of ${quote(old)}`),
    ...rules.items.filter(({ id }) => id === item.amends).map((old) => `  amending ${quote(old)}`),
  ].join("\n");
}

/** Asks about each change by itself, and stores the yeses. */
async function ask(
  client: Client,
  chat: Chat,
  rules: ItemList,
  asked: Item[],
): Promise<ListChange[]> {
  const holder = holderOf(chat);
  const changes = new Map(asked.map((item) => [item.id, changeTo(rules, item, holder)]));
  const label = `True: for every chat. False: for this ${chat.task ? "task" : "chat"} only.`;
  const question = [
    "Change the rules for every chat in this project?",
    ...warningOnReach(chat.here),
  ];
  const answers = await client.askUser(question.join(" "), changes, label);
  const agreed = idsOf(asked).filter((id) => answers.get(id));
  if (!agreed.length) return [];
  // A confirmed rule is the user's, whatever becomes of this turn: no rewind undoes it.
  const writer = lastingWriterOf(chat);
  const isCovered = (now: ItemList, id: ItemId): boolean => {
    // The yes covers what the user read. If another call has changed that, it stays pending.
    const [item] = waiting(now, [id], holder);
    if (!item || changeTo(now, item, holder) !== changes.get(id)) return false;
    // An amendment waits for the rule that it amends.
    return !now.items.some((base) => base.id === item.amends && base.heldBy);
  };
  return confirmItems(writer, agreed, (now, id) => (isCovered(now, id) ? writer : undefined));
}

/** Puts the pending changes to the rules among `named` to the user, if the call speaks for them. */
export async function seekConsent(
  client: Client,
  chat: Chat,
  named: ItemId[],
  speaksForUser: boolean,
): Promise<Consent> {
  const ids = named.filter(isRule);
  if (!ids.length) return { written: [], warnings: [] };
  const unasked = "Saved, but the user could not be asked to confirm.";
  const { result: before, warnings } = orWarning(unasked, () => readRules(chat.here));
  if (!before) return { written: [], warnings };
  const holder = holderOf(chat);
  const asked = waiting(before, ids, holder);
  const notStored = (error: unknown): ListChange[] => {
    if (!(error instanceof Refusal)) throw error;
    warnings.push(`The user's yes could not be stored. ${error.message}`);
    return [];
  };
  const written =
    asked.length && speaksForUser ? await ask(client, chat, before, asked).catch(notStored) : [];
  const rules = written[0]?.after ?? before;
  const unconfirmed = waiting(rules, ids, holder);
  const pending = idsOf(unconfirmed);
  if (!pending.length) return { rules, written, warnings };
  const command = client.command(chat.here.project, "confirm", ...pending, "--for", holder);
  const state = `Not confirmed, so the change to ${pending.join(", ")} is pending and holds in this ${chat.task ? "task" : "chat"} only.`;
  const isOnlyHere = unconfirmed.flatMap(holdersOf).every((each) => each === holder);
  const short = isOnlyHere && client.shortCommand("confirm", ...pending);
  warnings.push(`${state} For every chat, the user (not the agent) can run: ${short || command}`);
  return { rules, written, command, warnings };
}
