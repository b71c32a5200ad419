import * as v from "valibot";
import { matches, present } from "../../intent/present.ts";
import { taskName } from "../../intent/render.ts";
import { type Item, LIMITS, type Task, TaskId } from "../../intent/schema.ts";
import { asHeld, isLive, isRule, isVisible, serialOf } from "../../intent/sheet.ts";
import { readRules, readTask, readTasks, taskIds } from "../../ledger/project.ts";
import { type Call, holderOf, orWarn } from "../call.ts";
import { CURSOR, cursorOf, firstPage } from "../page.ts";
import { defineTool, listed, token } from "./tool.ts";

const PAGE_TASKS = 50;

const summary = ({ id, title, status }: Task): object => ({ id, title, status });

/** A task's items come first, then the rules, each oldest first. */
function comesAfter(id: string, last: string): boolean {
  return last !== "end" && (isRule(id) === isRule(last) ? serialOf(id) > serialOf(last) : isRule(id));
}

/** One more task than fits a page, newest first. */
function listTasks(call: Call, last: string | undefined, wanted: (task: Task) => boolean): Task[] {
  const ids = last === "end" ? [] : taskIds(call.project).filter((id) => !last || serialOf(id) < serialOf(last));
  const tasks: Task[] = [];
  for (const task of readTasks(call.project, (problem) => call.warnings.push(problem.message), ids)) {
    if (wanted(task) && tasks.push(task) > PAGE_TASKS) break;
  }
  return tasks;
}

export const show = defineTool({
  name: "intent_show",
  description:
    "Read the live items of this chat's task (or of task), the project rules and the open tasks. query filters by words. " +
    "history adds ended items and closed tasks. Pass next as cursor for another page.",
  input: v.strictObject({
    task: v.optional(TaskId),
    query: v.optional(v.pipe(v.string(), v.maxLength(LIMITS.text, `must be at most ${LIMITS.text} characters`))),
    history: v.optional(v.boolean()),
    cursor: v.optional(v.pipe(v.string(), v.regex(CURSOR, "must be the next value of an earlier reply"))),
    token,
  }),
  effect: "reads",
  run({ task: asked, query, history, cursor }, call) {
    const id = asked ?? call.task;
    const task = id ? readTask(call.project, id) : undefined;
    const holder = asked ?? holderOf(call);
    const [lastItem, lastTask] = cursor?.split("~") ?? [];
    const rules = orWarn(call, "The project rules are not shown.", () => readRules(call.project))?.items ?? [];
    const isWanted = (item: Item): boolean =>
      (history || (isLive(item) && !item.heldBy) || isLive(asHeld(item, holder))) &&
      isVisible(item, holder) &&
      (!lastItem || comesAfter(item.id, lastItem)) &&
      matches(query, item.id, item.text, item.why);
    const found = [...(task?.items ?? []), ...rules].filter(isWanted).map((item) => present(item, { holder, history }));
    const items = firstPage(found);
    const isHere = (each: Task): boolean => each.status === "open" && (each.worktree === call.worktree || each.id === id);
    const more = listTasks(call, lastTask, (each) => (history || isHere(each)) && matches(query, each.id, each.title));
    const tasks = more.slice(0, PAGE_TASKS);
    const next = cursorOf(
      found.length > items.length ? items.at(-1)?.id : undefined,
      more.length > PAGE_TASKS ? tasks.at(-1)?.id : undefined,
    );
    const others = tasks.filter((each) => each.id !== id).map(taskName);
    return {
      fields: { task: task ? summary(task) : null, tasks: tasks.map(summary), items, next, paused: call.state.paused },
      lines: [
        task ? `Task ${taskName(task)}${task.status === "closed" ? " (closed)" : ""}` : "This chat has no task.",
        ...(items.length ? listed(items) : [query ? "No item matches." : "No items."]),
        ...(others.length ? [`Other tasks: ${others.join(", ")}`] : []),
        ...(next ? ["More on the next page."] : []),
      ],
    };
  },
});
