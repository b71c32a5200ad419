// Checksums

import { fault } from "../base/files.ts";
import { hmac } from "../base/hash.ts";

/** The storage format that is written. Format 1 is read too. */
export const FORMAT = 2;

/** Finds damage, not tampering: its key is no secret. */
export const checksumOf = (value: unknown): string => hmac("check", JSON.stringify(value));

/** One line of JSON that holds a value with its format and checksum. */
export function withChecksum(value: unknown): string {
  return JSON.stringify({ format: FORMAT, check: checksumOf(value), value });
}

/** The value in a line that `withChecksum` made. */
export function parseChecked<T>(line: string): T {
  const { format, check, value } = JSON.parse(line);
  if (format <= FORMAT && check === checksumOf(value)) return value;
  throw fault(format > FORMAT ? "NEWER_FORMAT" : "DAMAGED");
}
