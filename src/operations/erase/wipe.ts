// Erasing a whole project, or all of them. Ids stay used, so that neither a chat that was linked
// nor a yes that was given can come to mean a later task or rule.

import { namesIn, stat } from "../../base/files.ts";
import { withProgress } from "../../base/progress.ts";
import { isRefusal, orRefusal, Refusal } from "../../base/refusal.ts";
import { bestEffort, removeFile } from "../../base/retry.ts";
import { NO_RULES } from "../../core/items/list.ts";
import { get, pathsIn } from "../../store/engine/keyval.ts";
import {
  failuresFolder,
  keyFile,
  logsFolder,
  OUR_NAMES,
  type Project,
  placesFolder,
  projectFolder,
  projectsFolder,
  rulesFolder,
  storeFolder,
  taskFolder,
  usesFile,
  usesFolder,
} from "../../store/engine/paths.ts";
import { erasing } from "../../store/engine/problems.ts";
import { removeOurs, removeStore } from "../../store/engine/remove.ts";
import { appendEntry, OWED, readEntries, recall } from "../../store/records/log.ts";
import {
  chatIds,
  projectIds,
  storedChat,
  storedRules,
  storedTask,
} from "../../store/records/values.ts";
import { readContents, readRules, taskIds } from "../items/read-list.ts";
import { openStore } from "../maintenance/data-folder.ts";
import { overwrite, removeSetAside, unlinkChats } from "./erase.ts";
import { copiesInFiles } from "./find-leftovers.ts";

/** Every stored list has this in it, so a stray file that holds it is a copy of one. */
const SIGN_OF_A_LIST = '"items":[';

/** Leaves only the highest task id and the next rule id, with no words. */
function empty(here: Project): void {
  const [newest, ...older] = taskIds(here);
  const rules = bestEffort(() => readRules(here)) ?? NO_RULES;
  if (newest) {
    overwrite(storedTask(here, newest), undefined);
    removeSetAside(here, newest);
  }
  for (const id of withProgress("Erasing tasks", older)) removeOurs(taskFolder(here, id));
  if (stat(rulesFolder(here)))
    overwrite(storedRules(here), {
      ...NO_RULES,
      next: rules.next,
      revision: rules.revision + 1,
      erasedAt: Date.now(),
    });
  removeSetAside(here, "p");
  removeFile(usesFile(here.data, here.project));
}

/** A damaged file stops it before it starts. Gives warnings about copies that are left. */
export function wipeProject(here: Project): string[] {
  const { rules, tasks, problems } = readContents(here);
  if (problems.length) throw new Refusal("damaged", ...problems);
  erasing(here.data, () => empty(here));
  unlinkChats(here);
  const texts = [rules, ...tasks].flatMap(({ items }) => items.map(({ text }) => text));
  return copiesInFiles(here.data, [...new Set([...texts, ...tasks.map(({ title }) => title)])]);
}

function wipeChats(data: string): void {
  for (const chat of withProgress("Erasing links", chatIds(data))) {
    const stored = storedChat(data, chat);
    if (bestEffort(() => get(stored))?.paused) overwrite(stored, { paused: true });
    else removeOurs(stored.folder);
  }
}

function wipeLogs(data: string): void {
  for (const file of withProgress("Erasing logs", pathsIn(logsFolder(data), OUR_NAMES.log))) {
    const log = bestEffort(() => readEntries<never>(file)) ?? [];
    removeFile(file);
    // A running chat still holds its last snapshot, and must be told that it is void.
    if (recall(log).seen !== "/") bestEffort(() => appendEntry(file, { kind: "note", seen: OWED }));
  }
}

/**
 * Erases every project, damaged or not. A working key, the settings and pauses stay: running chats
 * depend on them, and they hold no words. Gives warnings about copies that are left.
 */
export function wipeAll(data: string): string[] {
  const opened = orRefusal(() => openStore(data));
  const isKeyLost = isRefusal(opened, "damaged");
  if (opened instanceof Refusal && !isKeyLost) throw opened;
  erasing(data, () => {
    if (isKeyLost) {
      removeOurs(storeFolder(data));
      removeOurs(logsFolder(data), [OUR_NAMES.log]);
      removeFile(keyFile(data));
    } else {
      wipeChats(data);
      for (const project of projectIds(data)) {
        empty({ data, project });
        for (const name of ["owner", "upgrade"])
          removeOurs(`${projectFolder({ data, project })}/${name}`);
      }
      for (const folder of pathsIn(projectsFolder(data), OUR_NAMES.restoring)) removeOurs(folder);
      removeOurs(placesFolder(data));
      wipeLogs(data);
    }
    removeOurs(usesFolder(data), [OUR_NAMES.log, OUR_NAMES.unfinishedLog]);
    removeOurs(logsFolder(data), [OUR_NAMES.unfinishedLog]);
    removeOurs(failuresFolder(data), [OUR_NAMES.failure]);
    for (const name of namesIn(data).filter((each) => OUR_NAMES.setAsideStore.test(each)))
      removeStore(`${data}/${name}`);
  });
  return copiesInFiles(data, [SIGN_OF_A_LIST]);
}
