// Checksums

import { fault } from "../base/files.ts";
import { hmac } from "../base/hash.ts";

/** The storage format that is written. Format 1 is read too. */
export const FORMAT = 2;

/** A checksum finds damage, not tampering: its key is no secret. */
const CHECK_KEY = "check";

/** One line of JSON that holds a value with its format and checksum. */
export function withChecksum(value: unknown): string {
  return JSON.stringify({ format: FORMAT, check: hmac(CHECK_KEY, JSON.stringify(value)), value });
}

/** The value in a line that `withChecksum` made. */
export function parseChecked<T>(line: string): T {
  const { format, check, value } = JSON.parse(line);

  // The line is {"format":2,"check":"...","value":JSON}, and the checksum is of that last JSON.
  // So this takes the text between `"value":` and the closing brace.
  const json = line.slice(line.indexOf('"value":') + '"value":'.length, line.lastIndexOf("}"));
  if (format <= FORMAT && check === hmac(CHECK_KEY, json)) return value;
  throw fault(format > FORMAT ? "NEWER_FORMAT" : "DAMAGED");
}
