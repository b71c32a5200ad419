// What a chat is told

import { plural } from "../../base/words.ts";
import { chooseLines, writeSnapshot } from "../../intent/snapshot.ts";
import { CONDITION, HOW_TO_READ, HOW_TO_RECORD, MISSED_SYNC } from "../../intent/wording.ts";
import type { Candidate, Memory } from "../../store/log.ts";
import type { Answer } from "../common/run-hook.ts";
import type { Requirements } from "./requirements.ts";

/** The snapshot for a chat, with any `extra` lines at its end. */
export function restore(
  now: Requirements,
  memory: Memory,
  log: Candidate[],
  extra: string[],
): Answer {
  const warning = memory.sync === "missed" ? MISSED_SYNC : "";
  const reminders = now.isLinked ? [promptsSinceRecord(log), HOW_TO_RECORD] : [];
  const closing = [warning, ...reminders, ...extra];
  return writeSnapshot(openingOf(now, memory.seen), now, closing, chooseLines);
}

/** What the snapshot is, and which of the model's earlier notes it cancels. */
function openingOf({ rules, task, link, isLinked }: Requirements, seen: string): string[] {
  // With a task. If the chat only carries it, the task applies on condition.
  const title = `Intent Loop${task?.title ?? ""}. This replaces earlier Intent Loop notes.`;
  if (task) return [title, isLinked ? "" : CONDITION, HOW_TO_READ];

  // The chat had a task, which has been closed or forgotten, or belongs to another project.
  const [seenRules, seenTask] = seen.split("/");
  const guide = rules.mark ? HOW_TO_READ : "No project rule is in force.";
  if (link || seenTask) return [title, "This chat is linked to no open task.", guide];

  // The chat holds an earlier list of rules. A task that a side chat inherited is not cancelled.
  if (seenRules) return ["Intent Loop. This replaces earlier lists of project rules.", guide];

  // The chat holds nothing, so with no rules there is nothing to say.
  return rules.mark ? ["Intent Loop.", guide] : [];
}

/** The count is a lower bound once the last record has left the log. */
function promptsSinceRecord(log: Candidate[]): string {
  const record = log.findLastIndex(({ kind }) => kind === "record");
  const count = log.slice(record + 1).filter(({ kind }) => kind === "prompt").length;
  const prompts = `${record < 0 ? "At least " : ""}${plural(count, "prompt")}`;
  return count ? `${prompts} came after the last record: add any lasting requirement missed.` : "";
}
