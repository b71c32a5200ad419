// The hooks cannot read every task, so each task that has standing items has an empty file beside
// the store. Its name is the task's id and a hash of those items' ids.
import { namesIn, writePrivate } from "../../base/files.ts";
import { bestEffort, removeFile } from "../../base/retry.ts";
import { idsOf, type TaskId } from "../../core/items/ids.ts";
import type { Task } from "../../core/items/schema.ts";
import { markOf } from "../../core/render/summarize.ts";
import { standingIn, withAmendments } from "../../core/standing/standing.ts";
import { get } from "../engine/keyval.ts";
import { OUR_NAMES, type Project, standingFolder } from "../engine/paths.ts";
import { storedTask } from "./values.ts";

function markerOf(task: Task): string[] {
  const items = standingIn(task).flatMap((item) => withAmendments(task, item));
  return items.length ? [`${task.id}.${markOf(idsOf(items))}`] : [];
}

const markersIn = (here: Project): string[] =>
  namesIn(standingFolder(here)).filter((name) => OUR_NAMES.marker.test(name));

/** As the hooks note it in a chat's log. */
export const standingMark = (here: Project, own?: TaskId): string =>
  namesIn(standingFolder(here))
    .filter((name) => !name.startsWith(`${own}.`))
    .join();

export const markedTasks = (here: Project): TaskId[] =>
  markersIn(here).map((name) => name.split(".")[0] as TaskId);

/** Brings a task's marker in line with it. False if that failed: it is tried again at each use. */
export function markStanding(here: Project, id: TaskId, task: Task | undefined): boolean {
  const wanted = task ? markerOf(task) : [];
  const isDone = bestEffort(() => {
    const present = markersIn(here).filter((name) => name.startsWith(`${id}.`));
    if (present.join() === wanted.join()) return true;
    for (const name of wanted) writePrivate(`${standingFolder(here)}/${name}`, "");
    for (const name of present.filter((each) => !wanted.includes(each)))
      removeFile(`${standingFolder(here)}/${name}`);
    // Another writer may have changed the task, and its marker, in the meantime.
    return markStanding(here, id, get(storedTask(here, id)));
  });
  return isDone ?? !wanted.length;
}
