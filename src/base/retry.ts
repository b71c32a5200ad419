import { unlinkSync } from "./builtins.ts";
import { codeOf, sleep } from "./files.ts";

/** What a virus scanner or indexer causes while it holds a file. */
const PASSING_ERRORS = ["EPERM", "EBUSY", "EACCES"];
const PASSING_WAITS_MS = [10, 20, 40, 80, 160];

/**
 * Repeats an action for about 0.3 seconds while it fails with an error that may pass.
 * @throws The last error, or the first of any other kind.
 */
export function retry<T>(action: () => T): T {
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
export function bestEffort<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** Deletes a file, unless it is gone already. */
export function removeFile(file: string): void {
  try {
    retry(() => unlinkSync(file));
  } catch (error) {
    if (codeOf(error) !== "ENOENT") throw error;
  }
}
