import { createHmac } from "./builtins.ts";
import { fault } from "./files.ts";

const FORMAT = 1;

/** HMAC-SHA-256, cut to 96 bits. */
export function hmac(key: string, text: string): string {
  return createHmac("sha256", key).update(text).digest("hex").slice(0, 24);
}

/** One line of JSON that holds a value with its format and a checksum. The checksum finds damage, not tampering. */
export function seal(value: unknown): string {
  return JSON.stringify({ format: FORMAT, check: hmac("check", JSON.stringify(value)), value });
}

export function unseal<T>(line: string): T {
  const { format, check, value } = JSON.parse(line);
  if (format === FORMAT && check === hmac("check", JSON.stringify(value))) return value;
  throw fault(format > FORMAT ? "NEWER_FORMAT" : "DAMAGED");
}
