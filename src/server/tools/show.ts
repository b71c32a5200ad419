import * as v from "valibot";
import { orRefusal, Refusal } from "../../base/refusal.ts";
import { isLive } from "../../core/history/state.ts";
import { currentChecks } from "../../core/items/checks.ts";
import { isRule, serialOf } from "../../core/items/ids.ts";
import { isVisible, NO_RULES } from "../../core/items/list.ts";
import { type Item, LIMITS, type Task, TaskIdSchema } from "../../core/items/schema.ts";
import { taskName } from "../../core/items/task.ts";
import {
  describe,
  describeCheck,
  itemMatches,
  matches,
  present,
} from "../../core/render/present.ts";
import { asHeld } from "../../core/rules/pending.ts";
import { type Chat, holderOf } from "../../operations/chat/chat.ts";
import { sideTask } from "../../operations/chat/fork.ts";
import { readRules, readTask, readTasks, taskIds } from "../../operations/items/read-list.ts";
import { readActivity } from "../../operations/project/activity.ts";
import { CURSOR, cursorOf, firstPage, PAGE } from "./page.ts";
import { defineTool, token } from "./tool.ts";

const input = v.strictObject({
  task: v.optional(TaskIdSchema),
  query: v.optional(
    v.pipe(v.string(), v.maxLength(LIMITS.text, `must be at most ${LIMITS.text} characters`)),
  ),
  history: v.optional(v.boolean()),
  cursor: v.optional(
    v.pipe(v.string(), v.regex(CURSOR, "must be the next value of an earlier reply")),
  ),
  token,
});

const brief = ({ id, title, status }: Task): object => ({ id, title, status });

/** A task's items come first, then the rules, each oldest first. */
function comesAfter(id: string, last: string): boolean {
  return (
    last !== "end" && (isRule(id) === isRule(last) ? serialOf(id) > serialOf(last) : isRule(id))
  );
}

/** Looks no further than it must. */
function firstWanted<T>(things: Iterable<T>, isWanted: (thing: T) => boolean, most: number): T[] {
  const wanted: T[] = [];
  for (const thing of things) {
    if (isWanted(thing)) wanted.push(thing);
    if (wanted.length === most) break;
  }
  return wanted;
}

/** One more task than fits a page, newest first. */
function listTasks(
  chat: Chat,
  last: string | undefined,
  isWanted: (task: Task) => boolean,
): { tasks: Task[]; warnings: string[] } {
  const all = last === "end" ? [] : taskIds(chat.here);
  const ids = last ? all.filter((id) => serialOf(id) < serialOf(last)) : all;
  const warnings: string[] = [];
  const readable = readTasks(chat.here, ({ message }) => warnings.push(message), ids);
  const tasks = firstWanted(readable, isWanted, PAGE.tasks + 1);
  return { tasks, warnings };
}

export const show = defineTool({
  name: "intent_show",
  description:
    "Read a task's live items, the rules and the open tasks. history adds what has ended. Pass next as cursor.",
  input,
  effect: "reads",
  async run({ task: asked, query, history, cursor }, { chat }) {
    const id = asked ?? chat.task ?? sideTask(chat);
    const task = id ? readTask(chat.here, id) : undefined;
    const holder = id ?? holderOf(chat);
    const [lastItem, lastTask] = cursor?.split("~") ?? [];
    const stored = orRefusal(() => readRules(chat.here));
    const rules = stored instanceof Refusal ? NO_RULES : stored;

    const isWanted = (item: Item): boolean =>
      isVisible(item, holder) &&
      (history || (isLive(item) && !item.heldBy) || isLive(asHeld(item, holder))) &&
      (!lastItem || comesAfter(item.id, lastItem)) &&
      itemMatches(query, item);
    const found = firstWanted([...(task?.items ?? []), ...rules.items], isWanted, PAGE.items + 1);
    const checks = task && currentChecks(task, rules);
    const items = firstPage(found, (item) => present(item, { holder, history, checks }));

    const activity = readActivity(chat.key, chat.here);
    const isOpenHere = (each: Task): boolean =>
      each.status === "open" && (each.id === id || activity.isHere(each));
    const listing = listTasks(
      chat,
      lastTask,
      (each) => (history || isOpenHere(each)) && matches(query, each.id, each.title),
    );
    const tasks = listing.tasks.slice(0, PAGE.tasks);
    const next = cursorOf(
      found.length > items.length ? items.at(-1)?.id : undefined,
      listing.tasks.length > tasks.length ? tasks.at(-1)?.id : undefined,
    );
    const others = tasks.filter((each) => each.id !== id).map(taskName);
    const itemLines = items.flatMap((item) => [
      describe(item),
      ...(item.check ? [`  ${describeCheck(item.check)}`] : []),
    ]);
    return {
      fields: {
        task: task ? brief(task) : null,
        tasks: tasks.map(brief),
        items,
        next,
        paused: chat.state.paused,
      },
      lines: [
        task
          ? `Task ${taskName(task)}${task.status === "closed" ? " (closed)" : ""}`
          : "This chat has no task.",
        ...(items.length ? itemLines : [query ? "No item matches." : "No items."]),
        ...(others.length ? [`Other tasks: ${others.join(", ")}`] : []),
        ...(next ? ["More on the next page."] : []),
      ],
      warnings: [
        ...(stored instanceof Refusal
          ? [`The project rules are not shown. ${stored.message}`]
          : []),
        ...listing.warnings,
      ],
    };
  },
});
