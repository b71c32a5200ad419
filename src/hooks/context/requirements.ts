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

/** Stands in for an unreadable summary. The model is told "Not shown: items in a damaged file". */
const damaged = (): TaskSummary =>
  ({ ...EMPTY, mark: "damaged", hidden: "items in a damaged file" }) as TaskSummary;

/**
 * The tasks that the model has linked this chat to, one for each project. "Format 1" is the older
 * way of storing data, which is still read. In it, a chat has a single `link`.
 */
const linksOf = ({ stored }: Chat): NonNullable<NonNullable<Chat["stored"]>["links"]> =>
  stored?.links ?? (stored?.link ? [stored.link] : []);

/**
 * Where a chat is: the data folder, and the ids of its project and worktree. If its folder is gone,
 * the ids are those of its last link, and `gitFolder`, which `locate` adds, is unknown.
 */
export function findHere(chat: Chat, cwd: string): Location {
  const lastLink = linksOf(chat).at(-1);
  if (!lastLink || existsSync(cwd)) return locate(chat, cwd);
  return { data: chat.data, project: lastLink.project, worktree: lastLink.worktree };
}

/** The chat's link in this project, if it has one, and the linked task, if that is still open. */
export function readLink(
  chat: Chat,
  here: Location,
): { link: Requirements["link"]; linkedTask: Requirements["task"] } {
  const link = linksOf(chat).find(({ project }) => project === here.project);
  return { link, linkedTask: link ? readTask(here, link.task) : null };
}

/**
 * The project's rules and the chat's task. A chat that is not linked to an open task may still
 * carry one from before /clear.
 */
export function readRequirements(chat: Chat, here: Location, carried?: Link | null): Requirements {
  const { link, linkedTask } = readLink(chat, here);
  const carriesTaskHere = carried?.project === here.project;
  const task = linkedTask ?? (carriesTaskHere ? readTask(here, carried.task) : null);

  // A rule that the user has not confirmed applies only to its "holder": the task in which it was
  // recorded, or the chat if that was linked to none. Beside the confirmed rules, a chat is given
  // those of one holder. `holders` lists the choices, the first choice first:
  //   a linked chat            [its task]
  //   a chat carrying a task   [itself, that task]
  //   any other chat           [itself]
  const holders: string[] = [];
  if (!linkedTask) holders.push(chat.id);
  if (task) holders.push(task.id);
  const rules = attempt(() => readRulesSummary(here, holders), damaged());

  // `mark` is "RULES/TASK", a hash of each. Once a chat is given them, it is logged as `seen`.
  return { rules, task, link, isLinked: !!linkedTask, mark: `${rules.mark}/${task?.mark ?? ""}` };
}

/** The tasks that this run has read, by id, so that none is read twice. */
const tasksRead = new Map<string, Requirements["task"]>();

/** Null for a task that is closed or forgotten. One that cannot be read is given as damaged. */
export function readTask(here: Location, id: string): Requirements["task"] {
  const read = (): Requirements["task"] => readTaskSummary(here, id);
  if (!tasksRead.has(id)) tasksRead.set(id, attempt(read, { ...damaged(), id }));
  return tasksRead.get(id) as Requirements["task"];
}
