// Opening the data folder, and telling it from a folder that is not ours.
import { codeOf, namesIn, readText, stat } from "../base/files.ts";
import { Refusal } from "../base/refusal.ts";
import { ifPossible, patiently } from "../base/retry.ts";
import { requireCurrentPlugin } from "./installed.ts";
import { isUnused, makeKey, readKey, type Store } from "./key.ts";
import {
  chatsFolder,
  keyFile,
  logsFolder,
  OUR_NAMES,
  projectsFolder,
  storeFolder,
} from "./paths.ts";
import { notOurs, notSaved, unreadable } from "./problems.ts";

/** Whether a folder holds our key, even a damaged one, or anything that was named with it. */
export function isOurs(data: string): boolean {
  const holds = (folder: string, pattern: RegExp): boolean =>
    !!ifPossible(() => namesIn(folder).some((name) => pattern.test(name)));
  return (
    !!ifPossible(() => /^\{"format":\d+,"check":"/.test(readText(keyFile(data)))) ||
    holds(projectsFolder(data), OUR_NAMES.hash) ||
    holds(chatsFolder(data), OUR_NAMES.hash) ||
    holds(logsFolder(data), OUR_NAMES.log) ||
    holds(storeFolder(data), /^settings$/)
  );
}

function explain(data: string, error: unknown): Refusal {
  const file = keyFile(data);
  const hasKey = !!ifPossible(() => stat(file));
  const isMissing = codeOf(error) === "ENOENT" && !!ifPossible(() => stat(storeFolder(data)));
  if (!hasKey && !isMissing) return notSaved(data, error);
  const problem = unreadable(file, error);
  if (hasKey && problem.code !== "damaged") return problem;
  if (!isOurs(data)) return notOurs(data);
  return new Refusal(
    "damaged",
    `The key ${file} is ${hasKey ? "damaged" : "missing"}, and the stored data cannot be found without it.`,
    "Restore it from a backup, or run `intent-loop doctor --set-aside` to keep the old data apart and start afresh.",
  );
}

/** Opens the data folder, making its key on first use. A key that is lost is never replaced. */
export function openStore(data: string): Store {
  if (ifPossible(() => isUnused(data))) requireCurrentPlugin(data);
  try {
    patiently(() => isUnused(data) && makeKey(data));
    return { data, key: patiently(() => readKey(data)) };
  } catch (error) {
    throw explain(data, error);
  }
}
