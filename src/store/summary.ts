// Reading the store

import { readFileSync } from "../base/builtins.ts";
import { namesIn } from "../base/files.ts";
import { parseChecked } from "./checksum.ts";

/** A stored value is a folder of files named 1.jsonl, 2.jsonl and so on. The highest counts. */
export function newestNumber(folder: string): number {
  const files = namesIn(folder).filter((name) => /^\d+\.jsonl$/.test(name));
  return Math.max(0, ...files.map((name) => Number.parseInt(name, 10)));
}

/** The content of a value's newest file, or null if it has none. Never waits for a writer. */
export function readNewest(folder: string): Buffer | null {
  const number = newestNumber(folder);
  try {
    return number ? readFileSync(`${folder}/${number}.jsonl`) : null;
  } catch (error) {
    if (newestNumber(folder) === number) throw error;
    // A writer has just replaced the file.
    return readNewest(folder);
  }
}

/** The value in the line that starts at a position. */
export const parseLine = <T>(bytes: Buffer, start: number): T =>
  parseChecked(bytes.toString("utf8", start, bytes.indexOf("\n", start)));

/** A file's first line is its summary: what the server has prepared for the hooks. */
export function readSummary<T>(folder: string): T | null {
  const bytes = readNewest(folder);
  return bytes && parseLine<T>(bytes, 0);
}
