// What `check` asks of git. It only reads, and takes none of git's locks.

import { execFileSync } from "node:child_process";
import { dirname, existsSync } from "../../base/builtins.ts";
import { fault, stat } from "../../base/files.ts";
import { host } from "../../base/host.ts";
import { findProgram } from "../codex/programs.ts";

/** The top folder of the worktree that a folder is in, or undefined outside a repository. */
export function topOfCheckout(folder: string): string | undefined {
  const isTop = [".git/HEAD", ".jj/repo"].some((sign) => existsSync(`${folder}/${sign}`));
  // In a worktree or a submodule, `.git` is a file.
  if (isTop || stat(`${folder}/.git`)?.isFile()) return folder;
  return folder === dirname(folder) ? undefined : topOfCheckout(dirname(folder));
}

/** The fields of a git command's output, which are split by NUL. @throws If git fails. */
export function git(top: string, ...args: string[]): string[] {
  const program = findProgram("git", host.env.PATH || "/usr/bin:/bin");
  if (!program) throw fault("ENOENT");
  const output = execFileSync(program, ["--no-optional-locks", ...args], {
    cwd: top,
    env: host.env,
    encoding: "utf8",
    maxBuffer: Number.MAX_SAFE_INTEGER,
    stdio: ["ignore", "pipe", "ignore"],
  });
  return output.split("\0").filter(Boolean);
}

/** A name that is not UTF-8 reaches us garbled, so nothing can be told of its file. */
export const isGarbled = (path: string): boolean => path.includes("\ufffd");
