// Hashing and storage

import { hmac } from "../../base/hash.ts";

export const FORMAT = 3;
export const withChecksum = (value: unknown): string =>
  JSON.stringify({ format: FORMAT, check: hmac("check", JSON.stringify(value)), value });

/** The value in a stored line. The checksum finds damage, not tampering. */
export function parseChecked<T>(line: string): T {
  const { format, check, value } = JSON.parse(line);
  if (format <= FORMAT && check === hmac("check", JSON.stringify(value))) return value;
  throw { code: format > FORMAT ? "NEWER_FORMAT" : "DAMAGED" };
}
