import * as v from "valibot";
import { Refusal } from "../../intent/refusal.ts";
import { Basis, cleanText, ItemId, LIMITS } from "../../intent/schema.ts";
import { findItem, isRule, sheetOf } from "../../intent/sheet.ts";
import { changeStatus } from "../../intent/status.ts";
import { changeSheet } from "../../ledger/project.ts";
import { actorOf, requireTask } from "../call.ts";
import { seekConsent } from "../consent.ts";
import { withProvenance } from "../provenance.ts";
import { defineTool, listed, markUsed, shown, token, warnIfMasked } from "./tool.ts";

export const update = defineTool({
  name: "intent_update",
  description:
    "Change an item's status. done: you met a goal or criterion. accepted: the user approved the result. dropped: withdrawn. " +
    "open: reopened. basis is who says so; only the user can accept, or drop their own item. To reword, use intent_record with replaces.",
  input: v.strictObject({
    id: ItemId,
    status: v.picklist(["open", "done", "accepted", "dropped"]),
    basis: Basis,
    note: v.optional(cleanText(LIMITS.text, 0)),
    token,
  }),
  effect: "writes",
  async run({ id, status, basis, note }, call) {
    if (!isRule(id) && sheetOf(id) !== requireTask(call)) {
      throw new Refusal(
        "not_found",
        `${id} is not an item of this chat's task, ${call.task}. To work on its task, call intent_start with that id.`,
      );
    }
    const sheet = withProvenance(call, [{ id, status, basis, note: note || undefined }], (checked) =>
      changeSheet(call.project, sheetOf(id), (stored) => checked.reduce((now, change) => changeStatus(now, change, actorOf(call)), stored)),
    );
    if (!isRule(id)) markUsed(call, { id: sheet.id, worktree: call.worktree });
    call.recorded = call.speaksForUser;
    warnIfMasked(call, note);
    const consent = await seekConsent(call, [findItem(sheet, id)]);
    const items = shown(call, consent.items);
    return { fields: { item: items[0], confirm: consent.confirm }, lines: listed(items).map((line) => `Updated ${line}`) };
  },
});
