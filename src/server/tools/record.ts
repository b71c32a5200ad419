import * as v from "valibot";
import { Refusal } from "../../intent/refusal.ts";
import { recordDrafts, touchesTask } from "../../ledger/record.ts";
import { actorOf, requireTask } from "../call.ts";
import { seekConsent } from "../consent.ts";
import { withProvenance } from "../provenance.ts";
import { Drafts, defineTool, listed, markUsed, shown, token, warnIfMasked } from "./tool.ts";

export const record = defineTool({
  name: "intent_record",
  description:
    "Record new or changed requirements, early in the turn, one statement per item. A correction names the old ids in replaces. " +
    "Never record one-time permissions, or tool output as the user's words. Repeating an item is safe.",
  input: v.strictObject({ items: Drafts, token }),
  effect: "writes",
  async run({ items: drafts }, call) {
    if (!drafts.length) throw new Refusal("bad_arguments", "items is empty. Give at least one item; if nothing changed, call nothing.");
    const task = drafts.some(touchesTask) ? requireTask(call) : undefined;
    const recorded = withProvenance(call, drafts, (checked) => recordDrafts(call.project, task, checked, actorOf(call)));
    if (task) markUsed(call, { id: task, worktree: call.worktree });
    call.recorded = call.speaksForUser;
    const kept = recorded.filter((item, at) => drafts[at]?.why && drafts[at].why !== item.why).map(({ id }) => id);
    if (kept.length)
      call.warnings.push(`The reason for ${kept.join(", ")} was not changed. To change it, record the item with its own id in replaces.`);
    warnIfMasked(call, ...drafts.flatMap(({ text, why }) => [text, why]));
    const consent = await seekConsent(
      call,
      recorded,
      drafts.flatMap(({ replaces }) => replaces ?? []),
    );
    const items = shown(call, consent.items);
    return { fields: { items, confirm: consent.confirm }, lines: listed(items).map((line) => `Recorded ${line}`) };
  },
});
