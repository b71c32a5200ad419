// @hook-section Hashing and storage

import { hmac } from "../../base/hash.ts";

export const FORMAT = 4;
export const withChecksum = (json: string, format: number = FORMAT): string =>
  `{"format":${format},"check":"${hmac("check", json)}","value":${json}}`;

/** The value in a stored line. The checksum finds damage, not tampering. */
export function parseChecked<T>(line: string): T {
  const { format, check, value } = JSON.parse(line);
  if (format > FORMAT) throw { code: "NEWER_FORMAT" };
  if (check !== hmac("check", JSON.stringify(value))) throw { code: "DAMAGED" };
  if (format !== FORMAT) throw { code: "OLDER_FORMAT" };
  return value;
}
