// Giving a project to another folder, where that cannot be told from the disk.

import { basename, dirname, join, realpathSync } from "../../base/builtins.ts";
import { stat } from "../../base/files.ts";
import { hmac } from "../../base/hash.ts";
import { afterSaving, Refusal } from "../../base/refusal.ts";
import { bestEffort } from "../../base/retry.ts";
import type { ProjectId } from "../../core/items/ids.ts";
import { get } from "../../store/engine/keyval.ts";
import { OUR_NAMES } from "../../store/engine/paths.ts";
import type { Repository } from "../../store/project/locate.ts";
import type { Store } from "../../store/records/key.ts";
import { placeHashes, projectIds, storedOwner } from "../../store/records/values.ts";
import { holdsData, readContents } from "../items/read-list.ts";
import { projectNamedByPath } from "../migration/adopt.ts";
import {
  claimFolder,
  findProject,
  hashedNames,
  type Location,
  newProjectId,
  point,
  projectOf,
} from "./find-project.ts";

export interface Move {
  /** The project, as it will be seen from the new folder. */
  moved: Location;
  /** The folder that still has it, and will be left with nothing. */
  emptied?: string;
}

/** Resolves the links in as much of a path as still exists. */
const realPart = (path: string): string =>
  stat(path) || path === dirname(path)
    ? realpathSync.native(path)
    : join(realPart(dirname(path)), basename(path));

/** The projects with data that have been used from a path. */
export function projectsOnceAt(store: Store, path: string): ProjectId[] {
  const { data, key } = store;
  const wasThere = (project: ProjectId): boolean =>
    !!bestEffort(() => get(storedOwner({ data, project })))?.seen.some(
      (sighting) => sighting.path === hmac(key, path),
    );
  const ids = [...projectIds(data).filter(wasThere), projectNamedByPath(store, path)];
  return [...new Set(ids)].filter((project) => holdsData(readContents({ data, project })));
}

function findMove(store: Store, here: Location, path: string): Move {
  const present = stat(path)?.isDirectory() ? findProject(store, path) : undefined;
  const isTop = present?.repository?.root === realPart(path) || !!present?.repository?.name;
  if (present && isTop && present.project !== here.project && holdsData(readContents(present)))
    return { moved: { ...here, project: present.project }, emptied: path };

  // The old name may now be a link to the new place, so it is first taken as it stands.
  const paths = [...new Set([join(realPart(dirname(path)), basename(path)), realPart(path)])];
  const former = [...new Set(paths.flatMap((each) => projectsOnceAt(store, each)))];
  const others = former.filter((project) => project !== here.project);
  if (!others.length && paths.every((each) => each === here.repository?.root)) {
    const advice = "Give the path that it had before it moved.";
    throw new Refusal("bad_arguments", "That is this project's own folder.", advice);
  }
  // A project that was renamed has come along by itself.
  if (former.includes(here.project)) return { moved: here };
  if (others.length > 1) {
    throw new Refusal(
      "ambiguous",
      `Several projects have been at ${path}: ${others.join(", ")}. Nothing was changed.`,
      "Look at each with `intent-loop show --project-id ID`, then run `intent-loop relink ID`.",
    );
  }
  if (others[0]) return { moved: { ...here, project: others[0] } };
  const advice = "Give the path that the repository's top folder had before it moved.";
  throw new Refusal("not_found", `Nothing is stored for ${path}.`, advice);
}

/** Which project the folder here would get. `from` is a path, or the id of a project. */
export function planRelink(store: Store, here: Location, from: string): Move {
  const byId = OUR_NAMES.hash.test(from) && { ...here, project: from };
  const move =
    byId && holdsData(readContents(byId)) ? { moved: byId } : findMove(store, here, from);
  if (move.moved.project === here.project || !holdsData(readContents(here))) return move;
  throw new Refusal(
    "has_data",
    `${here.repository?.root} already has rules or tasks, so nothing was changed.`,
    "Export what you need, erase it with `intent-loop forget --project`, then relink.",
  );
}

/** Gives a project to the folder that `moved` is in, and takes it from every other. */
export function relink(store: Store, moved: Location): void {
  const { data, project } = moved;
  claimFolder(store, moved, true);
  const own = Object.values(hashedNames(store.key, moved.repository as Repository));
  // A project's id is itself the hash of its first name.
  const names = [...placeHashes(data), project];
  const isOld = (hash: string): boolean =>
    !own.includes(hash) && projectOf(store, hash) === project;
  afterSaving("The new place was linked", () => {
    for (const hash of names.filter(isOld)) point(store, hash, newProjectId());
  });
}
