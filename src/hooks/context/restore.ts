// What a chat is told

import { plural } from "../../base/words.ts";
import { writeSnapshot } from "../../intent/snapshot.ts";
import { CONDITION, HOW_TO_READ, HOW_TO_RECORD, MISSED_SYNC } from "../../intent/wording.ts";
import { type Candidate, recall } from "../../store/log.ts";
import type { Answer } from "../common/run-hook.ts";
import type { Requirements } from "./requirements.ts";

/** The snapshot for a chat, with any `extra` lines at its end. */
export function restore(now: Requirements, log: Candidate[], extra: string[] = []): Answer {
  const { seen, cut } = recall(log);
  const reminders = now.isLinked ? [promptsSinceRecord(log), HOW_TO_RECORD] : [];
  const closing = [cut === "missed" ? MISSED_SYNC : "", ...reminders, ...extra];
  return writeSnapshot(openingOf(now, seen), now, closing);
}

/** What the snapshot is, and what it cancels. `seen` holds the marks of the last one given. */
function openingOf({ rules, task, link, isLinked }: Requirements, seen: string): string[] {
  const [seenRules, seenTask] = seen.split("/");
  const title = `Intent Loop${task?.title ?? ""}. This replaces earlier Intent Loop notes.`;
  if (task) return [title, isLinked ? "" : CONDITION, HOW_TO_READ];
  const guide = rules.total ? HOW_TO_READ : "No project rule is in force.";
  if (link || seenTask) return [title, "This chat is linked to no open task.", guide];
  if (seenRules) return ["Intent Loop. This replaces earlier lists of project rules.", guide];
  return rules.mark ? ["Intent Loop.", guide] : [];
}

/** The count is a lower bound once the last record has left the log. */
function promptsSinceRecord(log: Candidate[]): string {
  const record = log.findLastIndex(({ kind }) => kind === "record");
  const count = log.slice(record + 1).filter(({ kind }) => kind === "prompt").length;
  const prompts = `${record < 0 ? "At least " : ""}${plural(count, "prompt")}`;
  return count ? `${prompts} came after the last record: add any lasting requirement missed.` : "";
}
