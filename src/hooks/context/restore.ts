// What a chat is told

import { plural } from "../../base/words.ts";
import { chooseLines, writeSnapshot } from "../../intent/snapshot.ts";
import { CONDITION, HOW_TO_READ, HOW_TO_RECORD, MISSED_SYNC } from "../../intent/wording.ts";
import type { Candidate, Memory } from "../../store/log.ts";
import type { Answer } from "../common/run-hook.ts";
import type { Requirements } from "./requirements.ts";

/**
 * The snapshot for a chat, with any `extra` lines at its end. `log` was read before this hook added
 * its entry, so `memory.seen` says what the model held until now.
 */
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
  // A task's `title` brings its own comma, as in: Intent Loop, task t1 "CSV", revision 3.
  const title = `Intent Loop${task?.title ?? ""}. This replaces earlier Intent Loop notes.`;

  // The chat has a task. If it only carries it, the task applies on condition.
  if (task) return [title, isLinked ? "" : CONDITION, HOW_TO_READ];

  // `seen` is "RULES/TASK": the marks of what the model was last given, each empty if it was none.
  const [seenRules, seenTask] = seen.split("/");

  // The mark of the rules is empty only if there is nothing at all to say of them.
  const hasRules = rules.mark !== "";
  const guide = hasRules ? HOW_TO_READ : "No project rule is in force.";

  // The chat has no task now. It had one if it still has a link, whose task must then have been
  // closed or forgotten, or if the model was last given a task.
  const hadTask = link || seenTask;
  if (hadTask) return [title, "This chat is linked to no open task.", guide];

  // The chat holds an earlier list of rules. Only that is replaced, not all the notes, because a
  // side chat may have its parent's task among them.
  if (seenRules) return ["Intent Loop. This replaces earlier lists of project rules.", guide];

  // The chat holds nothing, so with no rules there is nothing to say.
  return hasRules ? ["Intent Loop.", guide] : [];
}

/**
 * Tells the model how many prompts have come since it last recorded an item. The prompt hook cuts
 * old entries from a long log, so if no record is left there, the count is given as "At least".
 */
function promptsSinceRecord(log: Candidate[]): string {
  // With no record in the log, the index is -1, so the whole log is counted.
  const recordIndex = log.findLastIndex(({ kind }) => kind === "record");
  const count = log.slice(recordIndex + 1).filter(({ kind }) => kind === "prompt").length;
  const prompts = `${recordIndex < 0 ? "At least " : ""}${plural(count, "prompt")}`;
  return count ? `${prompts} came after the last record: add any lasting requirement missed.` : "";
}
