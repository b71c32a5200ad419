import { moveHolder } from "../intent/confirm.ts";
import { record, retire } from "../intent/record.ts";
import { Refusal } from "../intent/refusal.ts";
import type { Draft, Item, Sheet, Task } from "../intent/schema.ts";
import { type Actor, findItem, isRule, NO_RULES, sheetOf } from "../intent/sheet.ts";
import { changeRules, changeTask, type Project, readRules, readTask } from "./project.ts";

/** Applies a change to the rules or to the task, on disk or in a rehearsal. */
interface Sheets {
  rules: (change: (rules: Sheet) => Sheet) => Sheet;
  task: (change: (task: Task) => Task) => Task;
}

const isForRules = (draft: Draft): boolean => draft.scope === "project";
const replacesIn = (draft: Draft, rules: boolean): boolean => draft.replaces?.some((id) => isRule(id) === rules) ?? false;

export const touchesRules = (draft: Draft): boolean => isForRules(draft) || replacesIn(draft, true);
export const touchesTask = (draft: Draft): boolean => !isForRules(draft) || replacesIn(draft, false);

/** Every new item is stored before anything that it replaces in the other file is ended, so a crash between two writes loses nothing. */
function apply(sheets: Sheets, drafts: Draft[], actor: Actor): Item[] {
  const recorded = new Map<Draft, Item>();
  const add = <S extends Sheet>(sheet: S, own: Draft[]): S => {
    const result = record(sheet, own, actor);
    for (const [index, draft] of own.entries()) recorded.set(draft, findItem(result.sheet, result.ids[index] as string));
    return result.sheet;
  };
  const endReplaced = <S extends Sheet>(sheet: S, others: Draft[]): S => {
    const ids = [...recorded.values()].map(({ id }) => id);
    return others.reduce((current, draft) => retire(current, draft, (recorded.get(draft) as Item).id, ids, actor), sheet);
  };
  const [forRules, forTask] = [drafts.filter(isForRules), drafts.filter((draft) => !isForRules(draft))];
  if (forRules.length) sheets.rules((rules) => add(rules, forRules));
  if (drafts.some(touchesTask)) sheets.task((task) => endReplaced(add(task, forTask), forRules));
  if (forTask.some(touchesRules)) sheets.rules((rules) => endReplaced(rules, forTask));
  return drafts.map((draft) => recorded.get(draft) as Item);
}

function checkTargets(drafts: Draft[], task: string | undefined): void {
  const stranger = drafts.flatMap((draft) => draft.replaces ?? []).find((id) => !isRule(id) && sheetOf(id) !== task);
  if (stranger)
    throw new Refusal("not_found", `${stranger} is not an item of this task or a project rule, so it cannot be replaced from here.`);
}

/** Throws what recording the drafts would throw, and writes nothing. Returns the task as it would be, once it holds what `chat` held. */
export function rehearse<T extends Task | undefined>(project: Project, start: T, drafts: Draft[], actor: Actor, chat?: string): T {
  checkTargets(drafts, start?.id);
  let rules = drafts.some(touchesRules) ? readRules(project) : NO_RULES;
  if (chat && start) rules = moveHolder(rules, chat, start.id);
  let task = start as Task;
  const sheets: Sheets = {
    rules: (change) => {
      rules = change(rules);
      return rules;
    },
    task: (change) => {
      task = change(task);
      return task;
    },
  };
  apply(sheets, drafts, actor);
  return task as T;
}

/** Records drafts in the rules, the task or both, and returns their items in order. All are checked before any is written. */
export function recordDrafts(project: Project, task: string | undefined, drafts: Draft[], actor: Actor): Item[] {
  checkTargets(drafts, task);
  if (task && drafts.some(touchesRules) && drafts.some(touchesTask)) rehearse(project, readTask(project, task), drafts, actor);
  const saved: string[] = [];
  const sheets: Sheets = {
    rules: (change) => {
      const rules = changeRules(project, change);
      saved.push("the project rules");
      return rules;
    },
    task: (change) => {
      const changed = changeTask(project, task as string, change);
      saved.push(`task ${task}`);
      return changed;
    },
  };
  try {
    return apply(sheets, drafts, actor);
  } catch (error) {
    throw saved.length ? partly(`The changes to ${saved.join(" and ")} were saved`, error) : error;
  }
}

/** The error for a request that spans two files, when the first was written and the second was not. */
export function partly(done: string, error: unknown): unknown {
  if (!(error instanceof Refusal)) return error;
  return new Refusal("partly_saved", `${done}, but the rest was not. Repeating the request is safe. The cause: ${error.message}`);
}
