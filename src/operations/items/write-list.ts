// Every change to the rules or to a task is written here, for the server and the CLI alike.
import { namesIn } from "../../base/files.ts";
import { afterSaving } from "../../base/refusal.ts";
import { bestEffort } from "../../base/retry.ts";
import { type Actor, isRule, NO_RULES, nextRevision, serialOf } from "../../core/items/list.ts";
import type { ItemList, Task } from "../../core/items/schema.ts";
import { update } from "../../store/engine/keyval.ts";
import { OUR_NAMES, taskFolder } from "../../store/engine/paths.ts";
import type { Location } from "../../store/project/locate.ts";
import { storedRules, storedTask } from "../../store/records/values.ts";
import { rememberPlace } from "../project/find-project.ts";
import { existing, readList, taskIds } from "./read-list.ts";

/** A rewind reaches back over this many of a list's writes. */
const WRITES_KEPT = 1000;

/** Who writes, and where. What a writer without a `chat` writes, no rewind undoes. */
export interface Writer extends Actor {
  here: Location;
  window?: number;
  /** The revision that the chat will be told after this request. */
  told?: number;
}

/** A list before and after one write. They are the same object if nothing changed. */
export interface ListChange<L extends ItemList = ItemList> {
  before: L;
  after: L;
}

export type Edit = <L extends ItemList>(list: L) => L;

/** An edit of the rules (`p`) or of one task. */
export interface Step {
  list: string;
  edit: Edit;
}

export const isTask = (list: ItemList): list is Task => !isRule(list.id);

function nextState<L extends ItemList>(list: L, { at, chat, window, told }: Writer): L {
  const rev = nextRevision(list);
  const write = chat && { rev, at, chat, window, told: isTask(list) ? undefined : told };
  return {
    ...list,
    revision: rev,
    writes: write ? [...(list.writes ?? []), write].slice(-WRITES_KEPT) : list.writes,
  };
}

function noteWritten<L extends ItemList>(
  { here, key }: Writer,
  written: ListChange<L>,
): ListChange<L> {
  if (written.before !== written.after) rememberPlace({ data: here.data, key }, here);
  return written;
}

export function changeRules(writer: Writer, edit: (rules: ItemList) => ItemList): ListChange {
  let before = NO_RULES;
  const after = update(storedRules(writer.here), (stored) => {
    before = stored ?? NO_RULES;
    const edited = edit(before);
    return edited === before ? stored : nextState(edited, writer);
  });
  return noteWritten(writer, { before, after: after ?? NO_RULES });
}

export function changeTask(
  writer: Writer,
  id: string,
  edit: (task: Task) => Task,
): ListChange<Task> {
  let before: Task | undefined;
  const after = update(storedTask(writer.here, id), (stored) => {
    before = existing(id, stored);
    const edited = edit(before);
    return edited === before ? before : nextState(edited, writer);
  });
  return noteWritten(writer, { before: before as Task, after });
}

export function changeList(writer: Writer, { list, edit }: Step): ListChange {
  return isRule(list) ? changeRules(writer, edit) : changeTask(writer, list, edit);
}

/** Claims the next free id for the task that `make` gives. A forgotten task's id is not free. */
export function createTask(writer: Writer, make: (id: string) => Task): ListChange<Task> {
  const [newest = "t0"] = taskIds(writer.here);
  // A crash in a task's first write leaves its id free, and a temporary file that this clears.
  const names = bestEffort(() => namesIn(taskFolder(writer.here, newest))) ?? [];
  const isFree = names.length > 0 && names.every((name) => OUR_NAMES.unpublished.test(name));
  for (let serial = serialOf(newest) + (isFree ? 0 : 1); ; serial++) {
    const id = `t${serial}`;
    let made: Task | undefined;
    update(storedTask(writer.here, id), (stored, number) => {
      made = number === 0 ? nextState(make(id), writer) : undefined;
      return made ?? stored;
    });
    if (made)
      return noteWritten(writer, { before: { ...made, items: [], revision: 0 }, after: made });
  }
}

/** Throws what the steps would throw, and writes nothing. `given` stands in for stored lists. */
export function rehearse(here: Location, steps: Step[], given: ItemList[] = []): void {
  const lists = new Map(given.map((list) => [list.id, list]));
  for (const { list, edit } of steps)
    lists.set(list, edit(lists.get(list) ?? readList(here, list)));
}

const nameOf = ({ id }: ItemList): string => (isRule(id) ? "the project rules" : `task ${id}`);

/**
 * Checks every step, then writes each. Several lists cannot be written at once, so a failure in
 * between says which were saved.
 */
export function applySteps(writer: Writer, steps: Step[]): ListChange[] {
  if (steps.length > 1) rehearse(writer.here, steps);
  const done: ListChange[] = [];
  for (const step of steps) {
    const saved = [...new Set(done.map(({ after }) => nameOf(after)))].join(" and ");
    const write = (): ListChange => changeList(writer, step);
    done.push(saved ? afterSaving(`The changes to ${saved} were saved`, write) : write());
  }
  return done;
}

/** The newest state of one list among some writes. */
export const latest = (written: ListChange[], id: string): ItemList | undefined =>
  written.findLast(({ after }) => after.id === id)?.after;
