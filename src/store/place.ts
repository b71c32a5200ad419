import { basename, dirname, existsSync, readFileSync, realpathSync, resolve, statSync } from "./builtins.ts";
import { readHead } from "./head.ts";
import type { Vault } from "./key.ts";
import { hmac } from "./seal.ts";

/** A project and one of its worktrees, both as hashes. */
export interface Place {
  project: string;
  worktree: string;
}

/** The path that identifies a real folder's project, and git's name for its worktree (empty for the main one). */
export function findRoot(start: string, folder: string = start): [root: string, worktree: string] {
  //! The nearest repository, or else the folder. A worktree's .git file leads to its repository.
  const git = `${folder}/.git`;
  if (!existsSync(git)) return folder === dirname(folder) ? [start, ""] : findRoot(start, dirname(folder));
  if (!statSync(git).isFile()) return [folder, ""];
  const own = resolve(folder, readFileSync(git, "utf8").replace("gitdir:", "").trim());
  if (!existsSync(`${own}/commondir`)) return [own, ""];
  const common = realpathSync(resolve(own, readFileSync(`${own}/commondir`, "utf8").trim()));
  return [basename(common) === ".git" ? dirname(common) : common, basename(own)];
}

/** A project's id is the hash of its root, unless `relink` or a restore pointed that root elsewhere. */
export function locate({ data, key }: Vault, cwd: string): Place {
  const [root, worktree] = findRoot(realpathSync(cwd));
  const id = hmac(key, root);
  return { project: readHead<string>(data, `places/${id}`) ?? id, worktree: hmac(key, worktree) };
}
