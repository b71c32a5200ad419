// What the CLI asks of git. It only reads, and takes none of git's locks.

import { spawnSync } from "node:child_process";
import { dirname, existsSync } from "../../base/builtins.ts";
import { stat } from "../../base/files.ts";
import { host } from "../../base/host.ts";
import { findProgram } from "../codex/programs.ts";

/** The top folder of the worktree that a folder is in, or undefined outside a repository. */
export function topOfCheckout(folder: string): string | undefined {
  const isTop = [".git/HEAD", ".jj/repo"].some((sign) => existsSync(`${folder}/${sign}`));
  // In a worktree or a submodule, `.git` is a file.
  if (isTop || stat(`${folder}/.git`)?.isFile()) return folder;
  return folder === dirname(folder) ? undefined : topOfCheckout(dirname(folder));
}

/** In a git hook these name the hook's repository, and would mislead git in a submodule. */
const OF_A_HOOK = /^GIT_(?:DIR|COMMON_DIR|WORK_TREE|INDEX_FILE|OBJECT_DIRECTORY|PREFIX)$/;

/** A git command's output. @throws If git fails, with git's own words. */
export function gitOutput(top: string, ...args: string[]): Uint8Array {
  const program = findProgram("git", host.env.PATH || "/usr/bin:/bin");
  if (!program) throw new Error("git is not on PATH");
  const { status, stdout, stderr, error } = spawnSync(program, ["--no-optional-locks", ...args], {
    cwd: top,
    env: Object.fromEntries(Object.entries(host.env).filter(([name]) => !OF_A_HOOK.test(name))),
    maxBuffer: Number.MAX_SAFE_INTEGER,
    stdio: ["ignore", "pipe", "pipe"],
  });
  if (status !== 0) throw error ?? new Error(`${stderr}`.trim());
  return stdout;
}

/** The fields of a git command's output, which are split by NUL. */
export const git = (top: string, ...args: string[]): string[] =>
  `${gitOutput(top, ...args)}`.split("\0").filter(Boolean);

/** A name that is not UTF-8 reaches us garbled, so nothing can be told of its file. */
export const isGarbled = (path: string): boolean => path.includes("\ufffd");
