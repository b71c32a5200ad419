// A file store with idb-keyval's five verbs. They are synchronous, and safe across processes without a lock.
import * as v from "valibot";
import { Refusal } from "../intent/refusal.ts";
import { join, readdirSync, readFileSync, renameSync } from "./builtins.ts";
import { fault, sleep, stat } from "./files.ts";
import { newestRevision } from "./head.ts";
import { notErased, notSaved, unreadable } from "./problems.ts";
import { ifPossible, patiently, prune, publish } from "./publish.ts";
import { seal, unseal } from "./seal.ts";

/** Counted in tries, not time, so that a frozen writer is not refused when it wakes. Each lost try is another writer's success. */
const WRITE_TRIES = 1000;
const BACKOFF_MS = 40;
export const SET_ASIDE = ".damaged";

/** A folder of values of one kind. Each key is a subfolder of numbered revisions. */
export interface Store<T> {
  data: string;
  path: string;
  schema: v.GenericSchema<T>;
  /** The part that hooks read, stored as the first line. By default the value itself. */
  head?: (value: T, revision: number) => unknown;
}

export function folderOf(key: string, store: Pick<Store<unknown>, "data" | "path">): string {
  return join(store.data, "store", store.path, key);
}

/** `newestRevision` takes a folder that it may not look at for a missing one. Here that would pass for an empty value. */
export const newestOrThrow = (folder: string): number => (stat(folder) ? newestRevision(folder) : 0);

function decode<T>(content: string, store: Store<T>): T | undefined {
  const [head = "", body = "", ...rest] = content.split("\n");
  unseal(head);
  const value = unseal(body);
  if (rest.join("").trim() || (value !== null && !v.is(store.schema, value))) throw fault("DAMAGED");
  return (value as T | null) ?? undefined;
}

function load<T>(key: string, store: Store<T>): { revision: number; value?: T } {
  const folder = folderOf(key, store);
  for (let file = folder; ; ) {
    let revision = 0;
    try {
      revision = patiently(() => newestOrThrow(folder));
      if (!revision) return { revision };
      file = join(folder, `${revision}.jsonl`);
      const content = patiently(() => readFileSync(file, "utf8"));
      return { revision, value: decode(content, store) };
    } catch (error) {
      let newest = revision;
      ifPossible(() => {
        newest = revision && newestRevision(folder);
      });
      if (newest === revision) throw unreadable(file, error);
    }
  }
}

/** The value, or undefined if there is none. A damaged file is an error, never an empty value. Never waits for a writer. */
export function get<T>(key: string, store: Store<T>): T | undefined {
  return load(key, store).value;
}

function encode<T>(value: T | undefined, revision: number, store: Store<T>): string {
  const head = value !== undefined && store.head ? store.head(value, revision) : value;
  return `${seal(head ?? null)}\n${seal(value ?? null)}\n`;
}

/**
 * Replaces a value with `updater(value)`, atomically, and returns the result; undefined deletes it.
 * The updater runs again if another process wrote first. Returning its argument writes nothing.
 * `revision` is 0 only for a key that never held anything.
 */
export function update<T, R extends T | undefined>(
  key: string,
  updater: (value: T | undefined, revision: number) => R,
  store: Store<T>,
): R {
  const folder = folderOf(key, store);
  for (let tries = 1; tries <= WRITE_TRIES; tries++) {
    const { revision, value } = load(key, store);
    const next = updater(value, revision);
    if (next === value) return next;
    const content = encode<T>(next, revision + 1, store);
    try {
      if (publish(store.data, folder, revision + 1, content)) {
        ifPossible(() => prune(folder, revision + 1));
        return next;
      }
    } catch (error) {
      throw notSaved(store.data, error);
    }
    sleep(Math.random() * Math.min(tries * 2, BACKOFF_MS));
  }
  throw new Refusal("not_saved", "Not saved: other writers kept coming first. What was stored before is intact. Try again.");
}

export function set<T>(key: string, value: T, store: Store<T>): void {
  update(key, () => value, store);
}

/** Makes sure that only the newest revision of a key is on disk. An ordinary write tries that too, but may fail quietly. */
export function purge<T>(key: string, store: Store<T>): void {
  const folder = folderOf(key, store);
  try {
    if (!patiently(() => stat(folder))) return;
    const revision = patiently(() => newestRevision(folder));
    // A draft of the next revision may be a crash's. If its writer is alive, it tries again.
    prune(folder, revision, revision + 1);
  } catch (error) {
    throw notErased(folder, error);
  }
}

/** Deletes a value and its old revisions. An empty revision stays, so numbers never start over. */
export function del<T>(key: string, store: Store<T>): void {
  update(key, () => undefined, store);
  purge(key, store);
}

/** Every key that has a folder, deleted ones too. Reads no value. */
export function slots(store: Pick<Store<unknown>, "data" | "path">): string[] {
  const folder = folderOf("", store);
  try {
    // File managers leave dot-files, and a restore in progress has a dot in its name.
    return patiently(() => (stat(folder) ? readdirSync(folder) : [])).filter((name) => !name.includes("."));
  } catch (error) {
    throw unreadable(folder, error);
  }
}

/** The keys that hold a value, damaged ones included. */
export function keys<T>(store: Store<T>): string[] {
  return slots(store).filter((key) => {
    try {
      return get(key, store) !== undefined;
    } catch {
      return true;
    }
  });
}

/** Keeps the newest revision under another name and leaves the key empty. Returns the kept file. */
export function setAside<T>(key: string, store: Store<T>): string {
  const folder = folderOf(key, store);
  const revision = newestRevision(folder);
  const kept = join(folder, `${revision}${SET_ASIDE}`);
  // Nothing writes over a damaged revision, so no other writer prunes it in between.
  if (!publish(store.data, folder, revision + 1, encode(undefined, revision + 1, store))) throw notSaved(store.data, fault("EEXIST"));
  renameSync(join(folder, `${revision}.jsonl`), kept);
  return kept;
}
