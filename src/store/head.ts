import { existsSync, readdirSync, readFileSync } from "./builtins.ts";
import { unseal } from "./seal.ts";

/** The highest revision in a value's folder, or 0. */
export function newestRevision(folder: string): number {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return Math.max(0, ...names.map((name) => Number(name.match(/^(\d+)\.jsonl$/)?.[1] ?? 0)));
}

/** The part of a stored value that is meant for hooks. Never waits for a writer. */
export function readHead<T>(data: string, path: string): T | null {
  //! The newest revision's first line. Looks again if it was just replaced.
  const folder = `${data}/store/${path}`;
  const revision = newestRevision(folder);
  try {
    const bytes = revision && readFileSync(`${folder}/${revision}.jsonl`);
    return bytes ? unseal(bytes.toString("utf8", 0, bytes.indexOf("\n"))) : null;
  } catch (error) {
    if (newestRevision(folder) === revision) throw error;
    return readHead(data, path);
  }
}
