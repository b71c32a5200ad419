// Finds the data, the project and the task that a command acts on.
import { fileURLToPath } from "node:url";
import { resolve } from "../base/builtins.ts";
import { stat } from "../base/files.ts";
import { Refusal } from "../base/refusal.ts";
import { cleanText } from "../core/items/input.ts";
import { LIMITS, type Task, TaskIdSchema } from "../core/items/schema.ts";
import { taskName } from "../core/items/task.ts";
import { validate } from "../core/items/validate.ts";
import { type Contents, readContents, readTask, readTasks } from "../operations/items/read-list.ts";
import type { Writer } from "../operations/items/write-list.ts";
import {
  findData,
  isUnused,
  openStore,
  type Store,
} from "../operations/maintenance/data-folder.ts";
import { type Activity, readActivity } from "../operations/project/activity.ts";
import { findProject, type Location, projectById } from "../operations/project/find-project.ts";
import { EXIT, misuse, type Options } from "./command.ts";
import { complain } from "./terminal.ts";

export const BUNDLE = fileURLToPath(import.meta.url);

const TASKS_LISTED = 20;

export interface Workspace {
  store: Store;
  here: Location;
  folder: string;
}

export const dataOf = (options: Options): string =>
  options.data ? resolve(options.data) : findData(BUNDLE);

/** Only `create` makes the data folder: looking at an empty store leaves nothing behind. */
export function openWorkspace(options: Options, mode?: "create"): Workspace {
  const data = dataOf(options);
  const folder = resolve(options.dir ?? ".");
  const id = options["project-id"];
  if (id && !/^[\da-f]{8,24}$/.test(id))
    throw misuse("--project-id must be the id given in the plugin's reply.");
  if (!stat(folder)?.isDirectory()) throw misuse(`${folder} is not a folder.`);
  const store = !mode && isUnused(data) ? { data, key: "unused" } : openStore(data);
  return { store, here: id ? projectById(store, id) : findProject(store, folder), folder };
}

/** The person at the command line. */
export const writerFor = ({ store, here }: Workspace): Writer => ({
  here,
  key: store.key,
  at: Date.now(),
});

export const activityOf = ({ store, here }: Workspace): Activity => readActivity(store.key, here);

export const checkTitle = (title: string): string =>
  validate(cleanText(LIMITS.title), title, "The title");
export const checkTaskId = (id: string): string => validate(TaskIdSchema, id, "The task");

export function contentsOf({ here }: Workspace, onlyTask?: string): Contents {
  return readContents(here, onlyTask && checkTaskId(onlyTask));
}

/** Prints what was left out, and gives the exit status. */
export function reportProblems({ problems }: Contents): number {
  for (const problem of problems) complain(`Left out: ${problem}`);
  return problems.length ? EXIT.problem : 0;
}

/** The open tasks of this worktree, newest first. */
export function openTasks(workspace: Workspace, report: (problem: Refusal) => void): Task[] {
  const activity = activityOf(workspace);
  return [...readTasks(workspace.here, report)].filter(
    (task) => task.status === "open" && activity.isHere(task),
  );
}

/** The task that was named, or else the worktree's only open one. */
export function onlyTask(workspace: Workspace, id: string | undefined): Task | undefined {
  if (id) return readTask(workspace.here, checkTaskId(id));
  const open = openTasks(workspace, (problem) => {
    throw new Refusal(problem.code, problem.message, "Or name a task with --task.");
  });
  if (open.length <= 1) return open[0];
  const names = open.slice(0, TASKS_LISTED).map((task) => `  ${taskName(task)}`);
  const more = open.length > TASKS_LISTED ? [`  and ${open.length - TASKS_LISTED} more`] : [];
  throw misuse(["Several tasks are open. Name one with --task:", ...names, ...more].join("\n"));
}

/**
 * The task that was named, or plainly used last, or is the only open one. It guesses no further.
 */
export function currentTask(workspace: Workspace, id: string | undefined): Task | undefined {
  return onlyTask(workspace, id ?? activityOf(workspace).current());
}

export function requireOpen(task: Task): Task {
  if (task.status === "open") return task;
  throw new Refusal(
    "closed",
    `${taskName(task)} is closed, so nothing added to it would be restored.`,
    "Ask Codex to continue it, or use --new.",
  );
}
