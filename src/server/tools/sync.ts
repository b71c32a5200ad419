import * as v from "valibot";
import { isLive } from "../../core/history/state.ts";
import { taskName } from "../../core/items/task.ts";
import { describe, present } from "../../core/render/present.ts";
import { digestOf } from "../../core/render/summarize.ts";
import { applyCut } from "../../operations/chat/apply-cut.ts";
import { describeCopy, taskInView } from "../../operations/chat/fork.ts";
import { readRules, readTask } from "../../operations/items/read-list.ts";
import { cursorOf, firstPage } from "./page.ts";
import { defineTool, token } from "./tool.ts";

const WHOLE_NUMBER =
  "must be a whole number, as in an Intent Loop note or reply; leave it out if you see none";

const UNSURE =
  "No hook noted a rewind, so Intent Loop cannot tell what to undo. If there was one, ask the user about the items that you no longer see recorded.";

export const sync = defineTool({
  name: "intent_sync",
  description: "Only when asked to, after a rewind or fork.",
  input: v.strictObject({
    revision: v.optional(v.pipe(v.number(), v.integer(WHOLE_NUMBER), v.minValue(1, WHOLE_NUMBER))),
    token,
  }),
  effect: "writes",
  parentOnly: true,
  choosesTask: () => true,
  async run({ revision }, { chat: given, caller }) {
    const { chat, undone, copy, warnings, isUnsure } = applyCut(given, revision, caller.turn);
    const id = taskInView(chat);
    const task = id ? readTask(chat.here, id) : undefined;
    const stored = readRules(chat.here);
    const live = task?.items.filter(isLive) ?? [];
    const all = [...live, ...stored.items.filter(isLive)];
    const page = firstPage(all, (item) => present(item));
    const [items, rules] = [page.slice(0, live.length), page.slice(live.length)];
    const next = page.length < all.length ? cursorOf(page.at(-1)?.id) : undefined;
    // What the reply shows whole needs no snapshot. For the rest, the next prompt gives one.
    const shown = {
      rules: next ? "partly" : digestOf(stored),
      task: !chat.task ? "" : task && items.length === live.length ? digestOf(task) : "partly",
    };
    const copied = copy && { [`copied ${copy.from} to`]: [copy.to] };
    return {
      chat,
      fields: { task: task ? { id, title: task.title } : null, items, rules, undone, next },
      lines: [
        ...describeCopy(copy),
        task ? `In force now, in ${taskName(task)}:` : "This chat has no task.",
        ...page.map(describe),
        ...(undone.length ? [`Undone: the changes to ${undone.join(", ")}`] : []),
        ...(undone.length || isUnsure ? [] : ["Nothing had to be undone."]),
      ],
      warnings: isUnsure ? [...warnings, UNSURE] : warnings,
      effects: { shown, changed: { ...copied, "undid changes to": undone } },
    };
  },
});
