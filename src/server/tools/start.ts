import * as v from "valibot";
import { moveHolder } from "../../intent/confirm.ts";
import { Refusal } from "../../intent/refusal.ts";
import { renderRules, taskName } from "../../intent/render.ts";
import { cleanText, type Draft, type Item, LIMITS, type Sheet, type Task, TaskId } from "../../intent/schema.ts";
import { type Actor, asHeld, isLive, isRule, withTaskStatus } from "../../intent/sheet.ts";
import { changeRules, changeTask, createTask, readTask, readTasks, taskIds } from "../../ledger/project.ts";
import { partly, recordDrafts, rehearse, touchesRules } from "../../ledger/record.ts";
import { actorOf, type Call, changeChat, orWarn } from "../call.ts";
import { seekConsent } from "../consent.ts";
import { cursorOf, firstPage } from "../page.ts";
import { withProvenance } from "../provenance.ts";
import { taskMark } from "../seen.ts";
import { Drafts, defineTool, listed, markUsed, shown, token, warnIfMasked } from "./tool.ts";

/** A repeated start finds the task that it made, even if it was cut short before linking. */
function findRepeat(call: Call, title: string): string | undefined {
  const ids = [...new Set([call.task, taskIds(call.project)[0]])].filter((id) => id !== undefined);
  const isOurs = (task: Task): boolean => task.id === call.task || task.startedBy === call.caller.chat;
  return [...readTasks(call.project, () => {}, ids)].find((task) => task.status === "open" && task.title === title && isOurs(task))?.id;
}

/** Makes or reopens the task. All drafts are checked first, and are stored in the same write unless they involve the rules. */
function openTask(call: Call, title: string | undefined, id: string | undefined, drafts: Draft[]): Task {
  const fill = (task: Task): Task => {
    const actor: Actor = { ...actorOf(call), holder: task.id };
    const open = withTaskStatus(task, "open");
    const filled = rehearse(call.project, open, drafts, actor, call.caller.chat);
    return drafts.some(touchesRules) ? open : filled;
  };
  const known = id ?? findRepeat(call, title as string);
  if (known) return changeTask(call.project, known, fill);
  const fields = { title: title as string, worktree: call.worktree, startedAt: call.now, startedBy: call.caller.chat };
  return createTask(call.project, fields, fill);
}

/** Rules that were pending in this chat before it had a task are now pending in the task. */
function adoptRules(call: Call, task: string): Sheet | undefined {
  const { chat } = call.caller;
  const onWrite = (before: Sheet, after: Sheet): unknown =>
    call.sightings.push({ part: "rules", from: renderRules(before, chat).mark, to: renderRules(after, task).mark });
  return orWarn(call, "The project rules were not checked.", () =>
    changeRules({ ...call.project, onWrite }, (rules) => moveHolder(rules, chat, task)),
  );
}

function link(call: Call, task: Task): void {
  const byToken = call.caller.source === "token" || undefined;
  changeChat(call, { link: { project: call.project.id, worktree: task.worktree, task: task.id, byToken } });
  call.task = task.id;
  markUsed(call, task);
}

export const start = defineTool({
  name: "intent_start",
  description:
    "Track a task in this chat, only when the user asks to track or remember something. Give title for a new task, or task to continue " +
    "or reopen one. Put what the user has asked for so far in items. Returns the live items.",
  input: v.strictObject({ title: v.optional(cleanText(LIMITS.title)), task: v.optional(TaskId), items: v.optional(Drafts), token }),
  effect: "writes",
  parentOnly: true,
  async run({ title, task: id, items: drafts = [] }, call) {
    if (!title === !id)
      throw new Refusal("bad_arguments", "Give either title, for a new task, or task, to continue one. Nothing was changed.");
    const { task, rules } = withProvenance(call, drafts, (checked): { task: Task; rules: Item[] } => {
      const opened = openTask(call, title, id, checked);
      try {
        link(call, opened);
        const held =
          adoptRules(call, opened.id)?.items.filter((rule) => rule.heldBy?.includes(opened.id) && isLive(asHeld(rule, opened.id))) ?? [];
        if (!checked.some(touchesRules)) return { task: opened, rules: held };
        const added = recordDrafts(call.project, opened.id, checked, actorOf(call)).filter((item) => isRule(item.id));
        return {
          task: readTask(call.project, opened.id),
          rules: [...held.filter(({ id }) => added.every((rule) => rule.id !== id)), ...new Set(added)],
        };
      } catch (error) {
        throw partly(`Task ${opened.id} was saved`, error);
      }
    });
    // Only rules that this call names are put to the user; those that the task held before were asked about then.
    const isNamed = (rule: Item): boolean => drafts.some(({ text }) => text === rule.text);
    const consent = await seekConsent(
      call,
      rules.filter(isNamed),
      drafts.flatMap(({ replaces }) => replaces ?? []),
    );
    const live = shown(call, task.items.filter(isLive));
    const page = firstPage(live);
    const isWhole = page.length === live.length;
    call.sightings.push({ part: "task", to: isWhole ? taskMark(task) : "" });
    call.recorded = true;
    warnIfMasked(call, title, ...drafts.flatMap(({ text, why }) => [text, why]));
    if (call.caller.source === "connection")
      call.warnings.push("This client runs no hooks: call intent_show whenever your context was shortened.");
    const items = isWhole ? [...page, ...shown(call, [...rules.filter((rule) => !isNamed(rule)), ...consent.items].filter(isLive))] : page;
    const next = isWhole ? undefined : cursorOf(page.at(-1)?.id);
    return {
      fields: { task: { id: task.id, title: task.title }, items, next, confirm: consent.confirm },
      lines: [`Tracking ${taskName(task)}`, ...listed(items), ...(next ? [`and ${live.length - page.length} more`] : [])],
    };
  },
});
