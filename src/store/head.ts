import { join, readdirSync, readFileSync } from "./builtins.ts";
import { stat } from "./files.ts";
import { unseal } from "./seal.ts";

/** The highest revision in a value's folder, or 0. */
export function newestRevision(folder: string): number {
  const names = stat(folder) ? readdirSync(folder) : [];
  return Math.max(0, ...names.map((name) => Number(name.match(/^(\d+)\.jsonl$/)?.[1] ?? 0)));
}

/** The part of a stored value that is meant for hooks. Never waits for a writer. */
export function readHead<T>(data: string, path: string): T | null {
  //! The first line of the newest revision. Looks again if a writer just replaced it.
  const folder = join(data, "store", path);
  const revision = newestRevision(folder);
  try {
    const bytes = revision && readFileSync(join(folder, `${revision}.jsonl`));
    return bytes ? unseal(bytes.toString("utf8", 0, bytes.indexOf("\n"))) : null;
  } catch (error) {
    if (newestRevision(folder) === revision) throw error;
    return readHead(data, path);
  }
}
