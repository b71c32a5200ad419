// Reads every stored value, and on request sets the damaged ones aside. Nothing is deleted.

import { linkSync, mkdirSync, randomBytes, readFileSync, renameSync } from "../../base/builtins.ts";
import { fault, namesIn, OWNER_ONLY, stat, writePrivate } from "../../base/files.ts";
import { withProgress } from "../../base/progress.ts";
import { isRefusal, orRefusal, Refusal } from "../../base/refusal.ts";
import { bestEffort, removeFile } from "../../base/retry.ts";
import { decode, encode, get, keys, type Stored } from "../../store/engine/keyval.ts";
import {
  failuresFolder,
  keyFile,
  logsFolder,
  numberedFile,
  OUR_NAMES,
  type Project,
  storeFolder,
} from "../../store/engine/paths.ts";
import { notSaved } from "../../store/engine/problems.ts";
import { publish } from "../../store/engine/publish.ts";
import { newestNumber } from "../../store/engine/read-first-line.ts";
import { removeOurs } from "../../store/engine/remove.ts";
import {
  chatIds,
  placeHashes,
  projectIds,
  storedChat,
  storedOwner,
  storedPlace,
  storedRules,
  storedSettings,
  storedTask,
} from "../../store/records/values.ts";
import { taskIds } from "../items/read-list.ts";
import { migrate } from "../migration/migrate.ts";
import { openStore } from "./data-folder.ts";

export interface Examination {
  values: number;
  problems: Refusal[];
  /** What was done about damage. */
  repairs: string[];
}

// biome-ignore lint/suspicious/noExplicitAny: values of every kind are examined alike
type AnyStored = Stored<any>;

function allValues(data: string): AnyStored[] {
  const ofProject = (here: Project): AnyStored[] => [
    storedRules(here),
    storedOwner(here),
    ...taskIds(here).map((id) => storedTask(here, id)),
  ];
  const all: AnyStored[] = [
    storedSettings(data),
    ...chatIds(data).map((chat) => storedChat(data, chat)),
    ...placeHashes(data).map((hash) => storedPlace(data, hash)),
    ...projectIds(data).flatMap((project) => ofProject({ data, project })),
  ];
  return all.filter(({ folder }) => stat(folder)?.isDirectory());
}

/** A list's folder always holds a file: even a forgotten task leaves an empty one. */
function isLost({ folder }: AnyStored): boolean {
  const isOurFile = (name: string): boolean =>
    OUR_NAMES.numbered.test(name) || OUR_NAMES.unpublished.test(name);
  return /\/(?:rules|t\d+)$/.test(folder) && !namesIn(folder).some(isOurFile);
}

function read(stored: AnyStored): void {
  get(stored);
  if (!isLost(stored)) return;
  throw new Refusal(
    "damaged",
    `${stored.folder} has lost its file.`,
    "Copy that folder's files from a backup into place, or run `intent-loop doctor --set-aside` to go on without it.",
  );
}

/** Renames the damaged file, and goes on from the newest sound one if there is any. */
function setAside(stored: AnyStored): string {
  const { data, folder } = stored;
  const newest = newestNumber(folder);
  const older = keys(folder, OUR_NAMES.numbered)
    .map((name) => Number.parseInt(name, 10))
    .filter((number) => number < newest);
  const valueIn = (number: number): unknown =>
    bestEffort(() => decode(readFileSync(numberedFile(folder, number), "utf8"), stored));
  const sound = older.sort((a, b) => b - a).find((number) => valueIn(number) !== undefined);
  // Nothing writes over a damaged file, so no other writer prunes it in between.
  if (!publish(data, folder, newest + 1, encode(sound && valueIn(sound), stored)))
    throw notSaved(data, fault("EEXIST"));
  if (!newest) return `the loss of ${folder} was accepted`;
  const kept = `${folder}/${newest}.damaged`;
  renameSync(numberedFile(folder, newest), kept);
  const inForce = sound ? `, and the older ${sound}.jsonl is in force again` : "";
  return `damaged data was set aside as ${kept}${inForce}`;
}

/** Without its key nothing in the store can be found, so all of it is kept together. */
function setStoreAside(data: string): string {
  const kept = `${data}/set-aside-${Date.now()}`;
  mkdirSync(kept, { mode: OWNER_ONLY.folder });
  for (const path of [storeFolder(data), keyFile(data)].filter((each) => stat(each)))
    renameSync(path, kept + path.slice(data.length));
  return `damaged data was set aside as ${kept}`;
}

export function tryWriting(data: string): void {
  const name = `${data}/probe-${randomBytes(8).toString("hex")}`;
  try {
    writePrivate(`${name}a.tmp`, "probe");
    linkSync(`${name}a.tmp`, `${name}b.tmp`);
  } catch (error) {
    throw notSaved(data, error);
  } finally {
    for (const end of "ab") bestEffort(() => removeFile(`${name}${end}.tmp`));
  }
}

export function examineStore(data: string, repair: boolean): Examination {
  const result: Examination = { values: 0, problems: [], repairs: [] };
  const examine = <T>(subject: T, look: (it: T) => unknown, mend?: (it: T) => string): void => {
    const found = orRefusal(() => look(subject));
    if (repair && mend && isRefusal(found, "damaged")) result.repairs.push(mend(subject));
    else if (found instanceof Refusal && !(repair && found.code === "older_format"))
      result.problems.push(found);
  };
  examine(data, openStore, setStoreAside);
  if (!result.problems.length && !result.repairs.length) {
    const values = allValues(data);
    for (const each of withProgress("Checking the store", values)) examine(each, read, setAside);
    // A project whose rules were damaged could not be upgraded until now.
    if (repair) examine(data, migrate);
    examine(data, tryWriting);
    result.values = values.length;
  }
  // The hooks' failures were about the damage.
  if (result.repairs.length) removeOurs(failuresFolder(data), [OUR_NAMES.failure]);
  return result;
}

/** The data folder and its main parts, if other users may open them. Windows has no modes. */
export function openToOthers(data: string): string[] {
  const isOpen = (path: string): boolean => (stat(path)?.mode ?? 0) % 0o100 !== 0;
  if (process.platform === "win32") return [];
  return [data, keyFile(data), storeFolder(data), logsFolder(data)].filter(isOpen);
}
