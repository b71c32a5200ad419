// Reading the store

import { closeSync, openSync, readSync } from "../base/builtins.ts";
import { fault, namesIn } from "../base/files.ts";
import { parseChecked } from "./checksum.ts";

const LINE_FEED = 10;
const LINE_BUFFER = new Uint8Array(32_768);

/** A stored value is a folder of files named 1.jsonl, 2.jsonl and so on. The highest counts. */
export function newestNumber(folder: string): number {
  const files = namesIn(folder).filter((name) => /^\d+\.jsonl$/.test(name));
  return Math.max(0, ...files.map((name) => Number.parseInt(name, 10)));
}

/** Calls `read` on a value's newest file. Null if it has none. Never waits for a writer. */
export function readNewest<T>(folder: string, read: (file: string) => T): T | null {
  const number = newestNumber(folder);
  try {
    return number ? read(`${folder}/${number}.jsonl`) : null;
  } catch (error) {
    if (newestNumber(folder) === number) throw error;
    // A writer has just replaced the file.
    return readNewest(folder, read);
  }
}

/** The value in the line that starts at a byte position. The rest of the file may be large. */
export function readValueAt<T>(file: string, position = 0, buffer = LINE_BUFFER): T {
  const descriptor = openSync(file, "r");
  try {
    const bytes = buffer.subarray(0, readSync(descriptor, buffer, 0, buffer.length, position));
    const end = bytes.indexOf(LINE_FEED);
    if (end >= 0) return parseChecked(new TextDecoder().decode(bytes.subarray(0, end)));

    // The line has not ended. Either the file was cut short, or the buffer is too small.
    if (bytes.length < buffer.length) throw fault("DAMAGED");
    return readValueAt(file, position, new Uint8Array(buffer.length * 4));
  } finally {
    closeSync(descriptor);
  }
}

/**
 * The first line of a value's newest file holds what the server has prepared for the hooks. For a
 * task, that is its summary; for a chat, its links and pause; and for a small value, such as the
 * settings or a project's id, the value itself.
 */
export const readFirstLine = <T>(folder: string): T | null =>
  readNewest(folder, (file) => readValueAt<T>(file, 0));
