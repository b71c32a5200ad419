// What is in force for a chat

import { existsSync } from "../../base/builtins.ts";
import { EMPTY, type Summary, type TaskSummary } from "../../intent/snapshot.ts";
import { type Location, locate } from "../../store/location.ts";
import type { Link } from "../../store/log.ts";
import { readRulesSummary, readTaskSummary } from "../../store/rendered.ts";
import { attempt, type Chat } from "../common/run-hook.ts";

export interface Requirements {
  rules: Summary;
  task: (TaskSummary & { id: string }) | null;
  /** The chat's link in this project, which may be to a task that has been closed since. */
  link?: Link & { byToken?: boolean };
  isLinked: boolean;
  /** Changes whenever the chat's snapshot would. */
  mark: string;
}

/** Stands in for a summary that cannot be read, so that the model is told of it. */
const damaged = (): TaskSummary =>
  ({ ...EMPTY, mark: "damaged", hidden: "items in a damaged file" }) as TaskSummary;

/** The tasks that the model has linked this chat to, one for each project. Format 1 has one. */
const linksOf = ({ stored }: Chat): NonNullable<NonNullable<Chat["stored"]>["links"]> =>
  stored?.links ?? (stored?.link ? [stored.link] : []);

/** The project and worktree that a chat is in. If its folder is gone, those of its last link. */
export function findHere(chat: Chat, cwd: string): Location {
  const lastLink = linksOf(chat).at(-1);
  return lastLink && !existsSync(cwd) ? { ...lastLink, data: chat.data } : locate(chat, cwd);
}

/**
 * The project's rules and the chat's task. A chat that is not linked to an open task may still
 * carry one from before /clear.
 */
export function readRequirements(chat: Chat, here: Location, carried?: Link | null): Requirements {
  const link = linksOf(chat).find(({ project }) => project === here.project);
  const linked = link ? readTask(here, link.task) : null;
  const task = linked ?? (carried?.project === here.project ? readTask(here, carried.task) : null);
  // Unconfirmed rules belong to a task, or to the chat itself while it is linked to none.
  const holders = linked ? [linked.id] : [chat.id, task?.id ?? ""];
  const rules = attempt(() => readRulesSummary(here, holders)) ?? damaged();
  return { rules, task, link, isLinked: !!linked, mark: `${rules.mark}/${task?.mark ?? ""}` };
}

/** Null for a task that is closed or forgotten. One that cannot be read counts as damaged. */
export function readTask(here: Location, id: string): Requirements["task"] {
  const summary = attempt(() => readTaskSummary(here, id));
  if (summary === undefined) return { ...damaged(), id };
  return summary && { ...summary, id };
}
