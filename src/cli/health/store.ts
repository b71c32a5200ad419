// Reads every stored value, and on request sets the damaged ones aside. Nothing is deleted.
import { Refusal } from "../../intent/refusal.ts";
import { plural } from "../../intent/text.ts";
import { chatStore } from "../../ledger/chats.ts";
import { placeStore } from "../../ledger/places.ts";
import { rulesStore, taskStore } from "../../ledger/project.ts";
import { recentStore } from "../../ledger/recent.ts";
import { OLD_STORE } from "../../ledger/wipe.ts";
import { join, linkSync, mkdirSync, randomBytes, renameSync, rmSync } from "../../store/builtins.ts";
import { OWNER_ONLY, stat, writePrivate } from "../../store/files.ts";
import { get, keys, type Store, setAside, slots } from "../../store/keyval.ts";
import { notSaved } from "../../store/problems.ts";
import { ifPossible } from "../../store/publish.ts";
import { openVault } from "../../store/vault.ts";
import { isUnused } from "../workspace.ts";
import { type Finding, fine, problem } from "./finding.ts";

/** Something that can be read to see whether it is sound, and moved out of the way if not. */
interface Part {
  read: () => unknown;
  setAside: () => string;
}

function partsOf<T>(store: Store<T>, names: string[] = keys(store)): Part[] {
  return names.map((key) => ({ read: () => get(key, store), setAside: () => setAside(key, store) }));
}

function allParts(data: string): Part[] {
  const projects = slots({ data, path: "projects" }).map((id) => ({ data, id }));
  const inProjects = projects.flatMap((each) => [
    ...partsOf(rulesStore(each), ["rules"]),
    ...partsOf(taskStore(each)),
    ...partsOf(recentStore(each)),
  ]);
  return [...partsOf(chatStore(data)), ...partsOf(placeStore(data)), ...inProjects];
}

/** Without its key nothing in the store can be found, so all of it is kept together. */
function setStoreAside(data: string): string {
  const kept = join(data, `${OLD_STORE}${Date.now()}`);
  mkdirSync(kept, { mode: OWNER_ONLY.folder });
  for (const name of ["store", "key.json"].filter((each) => stat(join(data, each)))) renameSync(join(data, name), join(kept, name));
  return kept;
}

function tryWriting(data: string): void {
  const [file, link] = ["a", "b"].map((end) => join(data, `probe-${randomBytes(8).toString("hex")}${end}.tmp`)) as [string, string];
  try {
    writePrivate(file, "probe");
    linkSync(file, link);
  } catch (error) {
    throw notSaved(data, error);
  } finally {
    for (const path of [file, link]) ifPossible(() => rmSync(path));
  }
}

/** A refusal ends with its advice, as one sentence. */
function toProblem(error: unknown): Finding {
  if (!(error instanceof Refusal)) return problem("store", (error as Error).message, "Check the data folder's permissions.");
  const end = error.message.lastIndexOf(". ") + 1;
  return problem("store", error.message.slice(0, end), error.message.slice(end + 1));
}

export function checkStore(data: string, repair: boolean): Finding[] {
  const examine = (part: Part): Finding[] => {
    try {
      part.read();
      return [];
    } catch (error) {
      if (!repair || (error as Refusal).code !== "damaged") return [toProblem(error)];
      const kept = part.setAside();
      rmSync(join(data, "failures"), { recursive: true, force: true });
      return [fine("store", `damaged data was set aside as ${kept}`)];
    }
  };
  try {
    if (isUnused(data)) {
      if (stat(data)) tryWriting(data);
      return [fine("store", `nothing is stored yet in ${data}`)];
    }
    const key = examine({ read: () => openVault(data), setAside: () => setStoreAside(data) });
    if (key.length) return key;
    const parts = allParts(data);
    const findings = [...parts, { read: () => tryWriting(data), setAside: () => "" }].flatMap(examine);
    return findings.length ? findings : [fine("store", `${plural(parts.length, "record")} read, none damaged, in ${data}`)];
  } catch (error) {
    return [toProblem(error)];
  }
}
