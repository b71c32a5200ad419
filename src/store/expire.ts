import { namesIn, stat } from "../base/files.ts";
import { ifPossible, removeFile } from "../base/retry.ts";
import { readEntries, trimLog } from "./log.ts";
import { isOurs } from "./open.ts";
import { failuresFolder, logsFolder, OUR_NAMES, projectsFolder, usesFolder } from "./paths.ts";
import { removeOurs } from "./remove.ts";

const DAY_MS = 24 * 60 * 60 * 1000;
const KEEP_DAYS = { logs: 30, leftovers: 1 };
/** The prompt hook keeps a log shorter than this. Only a long run without a prompt passes it. */
const LONG_LOG_BYTES = 16_000;

/** Deletes idle logs, old failure traces and what crashes left. Items, links and pauses stay. */
export function expire(data: string, now: number): void {
  const sweep = (
    folder: string,
    pattern: RegExp,
    days: number,
    remove: (path: string) => void,
  ): string[] => {
    const large = [];
    for (const name of ifPossible(() => namesIn(folder))?.filter((each) => pattern.test(each)) ??
      []) {
      const path = `${folder}/${name}`;
      const found = ifPossible(() => stat(path));
      if (found && found.mtimeMs < now - days * DAY_MS) ifPossible(() => remove(path));
      else if (found && found.size > LONG_LOG_BYTES) large.push(path);
    }
    return large;
  };
  if (!isOurs(data)) return;
  for (const log of sweep(logsFolder(data), OUR_NAMES.log, KEEP_DAYS.logs, removeFile)) {
    ifPossible(() => trimLog(log, readEntries(log)));
  }
  sweep(usesFolder(data), OUR_NAMES.log, KEEP_DAYS.logs, removeFile);
  sweep(failuresFolder(data), OUR_NAMES.failure, KEEP_DAYS.logs, removeFile);
  sweep(data, OUR_NAMES.leftover, KEEP_DAYS.leftovers, removeFile);
  sweep(projectsFolder(data), OUR_NAMES.restoring, KEEP_DAYS.leftovers, removeOurs);
}
