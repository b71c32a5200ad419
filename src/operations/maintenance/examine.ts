// Reads every stored value, and on request sets the damaged ones aside. Nothing is deleted.
import { linkSync, mkdirSync, randomBytes, readFileSync, renameSync } from "../../base/builtins.ts";
import { codeOf, fault, namesIn, OWNER_ONLY, stat, writePrivate } from "../../base/files.ts";
import { withProgress } from "../../base/progress.ts";
import { isRefusal, orRefusal, Refusal } from "../../base/refusal.ts";
import { bestEffort, removeFile } from "../../base/retry.ts";
import type { ProjectId } from "../../core/items/ids.ts";
import { decode, encode, get, keys, type Stored } from "../../store/engine/keyval.ts";
import {
  chatsFolder,
  failureFile,
  failuresFolder,
  keyFile,
  logsFolder,
  numberedFile,
  OUR_NAMES,
  placesFolder,
  projectsFolder,
  setAsideFile,
  storeFolder,
} from "../../store/engine/paths.ts";
import { notSaved } from "../../store/engine/problems.ts";
import { publish } from "../../store/engine/publish.ts";
import { newestNumber } from "../../store/engine/read-first-line.ts";
import { removeOurs } from "../../store/engine/remove.ts";
import { requireCurrentPlugin } from "../../store/engine/require-current-plugin.ts";
import { type LogEntry, readEntries } from "../../store/records/log.ts";
import { openStore } from "../../store/records/open-store.ts";
import {
  storedChat,
  storedOwner,
  storedPlace,
  storedRules,
  storedSettings,
  storedTask,
} from "../../store/records/values.ts";
import { taskIds } from "../items/read-list.ts";

export interface Examination {
  values: number;
  problems: Refusal[];
  /** What was done about damage. */
  repairs: string[];
}

// biome-ignore lint/suspicious/noExplicitAny: values of every kind are examined alike
type AnyStored = Stored<any>;

function allValues(data: string): AnyStored[] {
  const hashesIn = (folder: string): string[] => keys(folder, OUR_NAMES.hash);
  const ofProject = (project: ProjectId): AnyStored[] => {
    const here = { data, project };
    return [
      storedRules(here),
      storedOwner(here),
      ...taskIds(here).map((id) => storedTask(here, id)),
    ];
  };
  const all: AnyStored[] = [
    storedSettings(data),
    ...hashesIn(chatsFolder(data)).map((chat) => storedChat(data, chat)),
    ...hashesIn(placesFolder(data)).map((hash) => storedPlace(data, hash)),
    ...hashesIn(projectsFolder(data)).flatMap(ofProject),
  ];
  return all.filter(({ folder }) => stat(folder)?.isDirectory());
}

/** A list's folder always holds a file: even a forgotten task leaves an empty one. */
function isLost({ folder }: AnyStored): boolean {
  const isList = /\/(?:rules|t\d+)$/.test(folder);
  return (
    isList &&
    !namesIn(folder).some(
      (name) => OUR_NAMES.numbered.test(name) || OUR_NAMES.unpublished.test(name),
    )
  );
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

/**
 * Keeps the damaged file under another name, and goes on from an older one if a sound one is there.
 */
function setAside(stored: AnyStored): string {
  const { data, folder } = stored;
  const newest = newestNumber(folder);
  const older = keys(folder, OUR_NAMES.numbered)
    .map((name) => Number.parseInt(name, 10))
    .filter((number) => number < newest);
  const valueIn = (number: number): unknown =>
    bestEffort(() => decode(readFileSync(numberedFile(folder, number), "utf8"), number, stored));
  const sound = older.sort((a, b) => b - a).find((number) => valueIn(number) !== undefined);
  // Nothing writes over a damaged file, so no other writer prunes it in between.
  if (!publish(data, folder, newest + 1, encode(sound && valueIn(sound), stored)))
    throw notSaved(data, fault("EEXIST"));
  if (!newest) return `the loss of ${folder} was accepted`;
  const kept = setAsideFile(folder, newest);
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
  if (repair) requireCurrentPlugin(data);
  const examine = (look: () => unknown, mend?: () => string): void => {
    const found = orRefusal(look);
    if (repair && mend && isRefusal(found, "damaged")) result.repairs.push(mend());
    else if (found instanceof Refusal) result.problems.push(found);
  };
  examine(
    () => openStore(data),
    () => setStoreAside(data),
  );
  if (!result.problems.length && !result.repairs.length) {
    const values = allValues(data);
    for (const stored of withProgress("Checking the store", values)) {
      examine(
        () => read(stored),
        () => setAside(stored),
      );
    }
    examine(() => tryWriting(data));
    result.values = values.length;
  }
  // The hooks' failures were about the damage.
  if (result.repairs.length) removeOurs(failuresFolder(data), [OUR_NAMES.failure]);
  return result;
}

/**
 * The data folder, or something at its top, that other users may open. Windows has no such modes.
 */
export function openToOthers(data: string): string[] {
  const isOpen = (path: string): boolean =>
    !!stat(path) && (stat(path)?.mode as number) % 0o100 !== 0;
  if (process.platform === "win32") return [];
  return [data, keyFile(data), storeFolder(data), logsFolder(data)].filter(isOpen);
}

/** When each kind of log entry was last written, in any chat. */
export function lastEvents(data: string): Map<LogEntry["kind"], number> {
  const last = new Map<LogEntry["kind"], number>();
  for (const name of withProgress(
    "Reading logs",
    bestEffort(() => keys(logsFolder(data), OUR_NAMES.log)) ?? [],
  )) {
    for (const { kind, at } of bestEffort(() =>
      readEntries<LogEntry>(`${logsFolder(data)}/${name}`),
    ) ?? []) {
      last.set(kind, Math.max(at, last.get(kind) ?? 0));
    }
  }
  return last;
}

export function lastFailure(data: string, hook: string): { at: number; code: string } | undefined {
  return bestEffort(() => JSON.parse(readFileSync(failureFile(data, hook), "utf8")));
}

/** Like a hook's trace, it holds a code and no message, which could quote the user. */
export function noteServerFailure(data: string, error: unknown): void {
  const trace = JSON.stringify({ hook: "Server", at: Date.now(), code: codeOf(error) });
  bestEffort(() => writePrivate(failureFile(data, "Server"), trace));
}
