// Storing a request to record and update items, and saying what came of it.
import { warningOnReopening } from "../../core/items/change-status.ts";
import { warningsOnDisplaced, warningsOnInherited } from "../../core/items/commands.ts";
import {
  type Holder,
  type ItemId,
  idsOf,
  isRule,
  listIdOf,
  type TaskId,
} from "../../core/items/ids.ts";
import { maskingWarnings, textsOf } from "../../core/items/input.ts";
import { findItem, isTask, NO_RULES } from "../../core/items/list.ts";
import {
  type ItemRequest,
  otherTasksIn,
  planRequest,
  type Recorded,
  touchesRules,
} from "../../core/items/request.ts";
import type { Item, ItemList, Task } from "../../core/items/schema.ts";
import { warningOnUnshown } from "../../core/render/unshown.ts";
import { asHeld } from "../../core/rules/pending.ts";
import { markStanding } from "../../store/records/standing-markers.ts";
import { noteUse } from "../project/activity.ts";
import { warningOnReach } from "../project/find-project.ts";
import { readRules } from "./read-list.ts";
import { resolveRequest } from "./resolve-request.ts";
import { applySteps, type ListChange, latest, type Writer } from "./write-list.ts";

const NOT_MARKED =
  "Saved, but other chats may not hear of the standing items. Check the disk and the data folder.";

export interface Outcome {
  /** What each new item became, and each item that was updated, in the order given. */
  items: Item[];
  updated: Item[];
  written: ListChange[];
  warnings: string[];
}

function warningOnReasons(request: ItemRequest, items: Item[]): string[] {
  const kept = items.filter(
    ({ why }, at) => request.items[at]?.why && request.items[at].why !== why,
  );
  if (!kept.length) return [];
  const advice = "To change it, record the item with its own id in replaces.";
  return [`The reason for ${idsOf(kept).join(", ")} was not changed. ${advice}`];
}

function warningOnDeclined(restated: Item[]): string[] {
  const ids = idsOf(restated.filter(({ asRule }) => asRule === "declined")).join(" ");
  if (!ids) return [];
  return [
    `The user chose to keep ${ids} to this task. For every chat, they can run: intent-loop promote ${ids}`,
  ];
}

function warningsOnReopened(
  request: ItemRequest,
  written: ListChange[],
  holder?: Holder,
): string[] {
  const reopened = request.updates.filter(({ status }) => status === "open");
  return reopened.flatMap(({ id }) => {
    const first = written.find(({ after }) => after.id === listIdOf(id));
    const before = first?.before.items.find((item) => item.id === id);
    const now = written
      .flatMap(({ after }) => latest(written, after.id)?.items ?? [])
      .map((item) => asHeld(item, holder));
    return before ? warningOnReopening(asHeld(before, holder), now) : [];
  });
}

/** What came of a plan, once its steps have been written. */
export function outcomeOf(
  writer: Writer,
  request: ItemRequest,
  { written, recorded }: { written: ListChange[]; recorded: Recorded },
): Outcome {
  const itemWith = (id: ItemId): Item =>
    findItem(latest(written, listIdOf(id)) ?? readRules(writer.here), id);
  const items = request.items.map((item) => itemWith(recorded.get(item) as ItemId));
  const updated = request.updates.map(({ id }) => itemWith(id));
  const lists = [...new Map(written.map(({ after }) => [after.id, after])).values()];
  const task = lists.filter(isTask).find(({ id }) => !writer.otherTasks?.includes(id));
  const isMarked = (each: Task): boolean => markStanding(writer.here, each.id, each);
  const texts = request.items.filter(({ exact }) => !exact).flatMap(textsOf);
  const warnings = [
    ...warningOnReasons(request, items),
    ...warningsOnInherited(items.filter((_, at) => request.items[at]?.command)),
    ...warningsOnDisplaced(written),
    ...warningOnDeclined(items.filter((_, at) => request.items[at]?.standing)),
    ...warningsOnReopened(request, written, writer.holder),
    ...lists.flatMap((list) => warningOnUnshown(list, items, writer.holder)),
    ...(lists.filter(isTask).every(isMarked) ? [] : [NOT_MARKED]),
    ...maskingWarnings([...texts, ...request.updates.map(({ note }) => note)]),
    ...(idsOf(items).some(isRule) ? warningOnReach(writer.here) : []),
    ...(task?.status === "open" ? noteUse(writer.here, task, writer.chat) : []),
  ];
  return { items, updated, written, warnings };
}

/** The rules, if a request needs them. Damaged ones then do not stand in the way of a task. */
export const rulesForRequest = ({ here }: Writer, request: ItemRequest): ItemList =>
  touchesRules(request) ? readRules(here) : NO_RULES;

/** Its `updated` has the twins of standing items last, after those that were given. */
export function applyRequest(given: Writer, task: TaskId | undefined, asked: ItemRequest): Outcome {
  const request = resolveRequest(given.here, task, asked);
  const writer = { ...given, otherTasks: otherTasksIn(request, task) };
  const steps = planRequest(request, task, rulesForRequest(writer, request), writer);
  return outcomeOf(writer, request, applySteps(writer, steps));
}
