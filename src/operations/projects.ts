// Which project a folder is, and keeping that true when folders move.
import { basename, dirname, join, randomBytes, realpathSync } from "../base/builtins.ts";
import { stat } from "../base/files.ts";
import { hmac } from "../base/hash.ts";
import { afterSaving, Refusal } from "../base/refusal.ts";
import { ifPossible, patiently } from "../base/retry.ts";
import type { Store } from "../store/key.ts";
import { get, keys, set } from "../store/keyval.ts";
import {
  findRepository,
  identityOnDisk,
  type Location,
  locate,
  namesOf,
  projectNamed,
  realPath,
} from "../store/location.ts";
import { OUR_NAMES, projectsFolder } from "../store/paths.ts";
import { unreadable } from "../store/problems.ts";
import { storedHome, storedPlace } from "../store/values.ts";
import { holdsData, readContents } from "./read.ts";

export type { Location };

export const newProjectId = (): string => randomBytes(12).toString("hex");

export function findProject(store: Store, folder: string): Location {
  try {
    return patiently(() => locate(store, folder));
  } catch (error) {
    throw unreadable(`The record of which project ${folder} belongs to`, error);
  }
}

/** A project by its id, or by the start of it, as seen from its main checkout. */
export function projectById({ data, key }: Store, id: string): Location {
  const found = keys(projectsFolder(data), OUR_NAMES.hash).filter((each) => each.startsWith(id));
  if (found.length > 1)
    throw new Refusal(
      "ambiguous",
      "Several projects have that id. Run the command in the project's folder instead.",
    );
  if (!found.length && !OUR_NAMES.hash.test(id))
    throw new Refusal("not_found", `No project in ${data} has that id.`);
  return { data, project: found[0] ?? id, worktree: hmac(key, "") };
}

/** Projects that release 0.1.0 kept for this folder under other names, beside the one in use. */
export function projectsKeptApart(store: Store, here: Location, folder: string): string[] {
  const ids = namesOf(findRepository(realPath(folder)), folder).map((name) =>
    projectNamed(store, name),
  );
  return [...new Set(ids)].filter(
    (id) => id !== here.project && holdsData(readContents({ ...here, project: id })),
  );
}

function point(store: Store, name: string | undefined, project: string): void {
  if (name && projectNamed(store, name) !== project)
    set(storedPlace(store.data, hmac(store.key, name)), project);
}

/** Makes a folder that of a project, under its path and under its identity on disk. */
export function pointAt(store: Store, root: string, project: string): void {
  point(store, identityOnDisk(root), project);
  point(store, root, project);
}

/**
 * Notes where a project is, after a write. From then on it is found if its folder is renamed, and
 * once it has been written to in its new place, whatever comes to the old one is another project.
 */
export function rememberPlace(store: Store, here: Location): void {
  const { root, project } = here;
  if (!root) return;
  ifPossible(() => {
    const before = get(storedHome(here));
    const now = hmac(store.key, root);
    pointAt(store, root, project);
    if (before === now) return;
    const old = before && storedPlace(store.data, before);
    if (old && (get(old) ?? before) === project) set(old, newProjectId());
    set(storedHome(here), now);
  });
}

/** Resolves the links in as much of a path as still exists. */
const realPart = (path: string): string =>
  stat(path) || path === dirname(path)
    ? realpathSync(path)
    : join(realPart(dirname(path)), basename(path));

/** Gives the project that was at `path` to the folder here. */
export function relink(store: Store, here: Location, path: string): Location {
  const root = here.root as string;
  const at = (name: string): Location => ({ ...here, project: projectNamed(store, name) });
  // The old name may now be a link to the new place, so it is first taken as it stands.
  const names = [join(realPart(dirname(path)), basename(path)), realPart(path)].filter(
    (name) => name !== root,
  );
  if (!names.length)
    throw new Refusal(
      "bad_arguments",
      "That is this project's own folder. Give the path that it had before it moved.",
    );
  const old = names.find((name) => holdsData(readContents(at(name))));
  // A project that was renamed has come along by itself.
  if (
    !old &&
    names.some((name) => get(storedPlace(store.data, hmac(store.key, name)))) &&
    holdsData(readContents(here))
  )
    return here;
  if (!old) {
    throw new Refusal(
      "not_found",
      `Nothing is stored for ${path}.`,
      "Give the path that the repository's top folder had before it moved.",
    );
  }
  const moved = at(old);
  if (moved.project !== here.project && holdsData(readContents(here))) {
    throw new Refusal(
      "has_data",
      `${root} already has rules or tasks, so nothing was changed.`,
      "Export what you need, erase it with `intent-loop forget --project`, then relink.",
    );
  }
  pointAt(store, root, moved.project);
  afterSaving("The new place was linked", () => pointAt(store, old, newProjectId()));
  return moved;
}
