// @hook-section Hashing and storage

import { readFileSync } from "../../base/builtins.ts";
import { namesIn } from "../../base/files.ts";
import { parseChecked } from "./checksum.ts";

/** A stored value is a folder of files named 1.jsonl, 2.jsonl and so on. The highest counts. */
export function newestNumber(folder: string, isSecondLook = false): number {
  const files = namesIn(folder).filter((name) => /^\d+\.jsonl$/.test(name));
  // A listing that a signal interrupts can miss both a new file and the one that it replaces.
  if (!files.length && !isSecondLook) return newestNumber(folder, true);
  return Math.max(0, ...files.map((name) => Number.parseInt(name, 10)));
}

/** The first line of a value's newest file, which the server writes for the hooks. */
export function readFirstLine<T>(folder: string): T | null {
  const number = newestNumber(folder);
  if (!number) return null;
  try {
    const bytes = readFileSync(`${folder}/${number}.jsonl`);
    return parseChecked(bytes.toString("utf8", 0, bytes.indexOf("\n")));
  } catch (error) {
    if (newestNumber(folder) === number) throw error;
    // A writer has just replaced the file.
    return readFirstLine(folder);
  }
}
