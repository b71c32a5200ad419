// @hook-section What the model is told

import { type Line, type Parts, writeSnapshot } from "../../core/render/snapshot.ts";
import { CONDITION, HOW_TO_READ, HOW_TO_RECORD, MISSED_SYNC } from "../../core/render/wording.ts";
import type { Memory } from "../../store/records/log.ts";
import type { Here, Requirements } from "./requirements.ts";
import type { HookOutput } from "./run-hook.ts";

/** The snapshot for a chat, with any `extra` lines at its end. */
export function restore(
  now: Requirements,
  here: Here,
  memory: Memory,
  ...extra: Line[]
): HookOutput {
  const closing = [memory.sync === "missed" && MISSED_SYNC, now.isLinked && HOW_TO_RECORD];
  const context = writeSnapshot(openingOf(now, here, memory.seen), now, [...closing, ...extra]);
  return { context, notice: noticeOf(now) };
}

/** What the snapshot is, and which of the model's earlier notes it cancels. */
function openingOf({ rules, task, isLinked }: Requirements, { link }: Here, seen: string): Line[] {
  const title = `Intent Loop${task?.title ?? ""}. This replaces earlier Intent Loop notes.`;
  if (task) return [title, !isLinked && CONDITION, HOW_TO_READ];
  const [seenRules, seenTask] = seen.split("/");
  const guide = rules.digest ? HOW_TO_READ : "No project rule is in force.";
  if (link || seenTask) return [title, "This chat is linked to no open task.", guide];
  // A side chat may hold its parent's task among the notes, so only the rules are replaced.
  if (seenRules) return ["Intent Loop. This replaces earlier lists of project rules.", guide];
  return rules.digest ? ["Intent Loop.", guide] : [];
}

/** What the user is shown of a snapshot: only counts, and the task's id. */
export function noticeOf({ rules, task }: Parts): string {
  const counts = [task?.counted, rules.counted].filter(Boolean);
  return counts.length ? `Intent Loop: restored ${counts.join(" and ")}` : "";
}
