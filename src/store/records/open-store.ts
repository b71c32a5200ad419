// Opening the data folder, and telling it from a folder that is not ours.
import { codeOf, namesIn, readText, stat } from "../../base/files.ts";
import { Refusal } from "../../base/refusal.ts";
import { bestEffort, retry } from "../../base/retry.ts";
import {
  chatsFolder,
  keyFile,
  logsFolder,
  OUR_NAMES,
  projectsFolder,
  storeFolder,
} from "../engine/paths.ts";
import { notSaved, unreadable } from "../engine/problems.ts";
import { isUnused, makeKey, readKey, type Store } from "./key.ts";

/** Whether a folder holds our key, even a damaged one, or anything that was named with it. */
export function isOurs(data: string): boolean {
  const holds = (folder: string, pattern: RegExp): boolean =>
    !!bestEffort(() => namesIn(folder).some((name) => pattern.test(name)));
  return (
    !!bestEffort(() => /^\{"format":\d+,"check":"/.test(readText(keyFile(data)))) ||
    holds(projectsFolder(data), OUR_NAMES.hash) ||
    holds(chatsFolder(data), OUR_NAMES.hash) ||
    holds(logsFolder(data), OUR_NAMES.log) ||
    holds(storeFolder(data), /^settings$/)
  );
}

function explain(data: string, error: unknown): Refusal {
  const file = keyFile(data);
  const hasKey = !!bestEffort(() => stat(file));
  const isMissing = codeOf(error) === "ENOENT" && !!bestEffort(() => stat(storeFolder(data)));
  if (!hasKey && !isMissing) return notSaved(data, error);
  const problem = unreadable(file, error);
  if (hasKey && problem.code !== "damaged") return problem;
  if (!isOurs(data)) {
    const message = `${data} holds another program's files, and was left as it is.`;
    return new Refusal("not_ours", message, "Give Intent Loop's own data folder, or an empty one.");
  }
  return new Refusal(
    "damaged",
    `The key ${file} is ${hasKey ? "damaged" : "missing"}, and the stored data cannot be found without it.`,
    "Restore it from a backup, or run `intent-loop doctor --set-aside` to keep the old data apart and start afresh.",
  );
}

/** Opens the data folder, making its key on first use. A key that is lost is never replaced. */
export function openCurrentStore(data: string): Store {
  try {
    retry(() => isUnused(data) && makeKey(data));
    return { data, key: retry(() => readKey(data)) };
  } catch (error) {
    throw explain(data, error);
  }
}
