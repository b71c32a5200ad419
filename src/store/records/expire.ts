import { namesIn, stat } from "../../base/files.ts";
import { bestEffort, removeFile } from "../../base/retry.ts";
import {
  failuresFolder,
  logsFolder,
  OUR_NAMES,
  projectsFolder,
  usesFolder,
} from "../engine/paths.ts";
import { removeOurs } from "../engine/remove.ts";
import { trimLog, trimUses } from "./trim-logs.ts";

const DAY_MS = 24 * 60 * 60 * 1000;
const KEEP_DAYS = { logs: 30, leftovers: 1 };
/** A shorter log is not worth reading to see if it can be trimmed. */
const LONG_LOG_BYTES = 16_000;

type Action = (path: string) => void;

/** Removes what is older than `days` among a folder's entries of one kind, and trims long logs. */
function sweep(folder: string, pattern: RegExp, days: number, remove: Action, trim?: Action): void {
  const names = bestEffort(() => namesIn(folder)) ?? [];
  for (const name of names.filter((each) => pattern.test(each))) {
    const path = `${folder}/${name}`;
    const found = bestEffort(() => stat(path));
    if (found && found.mtimeMs < Date.now() - days * DAY_MS) bestEffort(() => remove(path));
    else if (found && found.size > LONG_LOG_BYTES) bestEffort(() => trim?.(path));
  }
}

/** Deletes idle logs, old failure traces and what crashes left. Items, links and pauses stay. */
export function expire(data: string): void {
  sweep(logsFolder(data), OUR_NAMES.log, KEEP_DAYS.logs, removeFile, trimLog);
  sweep(usesFolder(data), OUR_NAMES.log, KEEP_DAYS.logs, removeFile, trimUses);
  sweep(failuresFolder(data), OUR_NAMES.failure, KEEP_DAYS.logs, removeFile);
  for (const folder of [logsFolder(data), usesFolder(data)])
    sweep(folder, OUR_NAMES.unfinishedLog, KEEP_DAYS.leftovers, removeFile);
  sweep(data, OUR_NAMES.leftover, KEEP_DAYS.leftovers, removeFile);
  sweep(projectsFolder(data), OUR_NAMES.restoring, KEEP_DAYS.leftovers, removeOurs);
}
