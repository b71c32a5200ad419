// Reading and replacing the files of formats 1 to 3.
import * as v from "valibot";
import { randomBytes, readFileSync, renameSync } from "../../base/builtins.ts";
import { fault, writePrivate } from "../../base/files.ts";
import { hmac } from "../../base/hash.ts";
import { bestEffort } from "../../base/retry.ts";
import { FORMAT, withChecksum } from "../../store/engine/checksum.ts";
import { encode, newestOrThrow, purge, type Stored } from "../../store/engine/keyval.ts";
import { keyFile, numberedFile } from "../../store/engine/paths.ts";
import { notSaved, reading } from "../../store/engine/problems.ts";
import { publish } from "../../store/engine/publish.ts";

/** A value's newest file. It has no `value` if that was deleted, or cannot be read. */
export interface OldFile<T> {
  number: number;
  isOld?: boolean;
  isUnreadable?: boolean;
  value?: T;
}

function parseAnyFormat(line: string): { format: number; value: unknown } {
  const { format, check, value } = JSON.parse(line);
  if (format <= FORMAT && check === hmac("check", JSON.stringify(value))) return { format, value };
  throw fault("DAMAGED");
}

/** @throws If the system fails to read the file. A damaged one is left for `doctor`. */
export function readOld<T>(folder: string, schema: v.GenericSchema<unknown, T>): OldFile<T> {
  const number = reading(folder, () => newestOrThrow(folder));
  if (!number) return { number };
  const content = bestEffort(() => readFileSync(numberedFile(folder, number), "utf8"));
  // Another process that is migrating may just have replaced the file.
  if (content === undefined && newestOrThrow(folder) !== number) return readOld(folder, schema);
  const text = content ?? reading(folder, () => readFileSync(numberedFile(folder, number), "utf8"));
  const parsed = bestEffort(() => {
    const { format, value } = parseAnyFormat(text.trimEnd().split("\n").slice(1).at(-1) as string);
    return { isOld: format < FORMAT, value: value === null ? undefined : v.parse(schema, value) };
  });
  return { number, ...(parsed ?? { isUnreadable: true }) };
}

/** Stores a value in place of file `number`. If that has been replaced already, nothing is written. */
export function replaceFile<T>(stored: Stored<T>, number: number, value: T | undefined): void {
  const { data, folder } = stored;
  try {
    while (newestOrThrow(folder) === number)
      publish(data, folder, number + 1, encode(value, stored));
  } catch (error) {
    throw notSaved(data, error);
  }
  bestEffort(() => purge(folder));
}

/** Stores a value again if it is in an older format, as `schema` reads it. */
export function renew<T>(stored: Stored<T>, schema: Stored<T>["schema"] = stored.schema): void {
  const { number, isOld, value } = readOld(stored.folder, schema);
  if (isOld) replaceFile(stored, number, value);
  // A kill may have left the old file beside the new one.
  else if (value !== undefined) bestEffort(() => purge(stored.folder));
}

/** Raises the format in the key's file, which every program reads first, and gives the key. */
export function raiseKeyFormat(data: string, format: number): string {
  const file = keyFile(data);
  const old = reading(file, () => parseAnyFormat(readFileSync(file, "utf8")));
  const temporary = `${file}.${randomBytes(8).toString("hex")}.tmp`;
  try {
    if (old.format < format)
      writePrivate(temporary, withChecksum(JSON.stringify(old.value), format), { flush: true });
    if (old.format < format) renameSync(temporary, file);
  } catch (error) {
    throw notSaved(data, error);
  }
  return old.value as string;
}
