import { renameSync } from "../../base/builtins.ts";
import { withProgress } from "../../base/progress.ts";
import { Refusal } from "../../base/refusal.ts";
import { bestEffort } from "../../base/retry.ts";
import type { ItemList, Task } from "../../core/items/schema.ts";
import { set } from "../../store/engine/keyval.ts";
import { projectFolder } from "../../store/engine/paths.ts";
import { notSaved } from "../../store/engine/problems.ts";
import { removeOurs } from "../../store/engine/remove.ts";
import type { Location } from "../../store/project/locate.ts";
import type { Store } from "../../store/records/key.ts";
import { storedRules, storedTask } from "../../store/records/values.ts";
import { noteOldUses } from "./activity.ts";
import { claimFolder, newProjectId } from "./find-project.ts";

/** Builds a project apart, then points this folder at it, so that a restore is whole or absent. */
export function restoreProject(
  store: Store,
  here: Location,
  rules: ItemList,
  given: Omit<Task, "worktree">[],
): void {
  const restored = { ...here, project: newProjectId() };
  const staged = { ...here, project: `${restored.project}.tmp` };
  const tasks = given.map((task) => ({ ...task, worktree: here.worktree }));
  try {
    set(storedRules(staged), rules);
    for (const task of withProgress("Restoring tasks", tasks))
      set(storedTask(staged, task.id), task);
    renameSync(projectFolder(staged), projectFolder(restored));
    claimFolder(store, restored, true);
  } catch (error) {
    for (const project of [staged, restored]) bestEffort(() => removeOurs(projectFolder(project)));
    throw error instanceof Refusal ? error : notSaved(store.data, error);
  }
  noteOldUses(restored, tasks);
}
