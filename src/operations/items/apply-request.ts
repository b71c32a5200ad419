// Storing a request that has been resolved, and saying what came of it.
import { firstFew } from "../../base/words.ts";
import { warningOnReopening } from "../../core/items/change-status.ts";
import { warningsOnCommands } from "../../core/items/commands.ts";
import { type ItemId, idsOf, isRule, listIdOf, type TaskId } from "../../core/items/ids.ts";
import { maskingWarnings, textsOf } from "../../core/items/input.ts";
import { findItem, isTask } from "../../core/items/list.ts";
import { type ItemRequest, planRequest, type Recorded } from "../../core/items/request.ts";
import type { Item } from "../../core/items/schema.ts";
import { unshownIn } from "../../core/render/summarize.ts";
import { noteUse } from "../project/activity.ts";
import { warningOnReach } from "../project/find-project.ts";
import { readList } from "./read-list.ts";
import { rulesForRequest } from "./resolve-request.ts";
import { applySteps, type ListChange, latest, type Writer } from "./write-list.ts";

const IDS_NAMED = 8;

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

/** Names the items that a write has left with no room in the snapshot. */
export function warningOnUnshown({ before, after }: ListChange): string[] {
  const earlier = new Set(unshownIn(before));
  const ids = unshownIn(after).filter((id) => !earlier.has(id));
  if (!ids.length) return [];
  return [
    `Saved, but the snapshot is full and will only count ${firstFew(ids, IDS_NAMED)}. Drop what no longer matters to make room.`,
  ];
}

function warningsOnReopened({ updates }: ItemRequest, written: ListChange[]): string[] {
  const reopened = idsOf(
    updates.filter(({ status, isSkipped }) => status === "open" && !isSkipped),
  );
  const now = written.flatMap(({ after }) => after.items);
  return written
    .flatMap(({ before }) => before.items.filter(({ id }) => reopened.includes(id)))
    .flatMap((item) => warningOnReopening(item, now));
}

/** What came of a plan, once its steps have been written. */
export function outcomeOf(
  writer: Writer,
  request: ItemRequest,
  { written, recorded }: { written: ListChange[]; recorded: Recorded },
): Outcome {
  const itemWith = (id: ItemId): Item =>
    findItem(latest(written, listIdOf(id)) ?? readList(writer.here, listIdOf(id)), id);
  const items = request.items.map((it) => itemWith((recorded.get(it) ?? it.repeats) as ItemId));
  const updated = request.updates.map(({ id }) => itemWith(id));
  const task = written.map(({ after }) => after).findLast(isTask);
  const texts = request.items.filter(({ exact }) => !exact).flatMap(textsOf);
  const warnings = [
    ...warningOnReasons(request, items),
    ...warningsOnCommands(written, items),
    ...warningsOnReopened(request, written),
    ...written.flatMap(warningOnUnshown),
    ...maskingWarnings([...texts, ...request.updates.map(({ note }) => note)]),
    ...(idsOf(items).some(isRule) ? warningOnReach(writer.here) : []),
    ...(task?.status === "open" ? noteUse(writer.here, task, writer.chat) : []),
  ];
  return { items, updated, written, warnings };
}

export function applyRequest(
  writer: Writer,
  task: TaskId | undefined,
  request: ItemRequest,
): Outcome {
  const steps = planRequest(request, task, rulesForRequest(writer.here, request), writer);
  return outcomeOf(writer, request, applySteps(writer, steps));
}
