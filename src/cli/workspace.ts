// Finds the data, the project and the task that a command acts on.

import * as v from "valibot";
import { resolve } from "../base/builtins.ts";
import { stat } from "../base/files.ts";
import { Refusal } from "../base/refusal.ts";
import { plural } from "../base/words.ts";
import type { ItemId } from "../core/items/ids.ts";
import { cleanText } from "../core/items/input.ts";
import {
  ItemIdSchema,
  type ItemList,
  LIMITS,
  type Task,
  TaskIdSchema,
} from "../core/items/schema.ts";
import { taskName } from "../core/items/task.ts";
import { validate } from "../core/items/validate.ts";
import { type Contents, readContents, readTask, readTasks } from "../operations/items/read-list.ts";
import { idFollower } from "../operations/items/resolve-request.ts";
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

const TASKS_LISTED = 20;

export const dataOf = (options: Options): string =>
  options.data ? resolve(options.data) : findData();

export function folderOf(options: Options): string {
  const folder = resolve(options.dir ?? ".");
  if (!stat(folder)?.isDirectory()) throw misuse(`${folder} is not a folder.`);
  return folder;
}

export const checkTitle = (title: string): string =>
  validate(cleanText(LIMITS.title), title, "The title");
export const checkTaskId = (id: string): string => validate(TaskIdSchema, id, "The task");

export class Workspace {
  readonly store: Store;
  readonly here: Location;
  readonly folder: string;

  /** Only `create` makes the data folder: looking at an empty store leaves nothing behind. */
  constructor(options: Options, mode?: "create") {
    const data = dataOf(options);
    const id = options["project-id"];
    this.folder = folderOf(options);
    if (id && !/^[\da-f]{8,24}$/.test(id))
      throw misuse("--project-id must be the id given in the plugin's reply.");
    this.store = !mode && isUnused(data) ? { data, key: "unused" } : openStore(data);
    this.here = id ? projectById(this.store, id) : findProject(this.store, this.folder);
  }

  /** The person at the command line. */
  writer(): Writer {
    return { here: this.here, key: this.store.key, at: Date.now() };
  }

  /** Checks some item ids, and gives those of the items that have their words now. */
  itemIds(given: string[]): ItemId[] {
    const task = given.find((id) => v.is(TaskIdSchema, id));
    if (task)
      throw misuse(
        `${task} is a task. Give an item id such as ${task}.1, or end the task with \`intent-loop close ${task}\`.`,
      );
    return given.map((id) => validate(ItemIdSchema, id, "Each id")).map(idFollower(this.here));
  }

  activity(): Activity {
    return readActivity(this.store.key, this.here);
  }

  contents(onlyTask?: string): Contents {
    return readContents(this.here, onlyTask && checkTaskId(onlyTask));
  }

  /** The worktree's open tasks. */
  openTasks(): Task[] {
    const activity = this.activity();
    const tasks = readTasks(this.here, (problem) => {
      throw new Refusal(problem.code, problem.message, "Or name a task with --task.");
    });
    return [...tasks].filter((task) => task.status === "open" && activity.isHere(task));
  }

  /** The task that was named, or plainly used last, or else each one that could be meant. */
  likelyTasks(given: string | undefined): Task[] {
    const id = given ?? this.activity().current();
    return id ? [readTask(this.here, checkTaskId(id))] : this.openTasks();
  }

  currentTask(id: string | undefined): Task | undefined {
    return onlyOne(this.likelyTasks(id));
  }
}

/** @throws If there are several tasks, since a command does not guess. */
export function onlyOne(tasks: Task[]): Task | undefined {
  if (tasks.length <= 1) return tasks[0];
  const names = tasks.slice(0, TASKS_LISTED).map((task) => `  ${taskName(task)}`);
  if (tasks.length > TASKS_LISTED) names.push(`  and ${tasks.length - TASKS_LISTED} more`);
  throw misuse(["Several tasks are open. Name one with --task:", ...names].join("\n"));
}

/** Prints what was left out, and gives the exit status. */
export function reportProblems({ problems }: Contents): number {
  for (const problem of problems) complain(`Left out: ${problem}`);
  return problems.length ? EXIT.problem : 0;
}

/** Such as "2 rules and 1 task". */
export const sizeOf = ({ rules, tasks }: { rules: ItemList; tasks: ItemList[] }): string =>
  `${plural(rules.items.length, "rule")} and ${plural(tasks.length, "task")}`;

export function requireOpen(task: Task): Task {
  if (task.status === "open") return task;
  throw new Refusal(
    "closed",
    `${taskName(task)} is closed, so nothing added to it would be restored.`,
    "Ask Codex to continue it, or use --new.",
  );
}
