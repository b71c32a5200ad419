// Keeps track of which snapshot a chat holds, so that its own writes are not given back to it.
import { renderRules, renderTask } from "../intent/render.ts";
import type { Sheet, Task } from "../intent/schema.ts";
import { isRule } from "../intent/sheet.ts";
import { appendCandidate, lastSeen, readCandidates } from "../store/candidates.ts";
import { ifPossible } from "../store/publish.ts";
import type { Call } from "./call.ts";

/** A chat that held `from` now holds `to`. Without `from`, it was shown the whole part. */
export interface Sighting {
  part: "rules" | "task";
  from?: string;
  to: string;
}

export const taskMark = (task: Task): string => renderTask(task)?.mark ?? "";

export function sightingOf(before: Sheet, after: Sheet, holder: string): Sighting {
  if (isRule(after.id)) return { part: "rules", from: renderRules(before, holder).mark, to: renderRules(after, holder).mark };
  return { part: "task", from: taskMark(before as Task), to: taskMark(after as Task) };
}

/** A subagent's writes are news to its parent. If this fails, the chat is only given a snapshot that it did not need. */
export function noteSeen({ data, caller, state, sightings, recorded }: Call): void {
  if (caller.isSubagent || caller.source === "connection" || state.paused || !sightings.length) return;
  ifPossible(() => {
    const [rules, task] = lastSeen(readCandidates(data, caller.chat)).split("/");
    const seen = { rules, task };
    for (const { part, from, to } of sightings) if (from === undefined || from === seen[part]) seen[part] = to;
    appendCandidate(data, caller.chat, { kind: recorded ? "record" : "sync", seen: `${seen.rules}/${seen.task}` });
  });
}
