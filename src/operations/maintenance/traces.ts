// When the hooks last ran, and when they or the server last failed.
import { readFileSync } from "../../base/builtins.ts";
import { codeOf, writePrivate } from "../../base/files.ts";
import { withProgress } from "../../base/progress.ts";
import { bestEffort } from "../../base/retry.ts";
import { pathsIn } from "../../store/engine/keyval.ts";
import { failureFile, logsFolder, OUR_NAMES } from "../../store/engine/paths.ts";
import { type LogEntry, readEntries } from "../../store/records/log.ts";

/** When each kind of log entry was last written, in any chat. */
export function lastEvents(data: string): Map<LogEntry["kind"], number> {
  const last = new Map<LogEntry["kind"], number>();
  const logs = bestEffort(() => pathsIn(logsFolder(data), OUR_NAMES.log)) ?? [];
  for (const file of withProgress("Reading logs", logs)) {
    const entries = bestEffort(() => readEntries<LogEntry>(file)) ?? [];
    for (const { kind, at } of entries) last.set(kind, Math.max(at, last.get(kind) ?? 0));
  }
  return last;
}

export function lastFailure(data: string, hook: string): { at: number; code: string } | undefined {
  return bestEffort(() => JSON.parse(readFileSync(failureFile(data, hook), "utf8")));
}

/** Like a hook's trace, it holds a code and no message, which could quote the user. */
export function noteServerFailure(data: string, error: unknown): void {
  const trace = JSON.stringify({ hook: "Server", at: Date.now(), code: codeOf(error) });
  bestEffort(() => writePrivate(failureFile(data, "Server"), trace));
}
