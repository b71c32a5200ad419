import * as v from "valibot";
import { Refusal } from "../../base/refusal.ts";
import { listIdOf } from "../../core/items/ids.ts";
import { listOf, Update } from "../../core/items/input.ts";
import { type ItemRequest, idsNamedIn, withIds } from "../../core/items/request.ts";
import { ItemIdSchema, LIMITS, type Task } from "../../core/items/schema.ts";
import { describe, showCheck } from "../../core/render/present.ts";
import { isSideChat } from "../../operations/chat/chat.ts";
import { copyCarried, describeCopy } from "../../operations/chat/fork.ts";
import { readFamilies, requireUsersWords } from "../../operations/items/promote-items.ts";
import { requireInReach } from "../../operations/items/resolve-request.ts";
import { latest } from "../../operations/items/write-list.ts";
import { withPromotion } from "./promote.ts";
import { type Answer, type Call, defineTool, message, NewItems, token } from "./tool.ts";
import { carryOut, idTranslator, showWritten } from "./writing.ts";

async function change(call: Call, given: ItemRequest, said?: string): Promise<Answer> {
  const { carried, parent } = call.chat;
  // To name an item of the task that came back after /clear is to continue that task, or in a fork
  // a copy of it.
  const named = idsNamedIn(given).map(idTranslator(call.chat)).map(listIdOf);
  const mayLink = !call.caller.isSubagent && !isSideChat(call.chat);
  const continues = mayLink && !!carried && named.includes(carried);
  const copied = continues && parent ? copyCarried(call.chat) : undefined;
  const before = copied?.chat ?? call.chat;
  const opening = continues && !copied ? { id: carried } : undefined;
  const request = withIds(given, idTranslator(before));
  const { chat, written, confirm, ...outcome } = await carryOut(
    { ...call, chat: before },
    request,
    said,
    opening,
  );

  const task = latest(written, chat.task ?? "") as Task | undefined;
  const items = outcome.items.map((item) => showWritten(item));
  const updated = outcome.updated.map((item, at) => {
    const stored = request.updates[at]?.check && task?.checks?.findLast(({ id }) => id === item.id);
    return {
      ...showWritten(item, request.updates[at]),
      check: stored ? showCheck(stored) : undefined,
    };
  });
  const onNotes = request.updates
    .filter(({ note, check }, at) => note && !check && updated[at]?.note !== note)
    .map(({ id }) => `The note on ${id} was not stored, as nothing about it changed.`);
  const onCopy = copied ? [...describeCopy(copied.copy), ...copied.warnings] : [];
  const linked = chat.task && chat.task !== before.task ? [chat.task] : [];
  return {
    chat,
    fields: { items, updated, confirm },
    lines: [
      ...items.map((item) => `Recorded ${describe(item)}`),
      ...updated.map(
        (item) => `Updated ${describe(item)}${item.check ? ` (check: ${item.check.result})` : ""}`,
      ),
    ],
    warnings: [...onCopy, ...outcome.warnings, ...onNotes],
    effects: { written, changed: { [opening ? "continued" : "started"]: linked } },
  };
}

export const record = defineTool({
  name: "intent_record",
  description:
    'Add items and update others, in one call. kind "criterion" is a done-when condition. A standing item is a rule, and needs ' +
    'no task. status: "dropped" if lifted, "accepted" if the user says it is reached, "done" if you met or answered it. A check ' +
    "needs its evidence in note. promote, if they ask for it, has them confirm items as rules.",
  input: v.strictObject({
    items: v.optional(NewItems),
    updates: v.optional(listOf(Update, LIMITS.updates, "updates")),
    promote: v.optional(listOf(ItemIdSchema, LIMITS.replaces, "ids")),
    message,
    token,
  }),
  effect: "writes",
  async run({ items = [], updates = [], promote = [], message: said }, call) {
    if (!items.length && !updates.length && !promote.length) {
      const advice = "If nothing changed, call nothing.";
      throw new Refusal("bad_arguments", "Give at least one item or update.", advice);
    }
    // These ids are checked before anything is written.
    const { here, task, carried } = call.chat;
    const ids = promote.map(idTranslator(call.chat));
    requireInReach(here, task ?? carried, ids);
    requireUsersWords(readFamilies(here, ids));
    const answer = await change(call, { items, updates }, said);
    return ids.length ? withPromotion(answer, call, ids.map(idTranslator(call.chat))) : answer;
  },
});
