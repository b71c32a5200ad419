import * as v from "valibot";
import { badArguments } from "../../base/refusal.ts";
import { bestEffort } from "../../base/retry.ts";
import { isLive } from "../../core/history/state.ts";
import { isRule, serialOf, type TaskId } from "../../core/items/ids.ts";
import { cleanText, maskingWarnings } from "../../core/items/input.ts";
import { isTask } from "../../core/items/list.ts";
import { withIds } from "../../core/items/request.ts";
import { LIMITS, type Task, TaskIdSchema } from "../../core/items/schema.ts";
import { taskName, UNTITLED } from "../../core/items/task.ts";
import { describe } from "../../core/render/present.ts";
import { digestOf } from "../../core/render/summarize.ts";
import { type Chat, isSideChat } from "../../operations/chat/chat.ts";
import type { Opening } from "../../operations/items/open-and-close.ts";
import { findTask } from "../../operations/items/read-list.ts";
import { idFollower } from "../../operations/items/resolve-request.ts";
import { type Authority, authorityOf, needsUser, refuseInGoalTurn } from "../caller/authority.ts";
import { cursorOf, firstPage } from "./page.ts";
import { defineTool, inSideChat, message, NewItems, token } from "./tool.ts";
import { carryOut, idTranslator, showWritten } from "./writing.ts";

const TITLE_HIDDEN =
  "The user has not spoken in this turn, so no snapshot shows the title until the task is renamed.";
const NO_HOOKS =
  "This client runs no hooks: call mcp__intent_loop__intent_show whenever your context was shortened.";

function openingOf(chat: Chat, authority: Authority, id?: TaskId, title?: string): Opening {
  if (id && !title) return { id };
  const current = bestEffort(() => (chat.task ? findTask(chat.here, chat.task) : undefined));
  if (title && !id) {
    if (isSideChat(chat)) throw inSideChat();
    // A task that was started only to hold a pending item is now given its name.
    const unnamed = current?.title === UNTITLED ? current.id : undefined;
    return { id: unnamed, title, titleByAgent: authority.level === "none" || undefined };
  }
  if (!id || ![chat.task, ...(current?.copyOf ?? [])].includes(id)) {
    throw badArguments(
      "Give either title, for a new task, or task, to continue one.",
      "Both together rename the chat's own task.",
    );
  }
  if (authority.level === "none") throw needsUser(authority.reason);
  return { id: chat.task, title };
}

export const start = defineTool({
  name: "intent_start",
  description:
    "Start a task (title), continue one (task), or rename this chat's (both). Put the lasting requirements so far in items.",
  input: v.strictObject({
    title: v.optional(cleanText(LIMITS.title)),
    task: v.optional(TaskIdSchema),
    items: v.optional(NewItems),
    message,
    token,
  }),
  effect: "writes",
  parentOnly: true,
  choosesTask: ({ title, task }) => !title !== !task,
  async run({ title, task: id, items = [], message: said }, call) {
    const { chat, caller } = call;
    const authority = authorityOf(chat, caller);
    const opening = openingOf(chat, authority, id, title);
    const current = bestEffort(() => chat.task && findTask(chat.here, chat.task));
    if (current && opening.id !== current.id && current.title !== title)
      refuseInGoalTurn(chat, caller);
    const idFor = opening.id === chat.task ? idTranslator(chat) : idFollower(chat.here);
    const outcome = await carryOut(call, withIds({ items, updates: [] }, idFor), said, opening);

    const { written, warnings, confirm } = outcome;
    const task = written.map(({ after }) => after).findLast(isTask) as Task;
    const rules = new Map(outcome.items.filter(({ id }) => isRule(id)).map((it) => [it.id, it]));
    const all = [
      ...task.items.filter(isLive),
      ...[...rules.values()].sort((a, b) => serialOf(a.id) - serialOf(b.id)),
    ];
    const page = firstPage(all, (item) => showWritten(item));
    const isWhole = page.length === all.length;
    const verb = written[0]?.before.revision === 0 && !opening.id ? "started" : "continued";
    return {
      chat: outcome.chat,
      fields: {
        task: { id: task.id, title: task.title },
        items: page,
        next: isWhole ? undefined : cursorOf(page.at(-1)?.id),
        confirm,
      },
      lines: [
        `Tracking ${taskName(task)}`,
        ...page.map(describe),
        ...(isWhole ? [] : [`and ${all.length - page.length} more`]),
      ],
      warnings: [
        ...warnings,
        ...maskingWarnings([title]),
        ...(opening.titleByAgent ? [TITLE_HIDDEN] : []),
        ...(caller.hasHooks ? [] : [NO_HOOKS]),
      ],
      effects: {
        written,
        shown: { task: isWhole ? digestOf(task) : "partly" },
        changed: task.id === chat.task ? {} : { [verb]: [task.id] },
      },
    };
  },
});
