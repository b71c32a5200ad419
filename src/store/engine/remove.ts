// Deleting whole folders of our files. A file that has none of our names is never touched.
import { readdirSync, rmdirSync } from "../../base/builtins.ts";
import { stat } from "../../base/files.ts";
import { withProgress } from "../../base/progress.ts";
import { bestEffort, removeFile, retry } from "../../base/retry.ts";
import { OUR_NAMES } from "./paths.ts";

const FIXED_FOLDERS = /^(?:store|chats|places|projects|settings|rules|tasks|owner|upgrade)$/;
const FOLDERS = [FIXED_FOLDERS, OUR_NAMES.hash, OUR_NAMES.task, OUR_NAMES.restoring];

/** Temporary files come first, so that none can be linked to a number that has been freed. */
const VALUE_FILES = [OUR_NAMES.unpublished, OUR_NAMES.numbered, OUR_NAMES.setAside];

export const isOurFolder = (name: string): boolean => FOLDERS.some((pattern) => pattern.test(name));

/** Deletes matching files in a folder and in our folders below it, then the empty folders. */
export function removeOurs(folder: string, patterns: RegExp[] = VALUE_FILES): void {
  if (!retry(() => stat(folder))?.isDirectory()) return;
  const entries = retry(() => readdirSync(folder, { withFileTypes: true }));
  const files = patterns.flatMap((pattern) =>
    entries.filter((entry) => entry.isFile() && pattern.test(entry.name)),
  );
  for (const { name } of withProgress("Erasing", files)) removeFile(`${folder}/${name}`);
  const folders = entries.filter((entry) => entry.isDirectory() && isOurFolder(entry.name));
  for (const { name } of withProgress("Erasing", folders))
    removeOurs(`${folder}/${name}`, patterns);
  const isGone = bestEffort(() => rmdirSync(folder) ?? true);
  // A writer may have added a file since the folder was listed.
  if (!isGone && files.length) removeOurs(folder, patterns);
}

/** Deletes a whole store that was kept apart, with its key and logs. */
export function removeStore(folder: string): void {
  removeOurs(folder, [...VALUE_FILES, OUR_NAMES.log, OUR_NAMES.failure, /^key\.json$/]);
}
