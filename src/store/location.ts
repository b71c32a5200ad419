// Which project a folder belongs to

import { basename, dirname, existsSync, realpathSync, resolve } from "../base/builtins.ts";
import { readText, stat } from "../base/files.ts";
import { hmac } from "../base/hash.ts";
import type { Store } from "./key.ts";
import { type Project, placeFolder, projectFolder } from "./paths.ts";
import { readFirstLine } from "./summary.ts";

interface Repository {
  /** The path that all of a repository's worktrees have in common. */
  root: string;
  gitFolder: string;
  /** Git's name for the worktree, which is empty for the main one. */
  name: string;
  /** Where a `.git` file points, as it spells it. */
  pointer?: string;
}

/** A project and one of its worktrees, both as hashes. */
export interface Location extends Project {
  worktree: string;
  /** Unknown for a call that names its project by a token or an id. */
  root?: string;
  gitFolder?: string;
}

export const realPath = (path: string): string =>
  existsSync(path) ? realpathSync.native(path) : path;

/** The nearest repository at or above a folder, or else the folder. `.git` needs its HEAD. */
export function findRepository(start: string, folder: string = start): Repository {
  const git = `${folder}/.git`;
  if (stat(git)?.isFile()) return followPointer(folder, readText(git).replace("gitdir: ", ""));
  const isTop = existsSync(`${git}/HEAD`) || existsSync(`${folder}/.jj/repo`);
  // Only the disk's root is its own parent, so the search ends there.
  if (!isTop && folder !== dirname(folder)) return findRepository(start, dirname(folder));
  const root = isTop ? folder : start;
  return { root, gitFolder: `${root}/.git`, name: "" };
}

/** In a worktree or a submodule, `.git` is a file that points into the repository's git folder. */
function followPointer(folder: string, target: string): Repository {
  const pointer = resolve(folder, target);

  // A worktree points at .git/worktrees/NAME, whose file `commondir` gives the way back to .git.
  // A submodule points at its own git folder, .git/modules/NAME, which has no such file.
  const wayBack = readText(`${pointer}/commondir`);
  const name = wayBack ? basename(pointer) : "";
  const gitFolder = realPath(wayBack ? resolve(pointer, wayBack) : pointer);

  // A submodule in a worktree is the same project as in the main checkout. So ".git/worktrees/NAME"
  // becomes ".git", as in app/.git/worktrees/fix/modules/lib, which becomes app/.git/modules/lib.
  // The pattern allows either kind of slash.
  const withoutWorktree = gitFolder.replace(/\.git[\\/]worktrees[\\/][^\\/]+/, ".git");

  // The root names the project. For app/.git it is app. For a submodule or a bare repository, whose
  // git folder has another name, it is that folder itself.
  const root = basename(withoutWorktree) === ".git" ? dirname(withoutWorktree) : withoutWorktree;
  return { root, gitFolder, name, pointer };
}

/** What a folder keeps when it is renamed. A disk that has no creation times gives nothing. */
export function identityOnDisk(root: string): string | undefined {
  const { ino, birthtimeMs } = stat(root) ?? {};
  return birthtimeMs ? `inode ${ino} made ${Math.floor(birthtimeMs)}` : undefined;
}

/** A project's id is the hash of a name, unless the store points that name at another id. */
export function projectNamed({ data, key }: Store, name: string): string {
  const hash = hmac(key, name);
  // What is stored for a name, if anything, is just the id that it points at.
  return readFirstLine<string>(placeFolder(data, hash)) ?? hash;
}

/**
 * The names that a project may be stored under. The last three are format 1's spellings: "c:" for
 * Windows's "C:", where a `.git` file points, and the chat's folder as Codex gave it.
 */
export function namesOf({ root, pointer }: Repository, cwd: string): string[] {
  const withSmallDriveLetter = root.charAt(0).toLowerCase() + root.slice(1);
  const names = [identityOnDisk(root), root, withSmallDriveLetter, pointer, cwd];
  return [...new Set(names)].filter((name) => name !== undefined);
}

/**
 * The first of a folder's names that has data stored under it, or else a new project, named by its
 * path. When the server writes to a project, it also points the folder's identity on disk at it,
 * which is how the project is still found after the folder is renamed.
 */
export function locate(store: Store, cwd: string): Location {
  const { data, key } = store;
  const repository = findRepository(realpathSync.native(cwd));
  // A worktree's id is the hash of git's name for it. The main checkout's name is empty.
  const here = { ...repository, data, worktree: hmac(key, repository.name) };
  for (const name of namesOf(repository, cwd)) {
    const project = projectNamed(store, name);
    if (existsSync(projectFolder({ data, project }))) return { ...here, project };
  }
  return { ...here, project: projectNamed(store, repository.root) };
}
