// Releases 0.1.0 and 0.2.0 named a project by a hash of its path, which cannot be turned back. So
// such a project waits until a command or a tool call is made in its folder.
import * as v from "valibot";
import { stat } from "../../base/files.ts";
import { bestEffort } from "../../base/retry.ts";
import type { ProjectId } from "../../core/items/ids.ts";
import { ItemList, Task } from "../../core/items/schema.ts";
import { get, type Stored } from "../../store/engine/keyval.ts";
import { type Project, projectFolder } from "../../store/engine/paths.ts";
import { type Location, projectNamed } from "../../store/project/locate.ts";
import type { Store } from "../../store/records/key.ts";
import { storedOwner } from "../../store/records/values.ts";
import { holdsData, readContents } from "../items/read-list.ts";

const Upgrade = v.object({
  /** A folder at the project's path is its own only if it was made by this time. */
  madeBy: v.optional(v.number()),
  /** While the project is being migrated: its new lists, and by id the files that they replace. */
  lists: v.optional(
    v.object({ rules: ItemList, tasks: v.array(Task), numbers: v.record(v.string(), v.number()) }),
  ),
});

export type Upgrade = v.InferOutput<typeof Upgrade>;

export const storedUpgrade = (here: Project): Stored<Upgrade> => ({
  data: here.data,
  folder: `${projectFolder(here)}/upgrade`,
  schema: Upgrade,
  summarize: () => null,
});

export const projectNamedByPath = projectNamed;

/** Whether no folder has claimed a project yet, and one that was made at `bornAt` may. */
export function awaitsFolder(here: Project, bornAt: number): boolean {
  const madeBy = bestEffort(() => get(storedUpgrade(here))?.madeBy) ?? -1;
  const isClaimed = (): boolean => !!bestEffort(() => get(storedOwner(here))?.seen.length);
  return bornAt <= madeBy && !isClaimed() && holdsData(readContents(here));
}

/** The waiting projects that were named by a folder's path, in any of its four spellings. */
export function projectsToAdopt(store: Store, here: Location, folder: string): ProjectId[] {
  if (!here.repository) return [];
  const { root, pointer = root } = here.repository;
  const paths = [root, root.charAt(0).toLowerCase() + root.slice(1), pointer, folder];
  const ids = new Set(paths.flatMap((path) => bestEffort(() => projectNamed(store, path)) ?? []));
  const bornAt = Math.floor(stat(root)?.birthtimeMs ?? 0);
  return [...ids].filter((project) => awaitsFolder({ data: store.data, project }, bornAt));
}
