// The rules and the task

import { existsSync } from "../../base/builtins.ts";
import { namesIn } from "../../base/files.ts";
import {
  EMPTY,
  type OpenTask,
  type RulesSummary,
  rulesFor,
  type Summary,
  type TaskSummary,
  UNREAD,
} from "../../core/render/snapshot.ts";
import { projectFolder } from "../../store/engine/paths.ts";
import { readFirstLine } from "../../store/engine/read-first-line.ts";
import { type Location, locate } from "../../store/project/locate.ts";
import type { Link } from "../../store/records/log.ts";
import { attempt, type Chat, type ChatLink } from "./run-hook.ts";

/** `link` may be to a task that has been closed since. */
export type Here = Location & { link?: ChatLink };

export interface Requirements {
  rules: Summary;
  task: OpenTask | null;
  /** The markers of the other tasks that have standing items. */
  standing: string;
  isLinked: boolean;
  /** Changes whenever the chat's snapshot would. */
  mark: string;
}

/** Where a chat is, as hashes, and the task that the model has linked it to there, if any. */
export function findHere(chat: Chat, cwd: string): Here {
  // Release 0.1.0 stored a single `link`. A chat whose folder is gone stays where it last linked.
  const links = chat.stored?.links ?? (chat.stored?.link ? [chat.stored.link] : []);
  const last = links.at(-1);
  const here = last && !existsSync(cwd) ? { data: chat.data, ...last } : locate(chat, cwd);
  return { ...here, link: links.find(({ project }) => project === here.project) };
}

/** Null for a task that is closed or forgotten. */
export function readTask(here: Location, id?: string): OpenTask | null {
  const stored =
    id && attempt(() => readFirstLine<TaskSummary>(`${projectFolder(here)}/tasks/${id}`), UNREAD);
  return stored ? { ...(stored.lifted ? UNREAD : stored), id } : null;
}

/** The rules, and the open task that a chat is linked to here, or else the one that it carries. */
export function readRequirements(chat: Chat, here: Here, carried?: Link | null): Requirements {
  const linked = readTask(here, here.link?.task);
  const task = linked ?? (carried?.project === here.project ? readTask(here, carried.task) : null);
  const stored = attempt(() => readFirstLine<RulesSummary>(`${projectFolder(here)}/rules`), {
    all: UNREAD,
  });
  // An unconfirmed rule applies only to its holder: the task, or taskless chat, that recorded it.
  const rules = stored ? rulesFor(stored, linked ? [linked.id] : [chat.id, task?.id]) : EMPTY;
  // An empty file here stands for each task in which you spoke about the whole repository.
  const markers = attempt(() => namesIn(`${here.data}/standing/${here.project}`), []);
  const standing = markers.filter((name) => !name.startsWith(`${linked?.id}.`)).join();
  const mark = `${rules.mark}/${task?.mark ?? ""}${standing && `/${standing}`}`;
  return { rules, task, standing, isLinked: !!linked, mark };
}
