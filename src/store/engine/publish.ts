// How a file reaches the disk, safely against racing, frozen and killed writers.
// docs/storage.md gives the argument.
import {
  closeSync,
  dirname,
  fsyncSync,
  linkSync,
  mkdirSync,
  openSync,
  randomBytes,
  readdirSync,
  rmdirSync,
  statSync,
  unlinkSync,
  writeFileSync,
} from "../../base/builtins.ts";
import { codeOf, OWNER_ONLY } from "../../base/files.ts";
import { bestEffort, removeFile, retry } from "../../base/retry.ts";
import { numberedFile, OUR_NAMES } from "./paths.ts";
import { newestNumber } from "./read-first-line.ts";

/** Some systems cannot sync a folder, and by now the file is visible either way. */
function syncFolder(folder: string): void {
  bestEffort(() => {
    const descriptor = openSync(folder, "r");
    try {
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
  });
}

/**
 * Fills the temporary file only if its number is still free, so that a writer who slept through
 * an erase never writes the erased text.
 */
function fill(folder: string, temporary: string, number: number, content: string): boolean {
  const descriptor = openSync(temporary, "w", OWNER_ONLY.file);
  try {
    if (newestNumber(folder) !== number - 1) return false;
    writeFileSync(descriptor, content);
    fsyncSync(descriptor);
    return true;
  } finally {
    bestEffort(() => closeSync(descriptor));
  }
}

/** Over NFS, a link that was made can be reported as failed. The count of links tells the truth. */
function link(temporary: string, file: string): void {
  try {
    linkSync(temporary, file);
  } catch (error) {
    if (bestEffort(() => statSync(temporary).nlink) !== 2) throw error;
  }
}

/**
 * True if `content` is now the file with this number, false if another writer came first.
 * If it throws, nothing was published.
 */
export function publish(data: string, folder: string, number: number, content: string): boolean {
  const temporary = `${folder}/${number}.${randomBytes(8).toString("hex")}.tmp`;
  const makeFolder = (): unknown => mkdirSync(folder, { recursive: true, mode: OWNER_ONLY.folder });
  // On a read-only disk this fails with ENOENT, which further down would mean a lost race.
  let isNewFolder = number === 1 && !!retry(makeFolder);
  try {
    if (!retry(() => fill(folder, temporary, number, content))) return false;
    retry(() => link(temporary, numberedFile(folder, number)));
    isNewFolder = false;
  } catch (error) {
    if (codeOf(error) === "EEXIST" || codeOf(error) === "ENOENT") return false;
    throw error;
  } finally {
    bestEffort(() => unlinkSync(temporary));
    // An empty folder would look like a value whose file was lost.
    if (isNewFolder) bestEffort(() => rmdirSync(folder));
  }
  syncFolder(folder);
  for (let made = folder; number === 1 && made.length > data.length; made = dirname(made)) {
    syncFolder(dirname(made));
  }
  return true;
}

/**
 * Deletes what came before file `number`, and gives the count. Temporary files go first, and an
 * error stops the rest: a number is freed only when nothing is left that could be linked to it.
 */
export function prune(folder: string, number: number, lastTemporary: number = number): number {
  const names = retry(() => readdirSync(folder));
  const upTo = (pattern: RegExp, last: number): string[] =>
    names.filter((name) => pattern.test(name) && Number.parseInt(name, 10) <= last);
  const doomed = [
    ...upTo(OUR_NAMES.unpublished, lastTemporary),
    ...upTo(OUR_NAMES.numbered, number - 1),
  ];
  for (const name of doomed) removeFile(`${folder}/${name}`);
  return doomed.length;
}
