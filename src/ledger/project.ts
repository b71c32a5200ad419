// A project's rules and tasks in the store. The server and the CLI both go through this layer.
import { Refusal } from "../intent/refusal.ts";
import { renderTask, renderViews } from "../intent/render.ts";
import { Sheet, Task } from "../intent/schema.ts";
import { isRule, NO_RULES, serialOf, withTaskStatus } from "../intent/sheet.ts";
import { folderOf, get, newestOrThrow, type Store, slots, update } from "../store/keyval.ts";
import { ifPossible, patiently } from "../store/publish.ts";
import { dropUse } from "./recent.ts";

export interface Project {
  data: string;
  id: string;
  /** Told of each write, so that a chat can tell its own changes from those it has yet to see. */
  onWrite?: (before: Sheet, after: Sheet) => void;
}

export const rulesStore = ({ data, id }: Project): Store<Sheet> => ({ data, path: `projects/${id}`, schema: Sheet, head: renderViews });
export const taskStore = ({ data, id }: Project): Store<Task> => ({ data, path: `projects/${id}/tasks`, schema: Task, head: renderTask });

export function readRules(project: Project): Sheet {
  return get("rules", rulesStore(project)) ?? NO_RULES;
}

function existing(id: string, task: Task | undefined): Task {
  if (task) return task;
  throw new Refusal(
    "not_found",
    `There is no task ${id} in this project. Take an id from intent_show, or from \`intent-loop show --history\`.`,
  );
}

export function readTask(project: Project, id: string): Task {
  return existing(id, get(id, taskStore(project)));
}

export function readSheet(project: Project, id: string): Sheet {
  return isRule(id) ? readRules(project) : readTask(project, id);
}

export function changeRules(project: Project, change: (rules: Sheet) => Sheet): Sheet {
  let before = NO_RULES;
  const apply = (stored: Sheet | undefined): Sheet | undefined => {
    before = stored ?? NO_RULES;
    const changed = change(before);
    return changed === before ? stored : changed;
  };
  const after = update("rules", apply, rulesStore(project)) ?? NO_RULES;
  project.onWrite?.(before, after);
  return after;
}

export function changeTask(project: Project, id: string, change: (task: Task) => Task): Task {
  let before: Task | undefined;
  const apply = (stored: Task | undefined): Task => {
    before = existing(id, stored);
    return change(before);
  };
  const after = update(id, apply, taskStore(project));
  project.onWrite?.(before as Task, after);
  return after;
}

export function changeSheet(project: Project, id: string, change: <S extends Sheet>(sheet: S) => S): Sheet {
  return isRule(id) ? changeRules(project, change) : changeTask(project, id, change);
}

/** Every id that was ever given out, newest first. */
export function taskIds(project: Project): string[] {
  const ids = slots(taskStore(project)).filter((id) => /^t\d+$/.test(id));
  return ids.sort((a, b) => serialOf(b) - serialOf(a));
}

/** Reads tasks one at a time. One that cannot be read is reported and does not hide the others. */
export function* readTasks(project: Project, report: (problem: Refusal) => void, ids: string[] = taskIds(project)): Generator<Task> {
  for (const id of ids) {
    try {
      const task = get(id, taskStore(project));
      if (task) yield task;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      report(new Refusal(error.code, `Task ${id}: ${error.message}`));
    }
  }
}

/** Claims the next free id. A forgotten task's id is not free. `fill` adds the first items within the same write. */
export function createTask(project: Project, fields: Omit<Task, keyof Sheet | "status">, fill = (task: Task): Task => task): Task {
  const [newest = "t0"] = taskIds(project);
  // A crash in a task's first write leaves its id free, and a draft that the next write there clears.
  let isFree = false;
  ifPossible(() => {
    isFree = newest !== "t0" && patiently(() => newestOrThrow(folderOf(newest, taskStore(project)))) === 0;
  });
  for (let serial = serialOf(newest) + (isFree ? 0 : 1); ; serial++) {
    const id = `t${serial}`;
    let claimed: Task | undefined;
    const claim = (stored: Task | undefined, revision: number): Task | undefined => {
      claimed = revision === 0 ? fill({ id, ...fields, status: "open", next: 1, items: [] }) : undefined;
      return claimed ?? stored;
    };
    update(id, claim, taskStore(project));
    if (claimed) return claimed;
  }
}

export function closeTask(project: Project, id: string): Task {
  const task = changeTask(project, id, (task) => withTaskStatus(task, "closed"));
  // Hooks skip a closed task anyway; this only frees its place in the list.
  ifPossible(() => dropUse(project, task));
  return task;
}
