// Every change to the rules or to a task is written here, for the server and the CLI alike. An edit
// may be run again if another process writes first, so it only returns its results.

import { namesIn } from "../../base/files.ts";
import { afterSaving } from "../../base/refusal.ts";
import { bestEffort } from "../../base/retry.ts";
import { isRule, type ListId, serialOf, type TaskId } from "../../core/items/ids.ts";
import { type Actor, committed, NO_RULES } from "../../core/items/list.ts";
import { type Recorded, rehearse, type Step } from "../../core/items/request.ts";
import type { ItemList, Task } from "../../core/items/schema.ts";
import {
  liftedRules,
  undoneRules,
  withCopiesBack,
  withCopiesEnded,
} from "../../core/rules/copies.ts";
import { type Stored, transact } from "../../store/engine/keyval.ts";
import { OUR_NAMES, taskFolder } from "../../store/engine/paths.ts";
import type { Location } from "../../store/project/locate.ts";
import { storedRules, storedTask } from "../../store/records/values.ts";
import { rememberPlace } from "../project/find-project.ts";
import { existing, readList, readTasks, taskIds } from "./read-list.ts";

/** Who writes, and where. */
export interface Writer extends Actor {
  here: Location;
}

/** A list before and after one write. They are the same object if nothing changed. */
export interface ListChange<L extends ItemList = ItemList> {
  before: L;
  after: L;
}

/** Writes the `list` that `edit` gives, and passes on whatever else it gives. */
export function editList<L extends ItemList, R extends { list: L }>(
  writer: Writer,
  id: ListId,
  edit: (list: L) => R,
): R & ListChange<L> {
  const { here, key } = writer;
  const stored: unknown = isRule(id) ? storedRules(here) : storedTask(here, id);
  const result = transact(stored as Stored<L>, (value) => {
    const before = isRule(id) ? (value ?? (NO_RULES as L)) : existing(id, value);
    const edited = edit(before);
    const after = edited.list === before ? before : committed(edited.list, writer);
    return { ...edited, before, after, value: after === before ? value : after };
  });
  if (result.before !== result.after) rememberPlace({ data: here.data, key }, here);
  if (isRule(id)) updateCopies(writer, result);
  return result;
}

/** A task's item with a rule's words ends when the rule is lifted, and returns if that is undone. */
function updateCopies(writer: Writer, { before, after }: ListChange): void {
  const [lifted, undone] = [liftedRules(before, after), undoneRules(before, after)];
  const edit = (task: Task): Task =>
    withCopiesEnded(withCopiesBack(task, undone), lifted, writer.at);
  for (const task of lifted.length || undone.length ? readTasks(writer.here, () => {}) : []) {
    if (edit(task) !== task)
      afterSaving("The rules were saved", () =>
        changeTask({ ...writer, chat: undefined }, task.id, edit),
      );
  }
}

export const changeTask = (
  writer: Writer,
  id: TaskId,
  edit: (task: Task) => Task,
): ListChange<Task> => editList(writer, id, (task: Task) => ({ list: edit(task) }));

/** Claims the next free id for the task that `make` gives. A forgotten task's id is not free. */
export function createTask<R extends { list: Task }>(
  writer: Writer,
  make: (id: TaskId) => R,
): R & ListChange<Task> {
  const { here, key } = writer;
  const [newest = "t0"] = taskIds(here);
  // A crash in a task's first write leaves its id free, and a temporary file that this clears.
  const names = bestEffort(() => namesIn(taskFolder(here, newest))) ?? [];
  const isFree = names.length > 0 && names.every((name) => OUR_NAMES.unpublished.test(name));
  for (let serial = serialOf(newest) + (isFree ? 0 : 1); ; serial++) {
    const { made, value } = transact(storedTask(here, `t${serial}`), (stored, number) => {
      const fresh = number === 0 ? make(`t${serial}`) : undefined;
      return { made: fresh, value: fresh ? committed(fresh.list, writer) : stored };
    });
    if (!made || !value) continue;
    rememberPlace({ data: here.data, key }, here);
    return { ...made, before: { ...value, items: [], revision: 0 }, after: value };
  }
}

export type ListEdit = <L extends ItemList>(list: L) => L;

/** Makes the same edit in each of several lists, or in none. */
export function editLists(writer: Writer, ids: ListId[], edit: ListEdit): ListChange[] {
  const stepFor = (list: ListId): Step => ({
    list,
    edit: (stored, recorded) => ({ list: edit(stored), recorded }),
  });
  return applySteps(writer, [...new Set(ids)].map(stepFor)).written;
}

const nameOf = ({ id }: ItemList): string => (isRule(id) ? "the project rules" : `task ${id}`);

/**
 * Checks every step, then writes each. Several lists cannot be written at once, so a failure in
 * between says which were saved.
 */
export function applySteps(
  writer: Writer,
  steps: Step[],
): { written: ListChange[]; recorded: Recorded } {
  if (steps.length > 1) rehearse(steps, (id) => readList(writer.here, id));
  const written: (ListChange & { recorded: Recorded })[] = [];
  const recorded = (): Recorded => written.at(-1)?.recorded ?? new Map();
  for (const step of steps) {
    const saved = [...new Set(written.map(({ after }) => nameOf(after)))].join(" and ");
    const write = () => editList(writer, step.list, (list) => step.edit(list, recorded()));
    written.push(saved ? afterSaving(`The changes to ${saved} were saved`, write) : write());
  }
  return { written, recorded: recorded() };
}

/** The newest state of one list among some writes. */
export const latest = (written: ListChange[], id: ListId): ItemList | undefined =>
  written.findLast(({ after }) => after.id === id)?.after;
