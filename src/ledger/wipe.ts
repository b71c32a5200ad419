// Erasing more than one item or task.
import { without } from "../intent/forget.ts";
import { Refusal } from "../intent/refusal.ts";
import { join, randomBytes, readdirSync, renameSync, rmSync } from "../store/builtins.ts";
import { appendCandidate, lastSeen, OWED, readCandidates } from "../store/candidates.ts";
import { stat } from "../store/files.ts";
import { del, folderOf, get, purge, slots, update } from "../store/keyval.ts";
import { notErased } from "../store/problems.ts";
import { openVault } from "../store/vault.ts";
import { chatStore } from "./chats.ts";
import { removeSetAside } from "./erase.ts";
import { changeRules, type Project, readRules, rulesStore, taskIds, taskStore } from "./project.ts";

/** What `doctor --set-aside` names a store whose key was lost. */
export const OLD_STORE = "set-aside-";

/** Ids stay used, so a chat that was linked here never picks up a later task. A damaged file stops it before it starts. */
export function wipeProject(project: Project): void {
  const [ids, store] = [taskIds(project), taskStore(project)];
  readRules(project);
  for (const id of ids) get(id, store);
  for (const id of ids) {
    del(id, store);
    removeSetAside(folderOf(id, store));
  }
  changeRules(project, (rules) => (rules.items.length ? without(rules, rules.items) : rules));
  purge("rules", rulesStore(project));
  removeSetAside(folderOf("rules", rulesStore(project)));
}

/** The rename takes a folder from every reader at once. */
function removeFolder(data: string, folder: string): void {
  const doomed = join(data, `erasing-${randomBytes(8).toString("hex")}.tmp`);
  if (stat(folder)) renameSync(folder, doomed);
  rmSync(doomed, { recursive: true, force: true });
}

function isDamage(action: () => unknown): boolean {
  try {
    action();
    return false;
  } catch (error) {
    if (error instanceof Refusal && error.code === "damaged") return true;
    throw error;
  }
}

/** Erases every project, damaged or not. A working key and pauses stay: running chats depend on them, and they hold no words. */
export function wipeAll(data: string): void {
  const keyIsLost = isDamage(() => openVault(data));
  const chats = chatStore(data);
  try {
    for (const chat of keyIsLost ? [] : slots(chats)) {
      const unlink = (): unknown => update(chat, (state) => (state?.paused ? { paused: true } : undefined), chats);
      if (isDamage(unlink)) removeFolder(data, folderOf(chat, chats));
    }
    const leftovers = readdirSync(data).filter((name) => name.startsWith(OLD_STORE) || name.startsWith("erasing-"));
    for (const name of [...(keyIsLost ? ["store", "key.json"] : ["store/projects", "store/places"]), "failures", ...leftovers]) {
      removeFolder(data, join(data, name));
    }
    const logs = stat(join(data, "candidates")) ? readdirSync(join(data, "candidates")).map((name) => name.replace(".jsonl", "")) : [];
    const informed = keyIsLost ? [] : logs.filter((chat) => lastSeen(readCandidates(data, chat)) !== "/");
    removeFolder(data, join(data, "candidates"));
    // A running chat still holds its last snapshot, and must be told that it is void.
    for (const chat of informed) appendCandidate(data, chat, { kind: "sync", seen: OWED });
  } catch (error) {
    throw error instanceof Refusal ? error : notErased(data, error);
  }
}
