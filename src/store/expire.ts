import { join, readdirSync, rmSync } from "./builtins.ts";
import { LOG_BYTES, trimCandidates } from "./candidates.ts";
import { stat } from "./files.ts";
import { ifPossible } from "./publish.ts";

const DAY_MS = 24 * 60 * 60 * 1000;
const KEEP_DAYS = { traces: 30, drafts: 1 };

function eachIn(folder: string, visit: (path: string, name: string) => void): void {
  ifPossible(() => {
    for (const name of readdirSync(folder)) ifPossible(() => visit(join(folder, name), name));
  });
}

/** Deletes idle candidate logs, old failure traces and abandoned drafts. Items, links and pauses never expire. */
export function expire(data: string, now: number): void {
  const removeIfIdle = (path: string, days: number): void => {
    if ((stat(path)?.mtimeMs ?? now) < now - days * DAY_MS) rmSync(path, { recursive: true });
  };
  eachIn(join(data, "candidates"), (path, name) => {
    removeIfIdle(path, KEEP_DAYS.traces);
    // Every server start sweeps, so a log is read only if it is too long.
    if ((stat(path)?.size ?? 0) > LOG_BYTES) trimCandidates(data, name.replace(".jsonl", ""), LOG_BYTES);
  });
  eachIn(join(data, "failures"), (path) => removeIfIdle(path, KEEP_DAYS.traces));
  for (const folder of [data, join(data, "store", "projects")]) {
    eachIn(folder, (path, name) => name.endsWith(".tmp") && removeIfIdle(path, KEEP_DAYS.drafts));
  }
}
