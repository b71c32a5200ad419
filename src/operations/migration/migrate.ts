// Brings a data folder from formats 1 to 3 up to the current one. This folder is the only place that
// knows them. Each step is one atomic write and can be repeated, so a kill loses nothing, and
// several processes may run it at once. docs/storage.md gives the order of the steps.
import * as v from "valibot";
import { namesIn, writePrivate } from "../../base/files.ts";
import { hmac } from "../../base/hash.ts";
import { withProgress } from "../../base/progress.ts";
import { bestEffort } from "../../base/retry.ts";
import { serialOf } from "../../core/items/ids.ts";
import { NO_RULES } from "../../core/items/list.ts";
import type { Task } from "../../core/items/schema.ts";
import { changedAt, UNTITLED } from "../../core/items/task.ts";
import { FORMAT } from "../../store/engine/checksum.ts";
import { get, keys, purge, update } from "../../store/engine/keyval.ts";
import { OUR_NAMES, type Project, projectFolder, usesFile } from "../../store/engine/paths.ts";
import { removeOurs, removeStore } from "../../store/engine/remove.ts";
import { asLog } from "../../store/records/trim-logs.ts";
import * as values from "../../store/records/values.ts";
import { readRules, taskIds } from "../items/read-list.ts";
import { awaitsFolder, storedUpgrade, type Upgrade } from "./adopt.ts";
import { raiseKeyFormat, readOld, renew, replaceFile } from "./old-files.ts";
import { OldChat, OldRules, OldTask } from "./old-schema.ts";
import { UNCONFIRMED_ENDING } from "./pending.ts";
import { upgradeLists } from "./upgrade-lists.ts";

/** Too new for an older program to write under, and too old for a current one to read. */
const BEING_MIGRATED = FORMAT - 0.5;

const Recent = v.array(v.object({ task: v.string(), chat: v.string(), at: v.number() }));
const OldOwner = v.object({ madeBy: v.optional(v.number(), -1) });

/** Undefined if no list is in an older format, or if the rules are damaged and must be waited for. */
function planProject(here: Project, key: string, isPointedAt: boolean): Upgrade | undefined {
  const ids = taskIds(here).reverse();
  const rules = readOld(values.storedRules(here).folder, OldRules);
  const tasks = ids.map((id) => readOld(values.storedTask(here, id).folder, OldTask));
  if (rules.isUnreadable || ![rules, ...tasks].some(({ isOld }) => isOld)) return undefined;
  // In format 1, a list's revision is the number of its file.
  const lists = upgradeLists(
    { revision: rules.number, ...(rules.value ?? NO_RULES) },
    tasks.flatMap(({ value, number }) => (value ? { revision: number, ...value } : [])),
    serialOf(ids.at(-1) ?? "t0"),
    hmac(key, ""),
  );
  // Release 0.3.0 noted by when the folder was made, or -1 once one had claimed the project. Release
  // 0.2.0 pointed the folder's inode at it. Release 0.1.0 left only the times of its writes.
  const ofRules = lists.rules.items.flatMap(({ history }) => history.map(({ at }) => at));
  const lastWrite = [...ofRules, ...lists.tasks.map(changedAt)].reduce((a, b) => Math.max(a, b), 0);
  const noted = readOld(values.storedOwner(here).folder, OldOwner).value?.madeBy;
  const madeBy = noted ?? (isPointedAt ? 0 : lastWrite);
  const numbers = Object.fromEntries(tasks.map(({ number }, at) => [ids[at], number]));
  return { madeBy, lists: { ...lists, numbers: { ...numbers, p: rules.number } } };
}

/** A chat that held pending rules without a task is linked to the task that now has them. */
function linkStarter({ data, project }: Project, { id, title, startedBy, worktree }: Task): void {
  if (title !== UNTITLED || !startedBy || !OUR_NAMES.hash.test(startedBy)) return;
  bestEffort(() =>
    update(values.storedChat(data, startedBy), (state = {}) => {
      const { links = [], periods = [] } = state;
      if (periods.some((period) => period.project === project && period.task === id)) return state;
      const period = {
        revision: periods.at(-1)?.revision ?? 0,
        at: 0,
        compactedAt: 0,
        project,
        task: id,
      };
      const others = links.filter((link) => link.project !== project);
      return {
        ...state,
        links: [...others, { project, worktree, task: id }],
        periods: [...periods, period],
      };
    }),
  );
}

/** Items move between lists, so all the lists are first stored together, in one write. */
function migrateLists(here: Project, key: string, isPointedAt: boolean): void {
  const stored = storedUpgrade(here);
  const { lists } =
    update(stored, (now) => {
      const plan = now?.lists ? undefined : planProject(here, key, isPointedAt);
      return plan ? { ...plan, madeBy: now ? now.madeBy : plan.madeBy } : now;
    }) ?? {};
  if (lists) {
    for (const task of withProgress("Upgrading tasks", lists.tasks)) {
      replaceFile(values.storedTask(here, task.id), lists.numbers[task.id] ?? 0, task);
      linkStarter(here, task);
    }
    // What is still old is the empty file of a forgotten task.
    for (const id of taskIds(here)) renew(values.storedTask(here, id));
    replaceFile(values.storedRules(here), lists.numbers.p ?? 0, lists.rules);
    update(stored, (now) => now && { madeBy: now.madeBy });
  }
  purge(stored.folder);
}

/** Format 1 kept each worktree's last-used tasks in the store. */
function moveRecentToUses(here: Project): void {
  const folder = `${projectFolder(here)}/recent`;
  const uses = keys(folder, OUR_NAMES.hash).flatMap((worktree) =>
    (readOld(`${folder}/${worktree}`, Recent).value ?? []).map((use) => ({ ...use, worktree })),
  );
  const log = asLog(uses.sort((a, b) => a.at - b.at));
  if (log) writePrivate(usesFile(here.data, here.project), log, { flag: "a" });
  removeOurs(folder);
}

/** Looks at every value, whatever the key's file says. @throws If a file cannot be read or written. */
export function migrate(data: string): void {
  const key = raiseKeyFormat(data, BEING_MIGRATED);
  const places = values.placeHashes(data).map((hash) => values.storedPlace(data, hash));
  for (const place of places) renew(place);
  renew(values.storedSettings(data));
  for (const chat of withProgress("Upgrading chats", values.chatIds(data)))
    renew(values.storedChat(data, chat), OldChat);
  const pointedAt = new Set(places.map((place) => bestEffort(() => get(place))));
  for (const project of values.projectIds(data)) {
    const here = { data, project };
    migrateLists(here, key, pointedAt.has(project));
    renew(values.storedOwner(here));
    moveRecentToUses(here);
    removeOurs(`${projectFolder(here)}/home`);
  }
  removeOurs(`${data}/standing`, [/^t\d+\.[\da-f]{12}$/]);
  // Release 0.1.0 renamed a store before it erased it, and may have been cut short.
  for (const name of namesIn(data).filter((each) => /^erasing-[\da-f]{16}\.tmp$/.test(each)))
    removeStore(`${data}/${name}`);
  raiseKeyFormat(data, FORMAT);
}

/** What the migration leaves for the user to do. */
export function leftToDo(data: string): string[] {
  const projects = values.projectIds(data).map((project) => ({ data, project }));
  const endings = projects.flatMap((here) =>
    (bestEffort(() => readRules(here).items) ?? [])
      .filter(({ history }) => history.at(-1)?.note?.startsWith(UNCONFIRMED_ENDING))
      .map(
        ({ id, text }) =>
          `A chat asked to end the rule ${JSON.stringify(text)}, and you never confirmed that, so it holds. To end it: intent-loop drop ${id} --project-id ${here.project}`,
      ),
  );
  // A time of 0 is only for disks that keep no creation times.
  const waiting = projects.filter((here) => awaitsFolder(here, 1)).length;
  const onWaiting = `Projects that an older release named by their paths: ${waiting}. Each is restored again once you have run \`intent-loop show\` in its folder.`;
  return waiting ? [...endings, onWaiting] : endings;
}
