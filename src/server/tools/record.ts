import * as v from "valibot";
import { orWarning, Refusal } from "../../base/refusal.ts";
import { type ItemId, idsOf, isRule, listIdOf } from "../../core/items/ids.ts";
import { listOf, UPDATE_FIELDS, Update } from "../../core/items/input.ts";
import { type ItemRequest, idsNamedIn, needsTask } from "../../core/items/request.ts";
import { type Item, ItemIdSchema, LIMITS, type Task } from "../../core/items/schema.ts";
import { describe, type ShownItem, showCheck } from "../../core/render/present.ts";
import { toPromote } from "../../core/standing/promote.ts";
import { requireInReach } from "../../core/standing/reach.ts";
import type { Said } from "../../core/standing/standing.ts";
import { type Chat, isSideChat } from "../../operations/chat/chat.ts";
import { copyCarried, describeCopy } from "../../operations/chat/fork.ts";
import { recordInChat, startInChat } from "../../operations/chat/write-in-chat.ts";
import { readRules } from "../../operations/items/read-list.ts";
import { latest } from "../../operations/items/write-list.ts";
import { isStandingId, tasksNamed } from "../../operations/standing/read-standing.ts";
import { authorityOf, withAuthority } from "../caller/authority.ts";
import { FORM_ROWS, withOffer } from "./offer-rules.ts";
import { type Answer, type Call, defineTool, NewItems, requireTask, token } from "./tool.ts";
import { finish, idTranslator, withOwnIds } from "./writing.ts";

type Changes = Answer & { fields: { items: ShownItem[]; updated: ShownItem[]; confirm?: string } };

/** Whether an id names an item of the carried task, or a rule pending in that task alone. */
function isCarried({ carried, here, id: chat }: Chat, id: ItemId): boolean {
  if (!carried) return false;
  // A standing item can be lifted during other work too.
  if (!isRule(id)) return listIdOf(id) === carried && !isStandingId(here, id);
  const { heldBy = [] } = readRules(here).items.find((rule) => rule.id === id) ?? {};
  return heldBy.includes(carried) && !heldBy.includes(chat);
}

function findToPromote({ here, task }: Chat, ids: ItemId[]): Said[] {
  const tasks = tasksNamed(here, ids);
  const found = toPromote(ids, tasks);
  const unasked = found.filter(({ item }) => item.asRule !== "declined");
  requireInReach(idsOf(unasked.map(({ item }) => item)), task, tasks);
  return found;
}

async function change(given: ItemRequest, call: Call): Promise<Changes> {
  const { caller } = call;
  // To name an item of the task that came back after /clear is to continue that task, or in a fork
  // a copy of it.
  const mayLink = !caller.isSubagent && !isSideChat(call.chat);
  const continues = mayLink && idsNamedIn(given).some((id) => isCarried(call.chat, id));
  const copied = continues && call.chat.parent ? copyCarried(call.chat) : undefined;
  const chat = copied?.chat ?? call.chat;
  const links = continues && !copied;
  const request = withOwnIds(chat, given);
  const isStranger = (id: ItemId): boolean => !isRule(id) && !isStandingId(chat.here, id);
  if (!links && !chat.task && (needsTask(request) || idsNamedIn(request).some(isStranger)))
    requireTask(chat);
  const authorized = withAuthority(authorityOf(chat, caller), request, (checked, onlyAdds) =>
    links
      ? startInChat(chat, { id: chat.carried }, checked, onlyAdds)
      : recordInChat(chat, checked, onlyAdds),
  );
  const { show, effects, confirm, ...finished } = await finish(call, request, authorized);

  const task = latest(authorized.result.written, finished.chat.task ?? "") as Task | undefined;
  const withCheck = (item: Item, at: number): ShownItem => {
    const stored = request.updates[at]?.check && task?.checks?.findLast(({ id }) => id === item.id);
    return { ...show(item), check: stored ? showCheck(stored) : undefined };
  };
  const items = authorized.result.items.map(show);
  const updated = authorized.result.updated.map(withCheck);
  const lines = [
    ...items.map((item) => `Recorded ${describe(item)}`),
    ...updated.map(
      (item) => `Updated ${describe(item)}${item.check ? ` (check: ${item.check.result})` : ""}`,
    ),
  ];
  const changed = links ? { continued: [chat.carried as string] } : undefined;
  const onCopy = copied ? [...describeCopy(copied.copy), ...copied.warnings] : [];
  return {
    chat: finished.chat,
    fields: { items, updated, confirm },
    lines,
    warnings: [...onCopy, ...finished.warnings],
    effects: { ...effects, changed },
  };
}

export const record = defineTool({
  name: "intent_record",
  description:
    'Add items and update others, in one call. kind "criterion" is a done-when condition. scope "project" makes a rule for ' +
    'every chat here, only if they ask for that; it needs no task. status: "dropped" if lifted, "accepted" if the user says it is ' +
    'reached, "done" if you met or answered it. A check needs its evidence in note. promote asks the user to make items rules.',
  input: v.strictObject({
    items: v.optional(NewItems),
    updates: v.optional(listOf(Update, LIMITS.updates, "updates")),
    promote: v.optional(listOf(ItemIdSchema, FORM_ROWS, "ids")),
    token,
  }),
  effect: "writes",
  async run({ items = [], updates = [], promote = [] }, call) {
    if (!items.length && !updates.length && !promote.length) {
      const advice = "If nothing changed, call nothing.";
      throw new Refusal("bad_arguments", "Give at least one item or update.", advice);
    }
    if (!promote.length) return change({ items, updates }, call);
    const ids = promote.map(idTranslator(call.chat));
    // The ids are checked before anything is written, and read again afterwards.
    findToPromote(call.chat, ids);
    const changes = await change({ items, updates }, call);
    const chat = changes.chat ?? call.chat;
    const found = orWarning("The user was not asked.", () => findToPromote(chat, ids));
    const warnings = [...(changes.warnings ?? []), ...found.warnings];
    return withOffer({ ...changes, warnings }, call, found.result ?? []);
  },
});

export const update = defineTool({
  name: "intent_update",
  description: "One entry of updates, by itself.",
  input: v.strictObject({ ...UPDATE_FIELDS, token }),
  effect: "writes",
  async run({ token: _, ...given }, call) {
    const { fields, ...answer } = await change({ items: [], updates: [given] }, call);
    return { ...answer, fields: { item: fields.updated[0], confirm: fields.confirm } };
  },
});
