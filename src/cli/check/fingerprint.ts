// The work that a command ran on: a commit, and a hash of every file that differed from it. Later,
// the same question about the same commit gives the same hash only if the content is the same,
// whatever has been committed since.
import { createHash, lstatSync, readFileSync, readlinkSync } from "../../base/builtins.ts";
import { hmac } from "../../base/hash.ts";
import { bestEffort } from "../../base/retry.ts";
import type { Fingerprint } from "../../core/items/schema.ts";
import { git, isGarbled } from "./git.ts";

/** A larger file counts by its size and time. */
const MOST_BYTES_READ = 50_000_000;

/** In `git status --porcelain=v2`, a path follows this many fields, by the kind of its line. */
const FIELDS_BEFORE_PATH: Record<string, number> = { "1": 8, u: 10, "?": 1 };

export interface Status {
  /** Undefined before the first commit. */
  commit?: string;
  /** The paths that may differ from it, untracked ones too. */
  paths: string[];
}

export function readStatus(top: string): Status {
  const flags = ["--branch", "--no-ahead-behind", "--no-renames", "--untracked-files=all"];
  const lines = git(top, "status", "--porcelain=v2", "-z", ...flags, "--ignore-submodules=none");
  const pathIn = (line: string): string =>
    line.split(" ").slice(FIELDS_BEFORE_PATH[line.charAt(0)]).join(" ").replace(/\/$/, "");
  // A lower-case tag marks a file that git was told to assume unchanged, and S one that it skips.
  const overlooked = git(top, "ls-files", "-v", "-z").filter((line) => /^[a-zS]/.test(line));
  return {
    commit: lines[0]?.match(/^# branch\.oid ([\da-f]+)$/)?.[1],
    paths: [
      ...lines.filter((line) => !line.startsWith("#")).map(pathIn),
      ...overlooked.map((line) => line.slice(2)),
    ],
  };
}

function contentOf(path: string, key: string): string {
  const found = bestEffort(() => lstatSync(path));
  if (!found) return isGarbled(path) ? `${Math.random()}` : "gone";
  if (found.isSymbolicLink()) return `link ${readlinkSync(path)}`;
  if (found.isDirectory()) {
    // A submodule, or another repository inside this one.
    const isRepository = bestEffort(() => lstatSync(`${path}/.git`));
    return isRepository ? JSON.stringify(fingerprintOf(path, readStatus(path), key)) : "gone";
  }
  if (!found.isFile() || found.size > MOST_BYTES_READ) return `${found.size} ${found.ctimeMs}`;
  const isProgram = found.mode & 0o100;
  return `${isProgram} ${createHash("sha256").update(readFileSync(path)).digest("hex")}`;
}

/** The work as it is now, measured from the commit of `earlier`, or else from the current one. */
export function fingerprintOf(
  top: string,
  status: Status,
  key: string,
  { commit }: Pick<Fingerprint, "commit"> = status,
): Fingerprint {
  const listing = commit
    ? ["diff-tree", "-r", "--no-renames", "--name-only", "-z", commit]
    : ["ls-tree", "-r", "--name-only", "-z"];
  const committed = commit === status.commit ? [] : git(top, ...listing, "HEAD", "--");
  const paths = [...new Set([...status.paths, ...committed])].sort();
  const contents = paths.map((path) => [path, contentOf(`${top}/${path}`, key)]);
  return { commit, changes: hmac(key, JSON.stringify(contents)) };
}
