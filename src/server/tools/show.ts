import * as v from "valibot";
import { orWarning } from "../../base/refusal.ts";
import { isLive } from "../../core/history/state.ts";
import { currentChecks } from "../../core/items/checks.ts";
import { type ItemId, isRule, serialOf, type TaskId } from "../../core/items/ids.ts";
import { NO_RULES } from "../../core/items/list.ts";
import { type Item, LIMITS, type Task, TaskIdSchema } from "../../core/items/schema.ts";
import { taskName } from "../../core/items/task.ts";
import { itemMatches, matches, present } from "../../core/render/present.ts";
import type { Chat } from "../../operations/chat/chat.ts";
import { taskInView } from "../../operations/chat/fork.ts";
import { readRules, readTask, readTasks, taskIds } from "../../operations/items/read-list.ts";
import { readActivity } from "../../operations/project/activity.ts";
import { brief, CURSOR, cursorOf, firstPage, linesFor, PAGE } from "./page.ts";
import { defineTool, token } from "./tool.ts";

const input = v.strictObject({
  task: v.optional(TaskIdSchema),
  query: v.optional(
    v.pipe(v.string(), v.maxLength(LIMITS.text, `must be at most ${LIMITS.text} characters`)),
  ),
  history: v.optional(v.boolean()),
  standing: v.optional(v.boolean()),
  cursor: v.optional(
    v.pipe(v.string(), v.regex(CURSOR, "must be the next value of an earlier reply")),
  ),
  token,
});

/** A task's items come first, then the rules, each oldest first. */
function comesAfter(id: ItemId, last: ItemId): boolean {
  if (last === "end") return false;
  return isRule(id) === isRule(last) ? serialOf(id) > serialOf(last) : isRule(id);
}

/** One more task than fits a page, newest first. It reads no further than that. */
function listTasks(
  chat: Chat,
  last: TaskId | undefined,
  isWanted: (task: Task) => boolean,
): { tasks: Task[]; warnings: string[] } {
  const all = last === "end" ? [] : taskIds(chat.here);
  const ids = last ? all.filter((id) => serialOf(id) < serialOf(last)) : all;
  const warnings: string[] = [];
  const tasks: Task[] = [];
  for (const task of readTasks(chat.here, ({ message }) => warnings.push(message), ids)) {
    if (isWanted(task)) tasks.push(task);
    if (tasks.length > PAGE.tasks) break;
  }
  return { tasks, warnings };
}

export const show = defineTool({
  name: "intent_show",
  description:
    "Read a task's live items, the rules and the open tasks. history adds what has ended. Pass next as cursor.",
  input,
  effect: "reads",
  async run({ task: asked, query, history, standing, cursor }, { chat }) {
    const [lastItem, lastTask] = cursor?.split("~") ?? [];
    const id = asked ?? taskInView(chat);
    const task = id ? readTask(chat.here, id) : undefined;
    const stored = orWarning("The project rules are not shown.", () => readRules(chat.here));
    const rules = stored.result ?? NO_RULES;

    const isWanted = (item: Item): boolean =>
      // Words that only ever held in one task are not given to others, even as history.
      (isLive(item) || (!!history && !(isRule(item.id) && item.pending))) &&
      (!standing || !!item.passing) &&
      (!lastItem || comesAfter(item.id, lastItem)) &&
      itemMatches(query, item);
    const found = [...(task?.items ?? []), ...rules.items].filter(isWanted);
    const checks = currentChecks(task, rules);
    const items = firstPage(found, (item) => present(item, { history, checks }));

    const activity = readActivity(chat.key, chat.here);
    const isOpenHere = (each: Task): boolean =>
      each.status === "open" && (each.id === id || activity.isHere(each));
    const isListed = (each: Task): boolean =>
      (history || isOpenHere(each)) && matches(query, each.id, each.title);
    const listing = listTasks(chat, standing ? "end" : lastTask, isListed);
    const tasks = listing.tasks.slice(0, PAGE.tasks);
    const next = cursorOf(
      found.length > items.length ? items.at(-1)?.id : undefined,
      listing.tasks.length > tasks.length ? tasks.at(-1)?.id : undefined,
    );
    const { paused } = chat.state;
    const others = tasks.filter((each) => each.id !== id).map(taskName);
    return {
      fields: { task: task ? brief(task) : null, tasks: tasks.map(brief), items, next, paused },
      lines: [
        task
          ? `Task ${taskName(task)}${task.status === "closed" ? " (closed)" : ""}`
          : "This chat has no task.",
        ...(items.length ? items.flatMap(linesFor) : [query ? "No item matches." : "No items."]),
        ...(others.length ? [`Other tasks: ${others.join(", ")}`] : []),
        ...(next ? ["More on the next page."] : []),
      ],
      warnings: [...stored.warnings, ...listing.warnings],
    };
  },
});
