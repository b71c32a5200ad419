import { existsSync, linkSync, randomBytes, readFileSync, unlinkSync } from "./builtins.ts";
import { writePrivate } from "./files.ts";
import { seal, unseal } from "./seal.ts";

/** The data folder and the key under which its names are hashed. */
export interface Vault {
  data: string;
  key: string;
}

export function loadKey(data: string): string {
  const file = `${data}/key.json`;
  //! Of racing first runs, link() lets one win. A lost key is never replaced.
  if (!existsSync(file) && !existsSync(`${data}/store`)) {
    const draft = `${file}.${randomBytes(8).toString("hex")}.tmp`;
    writePrivate(draft, seal(randomBytes(32).toString("hex")), { flush: true });
    try {
      linkSync(draft, file);
    } catch (error) {
      if (!existsSync(file)) throw error;
    } finally {
      unlinkSync(draft);
    }
  }
  return unseal(readFileSync(file, "utf8"));
}
