// @hook-section Hashing and storage

import { createHmac } from "./builtins.ts";

/** HMAC-SHA-256, cut to 96 bits. */
export const hmac = (key: string, text: string): string =>
  createHmac("sha256", key).update(text).digest("hex").slice(0, 24);
