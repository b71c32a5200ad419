// Hashing

import { createHmac } from "./builtins.ts";

/** HMAC-SHA-256, cut to 96 bits. */
export function hmac(key: string, text: string): string {
  return createHmac("sha256", key).update(text).digest("hex").slice(0, 24);
}
