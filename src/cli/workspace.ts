// Finds the data, the project and the task that a command acts on.
import { fileURLToPath } from "node:url";
import { check } from "../intent/check.ts";
import { Refusal } from "../intent/refusal.ts";
import { taskName } from "../intent/render.ts";
import { cleanText, LIMITS, type Task, TaskId } from "../intent/schema.ts";
import { type Project, readTask, readTasks } from "../ledger/project.ts";
import { join, resolve } from "../store/builtins.ts";
import { stat } from "../store/files.ts";
import type { Vault } from "../store/key.ts";
import { locate } from "../store/place.ts";
import { unreadable } from "../store/problems.ts";
import { hmac } from "../store/seal.ts";
import { findData, openVault } from "../store/vault.ts";
import { misuse, type Options } from "./command.ts";

export const BUNDLE = fileURLToPath(import.meta.url);

export interface Workspace {
  vault: Vault;
  project: Project;
  worktree: string;
  folder: string;
}

export const dataOf = (options: Options): string => (options.data ? resolve(options.data) : findData(BUNDLE));
export const isUnused = (data: string): boolean => !stat(join(data, "key.json")) && !stat(join(data, "store"));

/** Only `create` makes the data folder: looking at an empty store leaves nothing behind. */
export function openWorkspace(options: Options, mode?: "create"): Workspace {
  const [data, folder, id] = [dataOf(options), resolve(options.dir ?? "."), options["project-id"]];
  if (id && !/^[\da-f]{24}$/.test(id)) throw misuse("--project-id must be the 24 characters given in the plugin's reply.");
  if (!stat(folder)?.isDirectory()) throw misuse(`${folder} is not a folder.`);
  const vault = !mode && isUnused(data) ? { data, key: "unused" } : openVault(data);
  if (id) return { vault, project: { data, id }, worktree: hmac(vault.key, ""), folder };
  try {
    const { project, worktree } = locate(vault, folder);
    return { vault, project: { data, id: project }, worktree, folder };
  } catch (error) {
    throw unreadable(`The record of which project ${folder} belongs to`, error);
  }
}

export const checkTitle = (title: string): string => check(cleanText(LIMITS.title), title, "The title");
export const namedTask = ({ project }: Workspace, id: string): Task => readTask(project, check(TaskId, id, "The task"));

export function openTasks({ project, worktree }: Workspace, report: (problem: Refusal) => void): Task[] {
  return [...readTasks(project, report)].filter((task) => task.status === "open" && task.worktree === worktree);
}

/** The task that was named, or else the worktree's only open one. It never guesses between several. */
export function chooseTask(workspace: Workspace, id: string | undefined): Task | undefined {
  if (id) return namedTask(workspace, id);
  const rethrow = (problem: Refusal): never => {
    throw new Refusal(problem.code, `${problem.message} Or name a task with --task.`);
  };
  const open = openTasks(workspace, rethrow);
  if (open.length > 1)
    throw misuse(`Several tasks are open. Name one with --task:\n${open.map((task) => `  ${taskName(task)}`).join("\n")}`);
  return open[0];
}

export function requireOpen(task: Task): Task {
  if (task.status === "open") return task;
  throw new Refusal(
    "closed",
    `${taskName(task)} is closed, so nothing added to it would be restored. Ask Codex to continue it, or use --new.`,
  );
}
