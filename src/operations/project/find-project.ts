// Which project a folder is, and keeping that true when folders move.
import { dirname, randomBytes } from "../../base/builtins.ts";
import { stat } from "../../base/files.ts";
import { hmac } from "../../base/hash.ts";
import { Refusal } from "../../base/refusal.ts";
import { bestEffort } from "../../base/retry.ts";
import type { ProjectId } from "../../core/items/ids.ts";
import { get, set, update } from "../../store/engine/keyval.ts";
import { OUR_NAMES, projectFolder } from "../../store/engine/paths.ts";
import { reading } from "../../store/engine/problems.ts";
import {
  fingerprintsOf,
  type Location,
  locate,
  type Repository,
} from "../../store/project/locate.ts";
import type { Store } from "../../store/records/key.ts";
import { projectIds, type SeenAt, storedOwner, storedPlace } from "../../store/records/values.ts";
import { realPath, userHome } from "../maintenance/data-folder.ts";
import { projectsToAdopt } from "../migration/adopt.ts";

export type { Location };

const SIGHTINGS_KEPT = 50;

export const newProjectId = (): ProjectId => randomBytes(12).toString("hex");

const hasData = ({ data }: Store, project: ProjectId): boolean =>
  !!bestEffort(() => stat(projectFolder({ data, project })));

/** Finds a folder's project as the hooks do, and brings what is stored about its place up to date. */
export function findProject(store: Store, folder: string): Location {
  const record = `The record of which project ${folder} belongs to`;
  const found = reading(record, () => locate(store, folder));
  const [adopted] = hasData(store, found.project) ? [] : projectsToAdopt(store, found, folder);
  const here = { ...found, project: adopted ?? found.project };
  if (!hasData(store, here.project)) return here;
  // A folder that is no repository has one name, which no move changes.
  const names = hashedNames(store.key, here.repository as Repository);
  const isKnown = !names.address && bestEffort(() => pointerOf(store, names.folder as string));
  if (adopted || !isKnown) rememberPlace(store, here);
  return here;
}

/** A project by its id, or by the start of it, as seen from its main checkout. */
export function projectById({ data, key }: Store, id: string): Location {
  const found = projectIds(data).filter((each) => each.startsWith(id));
  const advice = "Run the command in the project's folder instead.";
  if (found.length > 1) throw new Refusal("ambiguous", "Several projects have that id.", advice);
  if (!found.length && !OUR_NAMES.hash.test(id))
    throw new Refusal("not_found", `No project in ${data} has that id.`);
  return { data, project: found[0] ?? id, worktree: hmac(key, "") };
}

/** Says so if a rule reaches further than anyone would expect, as under a repository of dotfiles. */
export function warningOnReach({ data, repository }: Location): string[] {
  // Under Deno the server may not read HOME, but the data is usually in HOME/.codex/plugins/data.
  const home = bestEffort(userHome) ?? dirname(dirname(dirname(dirname(data))));
  if (repository?.root !== realPath(home) || fingerprintsOf(repository).length === 1) return [];
  return [
    `Your home folder ${repository.root} is a repository, so a rule here covers every folder in it that has no repository of its own.`,
    "To give a folder its own rules, run `git init` there.",
  ];
}

/** The hashes of a folder's names. One that is no repository has only the first. */
export function hashedNames(
  key: string,
  repository: Repository,
): { folder?: string; git?: string; address?: string } {
  const [folder, git, address] = fingerprintsOf(repository).map((name) => name && hmac(key, name));
  return { folder, git, address };
}

const pointerOf = ({ data }: Store, hash: string): ProjectId | undefined =>
  get(storedPlace(data, hash));
export const projectOf = (store: Store, hash: string): ProjectId => pointerOf(store, hash) ?? hash;

export function point({ data }: Store, hash: string | undefined, project: ProjectId): void {
  if (hash) set(storedPlace(data, hash), project);
}

/** Notes where a project was seen. An address that this very repository has left, by a rename or a
 * change of remote, is free for another clone. */
function noteSighting(store: Store, here: Location, now: SeenAt): void {
  const isLeft = ({ git, address }: SeenAt): boolean =>
    !!git && git === now.git && address !== now.address;
  const seen = get(storedOwner(here))?.seen ?? [];
  const isSame = (other: SeenAt): boolean => JSON.stringify(other) === JSON.stringify(now);
  if (seen.some(isSame)) return;
  for (const { address } of seen.filter(isLeft)) {
    if (address && projectOf(store, address) === here.project)
      point(store, address, newProjectId());
  }
  update(storedOwner(here), (owner) => {
    const others = (owner?.seen ?? [])
      .filter((other) => !isSame(other))
      .map((other) => (isLeft(other) ? { path: other.path } : other));
    return { seen: [...others, now].slice(-SIGHTINGS_KEPT) };
  });
}

/**
 * Points a folder's names at a project, so that it is found after a rename or a new clone.
 * Without `overrules`, a git folder that another folder's project has is left to that.
 */
export function claimFolder(store: Store, here: Location, overrules: boolean): void {
  const { repository, project } = here;
  if (!repository) return;
  const { folder, git, address } = hashedNames(store.key, repository);
  const ofGit = git && projectOf(store, git);
  const ownsGit = !!ofGit && (overrules || ofGit === project || !hasData(store, ofGit));
  if (ownsGit) point(store, git, project);
  point(store, address, project);

  // The git folder now stands for the project. The folder around it may come to hold another.
  if (!ownsGit || folder === git) point(store, folder, project);
  else if (folder && (overrules || (pointerOf(store, folder) ?? project) === project))
    point(store, folder, newProjectId());

  noteSighting(store, here, { path: hmac(store.key, repository.root), git, address });
}

/** If this fails, the project is still found where it is, and the next call tries again. */
export function rememberPlace(store: Store, here: Location): void {
  bestEffort(() => claimFolder(store, here, false));
}
