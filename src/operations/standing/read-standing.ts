// Reading what was said of the repository in any task.
import { bestEffort } from "../../base/retry.ts";
import { type ItemId, idsOf, isRule, listIdOf, type TaskId } from "../../core/items/ids.ts";
import { isInForce, NO_RULES } from "../../core/items/list.ts";
import type { Task } from "../../core/items/schema.ts";
import { findStanding } from "../../core/standing/reach.ts";
import { allStanding, type Said, twinsOf } from "../../core/standing/standing.ts";
import type { Project } from "../../store/engine/paths.ts";
import { markedTasks, markStanding } from "../../store/records/standing-markers.ts";
import { findTask, readContents, readRules, readTasks } from "../items/read-list.ts";

/** The standing items of every task but `own`, oldest first. It also mends the hooks' markers. */
export function readStanding(here: Project, own?: TaskId): { said: Said[]; problems: string[] } {
  const { tasks, problems } = readContents(here);
  for (const task of tasks) markStanding(here, task.id, task);
  for (const id of markedTasks(here)) bestEffort(() => markStanding(here, id, findTask(here, id)));
  const rules = bestEffort(() => readRules(here)) ?? NO_RULES;
  const known = [rules, ...tasks.filter(({ id }) => id === own)].flatMap(({ items }) => items);
  const others = tasks.filter(({ id }) => id !== own);
  return { said: allStanding(others, known.filter(isInForce)), problems };
}

/** The tasks that some items are of. A damaged one is an error. */
export function tasksNamed(here: Project, ids: ItemId[]): Task[] {
  const named = new Set(ids.filter((id) => !isRule(id)).map(listIdOf));
  return [...named].flatMap((id) => findTask(here, id) ?? []);
}

/** The tasks that can be read, for a search of twins. */
export const allTasks = (here: Project): Task[] => [...readTasks(here, () => {})].reverse();

export const isStandingId = (here: Project, id: ItemId): boolean =>
  !!findStanding(tasksNamed(here, [id]), id);

export function twinIdsOf(here: Project, id: ItemId): ItemId[] {
  const item = findStanding(tasksNamed(here, [id]), id);
  return item ? idsOf(twinsOf(item, allTasks(here))) : [];
}
