// How a revision reaches the disk, safely against racing, frozen and killed writers. docs/storage.md gives the argument.
import {
  closeSync,
  dirname,
  fsyncSync,
  join,
  linkSync,
  mkdirSync,
  openSync,
  randomBytes,
  readdirSync,
  unlinkSync,
  writeFileSync,
} from "./builtins.ts";
import { type Fault, OWNER_ONLY, sleep } from "./files.ts";
import { newestRevision } from "./head.ts";

/** What a virus scanner or indexer causes while it holds a file. */
const PASSING_ERRORS = ["EPERM", "EBUSY", "EACCES"];
const PASSING_WAITS_MS = [10, 20, 40, 80, 160];

const codeOf = (error: unknown): string => (error as Fault).code ?? "";

/** Repeats an action a few times while it fails with an error that may pass. */
export function patiently<T>(action: () => T): T {
  for (const wait of PASSING_WAITS_MS) {
    try {
      return action();
    } catch (error) {
      if (!PASSING_ERRORS.includes(codeOf(error))) throw error;
      sleep(wait);
    }
  }
  return action();
}

/** For clean-up whose failure changes nothing that a reader sees. */
export function ifPossible(action: () => unknown): void {
  try {
    action();
  } catch {}
}

export function remove(file: string): void {
  try {
    patiently(() => unlinkSync(file));
  } catch (error) {
    if (codeOf(error) !== "ENOENT") throw error;
  }
}

/** Some systems cannot sync a folder, and by now the revision is visible either way. */
function syncFolder(folder: string): void {
  ifPossible(() => {
    const descriptor = openSync(folder, "r");
    try {
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
  });
}

/** Fills the draft only if its number is still free, so a writer that slept through an erase never writes the erased text. */
function writeDraft(folder: string, draft: string, revision: number, content: string): boolean {
  const descriptor = openSync(draft, "w", OWNER_ONLY.file);
  try {
    if (newestRevision(folder) !== revision - 1) return false;
    writeFileSync(descriptor, content);
    fsyncSync(descriptor);
    return true;
  } finally {
    ifPossible(() => closeSync(descriptor));
  }
}

/** True if `content` is now revision `revision`, false if another writer came first. If it throws, nothing was published. */
export function publish(data: string, folder: string, revision: number, content: string): boolean {
  const draft = join(folder, `${revision}.${randomBytes(8).toString("hex")}.tmp`);
  try {
    if (revision === 1) patiently(() => mkdirSync(folder, { recursive: true, mode: OWNER_ONLY.folder }));
    if (!patiently(() => writeDraft(folder, draft, revision, content))) return false;
    patiently(() => linkSync(draft, join(folder, `${revision}.jsonl`)));
  } catch (error) {
    if (codeOf(error) === "EEXIST" || codeOf(error) === "ENOENT") return false;
    throw error;
  } finally {
    ifPossible(() => unlinkSync(draft));
  }
  syncFolder(folder);
  for (let parent = folder; revision === 1 && parent.length > data.length; parent = dirname(parent)) syncFolder(dirname(parent));
  return true;
}

/**
 * Deletes what came before `revision`. Drafts go first, and an error stops the rest:
 * a number is freed only when no draft is left that could be linked to it.
 */
export function prune(folder: string, revision: number, lastDraft: number = revision): void {
  const names = patiently(() => readdirSync(folder));
  const number = (name: string): number => Number.parseInt(name, 10);
  const drafts = names.filter((name) => name.endsWith(".tmp") && number(name) <= lastDraft);
  const revisions = names.filter((name) => name.endsWith(".jsonl") && number(name) < revision);
  for (const name of [...drafts, ...revisions]) remove(join(folder, name));
}
