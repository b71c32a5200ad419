import * as v from "valibot";
import { badArguments } from "../../base/refusal.ts";
import { bestEffort } from "../../base/retry.ts";
import { isLive } from "../../core/history/state.ts";
import { idsOf, type TaskId } from "../../core/items/ids.ts";
import { cleanText, maskingWarnings } from "../../core/items/input.ts";
import { LIMITS, TaskIdSchema } from "../../core/items/schema.ts";
import { taskName } from "../../core/items/task.ts";
import { describe } from "../../core/render/present.ts";
import { heldItems } from "../../core/rules/pending.ts";
import { type Chat, isSideChat } from "../../operations/chat/chat.ts";
import { taskMark } from "../../operations/chat/log-call.ts";
import { startInChat } from "../../operations/chat/write-in-chat.ts";
import type { Opening } from "../../operations/items/open-and-close.ts";
import { findTask } from "../../operations/items/read-list.ts";
import { latest } from "../../operations/items/write-list.ts";
import {
  type Authority,
  authorityOf,
  needsUser,
  refuseInGoalTurn,
  withAuthority,
} from "../caller/authority.ts";
import { cursorOf, firstPage } from "./page.ts";
import { defineTool, inSideChat, NewItems, token } from "./tool.ts";
import { finish, withOwnIds } from "./writing.ts";

const TITLE_HIDDEN =
  "The user has not spoken in this turn, so no snapshot shows the title until the task is renamed.";
const NO_HOOKS =
  "This client runs no hooks: call mcp__intent_loop__intent_show whenever your context was shortened.";

function openingOf(chat: Chat, authority: Authority, id?: TaskId, title?: string): Opening {
  if (id && !title) return { id };
  if (title && !id) {
    if (isSideChat(chat)) throw inSideChat();
    return { title, titleByAgent: authority.level === "none" || undefined };
  }
  const own =
    id && chat.task && [chat.task, ...(findTask(chat.here, chat.task)?.copyOf ?? [])].includes(id);
  if (!own) {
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
    token,
  }),
  effect: "writes",
  parentOnly: true,
  choosesTask: ({ title, task }) => !title !== !task,
  async run({ title, task: id, items = [] }, call) {
    const { chat, caller } = call;
    const authority = authorityOf(chat, caller);
    const opening = openingOf(chat, authority, id, title);
    const current = bestEffort(() => chat.task && findTask(chat.here, chat.task));
    if (current && opening.id !== current.id && current.title !== title)
      refuseInGoalTurn(chat, caller);
    const given = { items, updates: [] };
    const request = opening.id === chat.task ? withOwnIds(chat, given) : given;
    const authorized = withAuthority(authority, request, (checked, onlyAdds) =>
      startInChat(chat, opening, checked, onlyAdds),
    );
    const { show, effects, warnings, ...finished } = await finish(call, request, authorized);

    const { task, written } = authorized.result;
    const live = task.items.filter(isLive);
    const page = firstPage(live, show);
    const isWhole = page.length === live.length;
    const named = idsOf(authorized.result.items);
    const rules = heldItems(latest(written, "p")?.items ?? [], task.id).filter(
      (rule) => isLive(rule) && (rule.heldBy || named.includes(rule.id)),
    );
    const shown = isWhole ? [...page, ...rules.map(show)] : page;
    const verb = written[0]?.before.revision === 0 && !opening.id ? "started" : "continued";
    return {
      chat: finished.chat,
      fields: {
        task: { id: task.id, title: task.title },
        items: shown,
        next: isWhole ? undefined : cursorOf(page.at(-1)?.id),
        confirm: finished.confirm,
      },
      lines: [
        `Tracking ${taskName(task)}`,
        ...shown.map(describe),
        ...(isWhole ? [] : [`and ${live.length - page.length} more`]),
      ],
      warnings: [
        ...warnings,
        ...maskingWarnings([title]),
        ...(opening.titleByAgent ? [TITLE_HIDDEN] : []),
        ...(caller.hasHooks ? [] : [NO_HOOKS]),
      ],
      effects: {
        ...effects,
        shown: { task: isWhole ? taskMark(task) : "partly" },
        changed: task.id === chat.task ? {} : { [verb]: [task.id] },
      },
    };
  },
});
