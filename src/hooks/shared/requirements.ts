// @hook-section The rules and the task

import { existsSync } from "../../base/builtins.ts";
import {
  EMPTY,
  type OpenTask,
  type Parts,
  type Summary,
  UNREAD,
} from "../../core/render/snapshot.ts";
import { projectFolder } from "../../store/engine/paths.ts";
import { readFirstLine } from "../../store/engine/read-first-line.ts";
import { type Location, locate } from "../../store/project/locate.ts";
import type { Link } from "../../store/records/log.ts";
import { attempt, type Chat, type ChatLink } from "./run-hook.ts";

/** `link` may be to a task that has been closed since. */
export type Here = Location & { link?: ChatLink };

export interface Requirements extends Parts {
  isLinked: boolean;
  /** Changes whenever the chat's snapshot would. */
  digest: string;
}

/** Where a chat is, as hashes, and the task that the model has linked it to there, if any. */
export function findHere(chat: Chat, cwd: string): Here {
  // A chat whose folder is gone stays where it last linked.
  const links = chat.stored?.links ?? [];
  const last = links.at(-1);
  const here = last && !existsSync(cwd) ? { data: chat.data, ...last } : locate(chat, cwd);
  return { ...here, link: links.find(({ project }) => project === here.project) };
}

/** The text that the server has stored for a task. Null for one that is closed or forgotten. */
export function readTask(here: Location, id?: string): OpenTask | null {
  const stored =
    id && attempt(() => readFirstLine<Summary>(`${projectFolder(here)}/tasks/${id}`), UNREAD);
  return stored ? { ...stored, id } : null;
}

/** The rules, and the open task that a chat is linked to here, or else the one that it carries. */
export function readRequirements(here: Here, carried?: Link | null): Requirements {
  const linked = readTask(here, here.link?.task);
  const task = linked ?? (carried?.project === here.project ? readTask(here, carried.task) : null);
  const rules =
    attempt(() => readFirstLine<Summary>(`${projectFolder(here)}/rules`), UNREAD) ?? EMPTY;
  return { rules, task, isLinked: !!linked, digest: `${rules.digest}/${task?.digest ?? ""}` };
}
