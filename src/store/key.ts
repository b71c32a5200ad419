// The key

import { existsSync, linkSync, randomBytes, readFileSync, unlinkSync } from "../base/builtins.ts";
import { writePrivate } from "../base/files.ts";
import { parseChecked, withChecksum } from "./checksum.ts";
import { keyFile, storeFolder } from "./paths.ts";

/** The data folder, and the key under which its names are hashed. */
export interface Store {
  data: string;
  key: string;
}

/**
 * The random key under which ids, paths and prompts are hashed. The first run makes it, and of
 * racing first runs `linkSync` lets one win. A key that is lost beside a store is never replaced.
 */
export function loadKey(data: string): string {
  const file = keyFile(data);
  if (!existsSync(file) && !existsSync(storeFolder(data))) {
    const temporary = `${file}.${randomBytes(8).toString("hex")}.tmp`;
    writePrivate(temporary, withChecksum(randomBytes(32).toString("hex")), { flush: true });
    try {
      linkSync(temporary, file);
    } catch (error) {
      if (!existsSync(file)) throw error;
    } finally {
      unlinkSync(temporary);
    }
  }
  return parseChecked(readFileSync(file, "utf8"));
}
