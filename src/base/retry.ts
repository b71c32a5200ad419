import { unlinkSync } from "./builtins.ts";
import { codeOf, sleep } from "./files.ts";

/** What a virus scanner or indexer causes while it holds a file. */
const PASSING_ERRORS = ["EPERM", "EBUSY", "EACCES"];
const PASSING_WAITS_MS = [10, 20, 40, 80, 160];

/** Repeats an action a few times while it fails with an error that may pass. */
export function patiently<T>(action: () => T): T {
  for (const wait of PASSING_WAITS_MS) {
    try {
      return action();
    } catch (error) {
      if (!PASSING_ERRORS.includes(codeOf(error))) throw error;
      sleep(wait);
    }
  }
  return action();
}

/** For a step whose failure does no harm. Gives undefined if it fails. */
export function ifPossible<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** Deletes a file, unless it is gone already. */
export function removeFile(file: string): void {
  try {
    patiently(() => unlinkSync(file));
  } catch (error) {
    if (codeOf(error) !== "ENOENT") throw error;
  }
}
