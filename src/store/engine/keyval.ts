// A file store with idb-keyval's five verbs. They are synchronous, and safe across processes
// without a lock.

import * as v from "valibot";
import { readdirSync, readFileSync, rmdirSync } from "../../base/builtins.ts";
import { fault, sleep, stat } from "../../base/files.ts";
import { Refusal } from "../../base/refusal.ts";
import { bestEffort, retry } from "../../base/retry.ts";
import { parseChecked, withChecksum } from "./checksum.ts";
import { numberedFile } from "./paths.ts";
import { erasing, notSaved, reading, unreadable } from "./problems.ts";
import { prune, publish } from "./publish.ts";
import { newestNumber } from "./read-first-line.ts";

/** Counted in tries, not time, so that a frozen writer is not refused when it wakes. */
const WRITE_TRIES = 1000;
const BACKOFF_MS = 40;

/** Where one value is kept, and how: a folder of numbered files, of which the highest counts. */
export interface Stored<T> {
  data: string;
  folder: string;
  schema: v.GenericSchema<unknown, T>;
  /** What hooks read, which is the line before the value. By default the value itself. */
  summarize?: (value: T) => unknown;
}

/** `newestNumber` takes a folder that it may not look at for a missing one. This throws instead. */
export const newestOrThrow = (folder: string): number => (stat(folder) ? newestNumber(folder) : 0);

/** The value is a file's last line, so any cut damages it. */
export function decode<T>(content: string, stored: Stored<T>): T | undefined {
  const lines = content.trimEnd().split("\n");
  parseChecked(lines[0] as string);
  const value = parseChecked<T | null>(lines.at(-1) as string);
  if (lines.length < 2 || (value !== null && !v.is(stored.schema, value))) throw fault("DAMAGED");
  return value ?? undefined;
}

export function encode<T>(value: T | undefined, stored: Stored<T>): string {
  const forHooks = value !== undefined && stored.summarize ? stored.summarize(value) : value;
  return [forHooks, value]
    .map((line) => `${withChecksum(JSON.stringify(line ?? null))}\n`)
    .join("");
}

/**
 * The last few values that were read or written, by folder. One call reads its task several times,
 * and parsing costs far more than reading. A value is used again only if the file is the same.
 */
const recent = new Map<string, { content: string; value: unknown }>();
const RECENT_VALUES = 8;

function remember<T>(folder: string, content: string, value: T): T {
  recent.delete(folder);
  recent.set(folder, { content, value });
  for (const oldest of [...recent.keys()].slice(0, -RECENT_VALUES)) recent.delete(oldest);
  return value;
}

function load<T>(stored: Stored<T>): { number: number; value?: T } {
  const { folder } = stored;
  let number = 0;
  try {
    number = retry(() => newestOrThrow(folder));
    if (!number) return { number };
    const content = retry(() => readFileSync(numberedFile(folder, number), "utf8"));
    const known = recent.get(folder);
    const value = known?.content === content ? (known.value as T) : decode(content, stored);
    return { number, value: remember(folder, content, value) };
  } catch (error) {
    const wasReplaced = number && (bestEffort(() => newestNumber(folder)) ?? number) !== number;
    if (wasReplaced) return load(stored);
    throw unreadable(number ? numberedFile(folder, number) : folder, error);
  }
}

/** The value, or undefined if there is none. A damaged file is an error, never an empty value. */
export const get = <T>(stored: Stored<T>): T | undefined => load(stored).value;

/**
 * Stores the `value` that `plan` gives, atomically, and returns all that it gave. Undefined deletes
 * the value, and the old one writes nothing. `number` is 0 only where nothing was ever stored.
 * `plan` runs again if another process wrote first, so it must have no side effect.
 */
export function transact<T, R extends { value: T | undefined }>(
  stored: Stored<T>,
  plan: (value: T | undefined, number: number) => R,
): R {
  const { data, folder } = stored;
  for (let tries = 1; tries <= WRITE_TRIES; tries++) {
    const { number, value } = load(stored);
    const planned = plan(value, number);
    if (planned.value === value) return planned;
    const content = encode(planned.value, stored);
    try {
      if (publish(data, folder, number + 1, content)) {
        remember(folder, content, planned.value);
        bestEffort(() => prune(folder, number + 1));
        return planned;
      }
    } catch (error) {
      throw notSaved(data, error);
    }
    sleep(Math.random() * Math.min(tries * 2, BACKOFF_MS));
  }
  throw new Refusal(
    "not_saved",
    "Not saved: other writers kept coming first. What was stored before is intact. Try again.",
  );
}

export const update = <T>(
  stored: Stored<T>,
  updater: (value: T | undefined) => T | undefined,
): T | undefined => transact(stored, (value) => ({ value: updater(value) })).value;

export const set = <T>(stored: Stored<T>, value: T): unknown => update(stored, () => value);

/** Makes sure that only a value's newest file is on disk. A write tries that too, but quietly. */
export function purge(folder: string): void {
  erasing(folder, () => {
    if (!retry(() => stat(folder))) return;
    const number = retry(() => newestNumber(folder));
    // A temporary file for the next number may be a crash's. A live writer just tries again.
    const deleted = prune(folder, number, number + 1);
    if (deleted && !number) bestEffort(() => rmdirSync(folder));
  });
}

/** Deletes a value and its old files. An empty one stays, so that numbers never start over. */
export function del<T>(stored: Stored<T>): void {
  update(stored, () => undefined);
  purge(stored.folder);
}

/** The names in a folder that are ours. Reads no value, so deleted ones are among them. */
export function keys(folder: string, pattern: RegExp): string[] {
  const names = reading(folder, () => (stat(folder) ? readdirSync(folder) : []));
  return names.filter((name) => pattern.test(name));
}

/** Like `keys`, but gives whole paths. */
export const pathsIn = (folder: string, pattern: RegExp): string[] =>
  keys(folder, pattern).map((name) => `${folder}/${name}`);
