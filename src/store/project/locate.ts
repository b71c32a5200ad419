// @hook-section Which project a folder belongs to

import { basename, dirname, existsSync, realpathSync, resolve } from "../../base/builtins.ts";
import { readText, stat } from "../../base/files.ts";
import { hmac } from "../../base/hash.ts";
import type { WorktreeId } from "../../core/items/ids.ts";
import { type Project, projectFolder } from "../engine/paths.ts";
import { readFirstLine } from "../engine/read-first-line.ts";
import type { Store } from "../records/key.ts";

export interface Repository {
  /** The path that all of a repository's worktrees have in common. */
  root: string;
  git: string;
  /** Git's name for the worktree, which is empty for the main one. */
  name: string;
  /** Where a `.git` file points, as it spells it. */
  pointer?: string;
}

/** A project, a worktree and a branch, as hashes. A token or an id names no repository or branch. */
export interface Location extends Project {
  worktree: WorktreeId;
  branch?: string;
  repository?: Repository;
}

/** A folder has up to three fingerprints. The first with data wins; a new project has the last. */
export function locate(store: Store, cwd: string): Location {
  const { data, key } = store;
  const repository = findRepository(realpathSync.native(cwd));
  const own = fingerprintsOf(repository).flatMap((each) => (each ? projectNamed(store, each) : []));
  const found = own.find((id) => existsSync(projectFolder({ data, project: id })));
  const project = found ?? (own.at(-1) as string);
  // A detached HEAD counts as one branch, whatever its commit.
  const head = readText(`${repository.pointer ?? repository.git}/HEAD`);
  const branch = hmac(key, head.startsWith("ref:") ? head : "");
  return { data, project, worktree: hmac(key, repository.name), branch, repository };
}

/** A project's id is a fingerprint's hash, unless the server has pointed that at another id. */
export const projectNamed = ({ data, key }: Store, name: string): string =>
  readFirstLine<string>(`${data}/store/places/${hmac(key, name)}`) ?? hmac(key, name);

/** The repository at or above a folder, or else the folder. `name` is git's for a worktree. */
export function findRepository(start: string, folder: string = start): Repository {
  const dotGit = `${folder}/.git`;
  if (stat(dotGit)?.isFile()) return followPointer(dotGit);
  const isTop = existsSync(`${dotGit}/HEAD`) || existsSync(`${folder}/.jj/repo`);
  if (!isTop && folder !== dirname(folder)) return findRepository(start, dirname(folder));
  const root = isTop ? folder : start;
  return { root, git: `${root}/.git`, name: "" };
}

/** In a worktree or a submodule, `.git` is a file that points into the main git folder. */
function followPointer(dotGit: string): Repository {
  const pointer = resolve(dirname(dotGit), readText(dotGit).replace("gitdir: ", ""));
  // Only a worktree has a file `commondir`, which gives the way back to the main git folder.
  const wayBack = readText(`${pointer}/commondir`);
  const target = resolve(pointer, wayBack);
  const git = existsSync(target) ? realpathSync.native(target) : target;
  // A submodule is one project, whichever worktree it is in.
  const shared = git.replace(/\.git[\\/]worktrees[\\/][^\\/]+/, ".git");
  const root = basename(shared) === ".git" ? dirname(shared) : shared;
  return { root, git, name: wayBack ? basename(pointer) : "", pointer };
}

/** The inodes of the folder and of .git survive a rename. Path and remote survive a new clone. */
export function fingerprintsOf({ root, git }: Repository): (string | undefined)[] {
  if (!existsSync(`${git}/HEAD`)) return [inodeOf(root) ?? `${root} from nowhere`];
  // Git writes the file `description` once, so it gives an age even where the disk keeps none.
  const age = Math.floor(stat(`${git}/description`)?.mtimeMs ?? bornAt(git));
  const address = `${root} from ${remoteOf(git) ?? age}`;
  return [inodeOf(root), inodeOf(git, bornAt(git) || age), address];
}

const bornAt = (folder: string): number => Math.floor(stat(folder)?.birthtimeMs ?? 0);
const inodeOf = (folder: string, made: number = bornAt(folder)): string | undefined =>
  made ? `inode ${stat(folder)?.ino} made ${made}` : undefined;

/** The address of "origin", or else of the first remote, without its scheme, password or ".git". */
function remoteOf(git: string): string | undefined {
  // Comments and quotes are no part of a value, and names have no letter case.
  const config = readText(`${git}/config`).replace(/(^|\s)[#;].*|"/g, "");
  const section = config.match(/\[remote origin\][^[]*/i) ?? config.match(/\[remote [^[]*/i);
  const url = section?.[0].match(/\surl\s*=\s*(.*\S)/i)?.[1];
  return url?.replace(/^\w+:\/\/|[^/]*@|(\.git)?\/*$/g, "").replace(":", "/");
}
