// Completes a request with what it takes from other lists than the one that it is written to.
import { commandOf } from "../../core/items/commands.ts";
import { isRule, type TaskId } from "../../core/items/ids.ts";
import type { NewItem } from "../../core/items/input.ts";
import { type ItemRequest, idsNamedIn } from "../../core/items/request.ts";
import { asException, findStanding, requireInReach, withTwins } from "../../core/standing/reach.ts";
import type { Project } from "../../store/engine/paths.ts";
import { allTasks, tasksNamed } from "../standing/read-standing.ts";
import { readRules } from "./read-list.ts";

/** It may change what it names, ends the twins of that too, and passes commands on. */
export function resolveRequest(
  here: Project,
  own: TaskId | undefined,
  asked: ItemRequest,
): ItemRequest {
  const ids = idsNamedIn(asked);
  const tasks = tasksNamed(here, ids);
  requireInReach(ids, own, tasks);
  const isStanding = ids.some((id) => findStanding(tasks, id));
  const request = isStanding ? withTwins(asked, own, allTasks(here)) : asked;
  const rules = ids.some(isRule) ? readRules(here).items : [];
  const named = [...tasks.flatMap(({ items }) => items), ...rules];
  const inherit = (item: NewItem): NewItem => ({
    ...item,
    command: commandOf(named, item.replaces),
  });
  return {
    ...request,
    items: request.items.map((item) => inherit(asException(item, tasks, rules))),
  };
}
