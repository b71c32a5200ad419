// @hook-section Hashing and storage

import { linkSync, randomBytes, readFileSync, unlinkSync } from "../../base/builtins.ts";
import { stat, writePrivate } from "../../base/files.ts";
import { parseChecked, withChecksum } from "../engine/checksum.ts";

/** The data folder, and the key under which its names are hashed. */
export interface Store {
  data: string;
  key: string;
}

export const isUnused = (data: string): boolean =>
  !stat(`${data}/key.json`) && !stat(`${data}/store`);
export const readKey = (data: string): string =>
  parseChecked(readFileSync(`${data}/key.json`, "utf8"));

/** Makes the random key for all hashes. Of racing first runs, `linkSync` lets one win. */
export function makeKey(data: string): void {
  const temporary = `${data}/key.json.${randomBytes(8).toString("hex")}.tmp`;
  writePrivate(temporary, withChecksum(`"${randomBytes(32).toString("hex")}"`), { flush: true });
  try {
    linkSync(temporary, `${data}/key.json`);
  } catch (error) {
    if (isUnused(data)) throw error;
  } finally {
    unlinkSync(temporary);
  }
}
