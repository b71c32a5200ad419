// @hook-section Hashing and storage

import { readFileSync } from "../../base/builtins.ts";
import { namesIn } from "../../base/files.ts";
import { parseChecked } from "./checksum.ts";

/** A stored value is a folder of files named 1.jsonl, 2.jsonl and so on. The highest counts. */
function highestListed(folder: string): number {
  const files = namesIn(folder).filter((name) => /^\d+\.jsonl$/.test(name));
  return Math.max(0, ...files.map((name) => Number.parseInt(name, 10)));
}

/** Looks twice at a folder that seems empty, for the reason that `readFirstLine` gives. */
export const newestNumber = (folder: string): number =>
  highestListed(folder) || highestListed(folder);

/** The first line of a value's newest file, which the server writes for the hooks. */
export function readFirstLine<T>(folder: string): T | null {
  // An interrupted listing can miss both a new file and the one that it replaces, so look again.
  const number = highestListed(folder) || highestListed(folder);
  if (!number) return null;
  try {
    const bytes = readFileSync(`${folder}/${number}.jsonl`);
    return parseChecked(bytes.toString("utf8", 0, bytes.indexOf("\n")));
  } catch (error) {
    if (highestListed(folder) === number) throw error;
    // A writer has just replaced the file.
    return readFirstLine(folder);
  }
}
