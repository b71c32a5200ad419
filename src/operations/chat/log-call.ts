// After a call: which snapshot the chat now holds, and what its user is told at the turn's end.
import { bestEffort } from "../../base/retry.ts";
import { firstFew } from "../../base/words.ts";
import { idsOf } from "../../core/items/ids.ts";
import { groupBy, isTask } from "../../core/items/list.ts";
import { changesIn, type ItemChange } from "../../core/render/changes.ts";
import { digestOf } from "../../core/render/summarize.ts";
import { recall } from "../../store/records/log.ts";
import type { ListChange } from "../items/write-list.ts";
import { addToLog, type Chat, type LogEntry, readLog } from "./chat.ts";

const IDS_NAMED = 8;

/** Ids, by what happened to them: "recorded", "ended" and so on. */
type Changed = Record<string, string[]>;

/** What a call did, as far as the chat's log cares. */
export interface CallEffects {
  written?: ListChange[];
  /** What the writes alone do not show. */
  changed?: Changed;
  /** Digests of what the reply showed whole. */
  shown?: { rules?: string; task?: string };
}

/** Each list that a call changed, as it was before the call and after it. */
function netChanges(written: ListChange[] = []): ListChange[] {
  const lists = [...groupBy(written, ({ after }) => after.id).values()] as [ListChange][];
  return lists
    .map((writes) => ({ before: writes[0].before, after: (writes.at(-1) as ListChange).after }))
    .filter(({ before, after }) => before.revision !== after.revision);
}

export const itemChanges = ({ written }: CallEffects): ItemChange[] =>
  netChanges(written).flatMap(({ before, after }) => changesIn(before, after));

function changedBy(effects: CallEffects): Changed {
  const ofTasks = netChanges(effects.written).map(({ before, after }): Changed => {
    if (!isTask(before) || !isTask(after)) return {};
    const checks = (after.checks ?? []).filter(({ rev }) => rev > before.revision);
    return { renamed: before.title === after.title ? [] : [after.id], checked: idsOf(checks) };
  });
  const ofItems = itemChanges(effects).map(({ item, verb }) => ({ [verb]: [item.id] }));
  const renamed = ofTasks.flatMap((each) => each.renamed ?? []);
  return merge([effects.changed ?? {}, { renamed }, ...ofItems, ...ofTasks]);
}

function merge(changes: Changed[]): Changed {
  const all: Changed = {};
  for (const [verb, ids] of changes.flatMap(Object.entries)) {
    if (ids.length) all[verb] = [...new Set([...(all[verb] ?? []), ...ids])];
  }
  return all;
}

/** Ids and counts only, such as "Intent Loop: recorded t1.4, t1.5; ended t1.2". */
function noticeOf(changed: Changed, log: LogEntry[]): string {
  const thisTurn = log.slice(log.findLastIndex(({ kind }) => kind === "result") + 1);
  const all = merge([...thisTurn.map((entry) => (entry.notice && entry.changed) || {}), changed]);
  const parts = Object.entries(all).map(([verb, ids]) => `${verb} ${firstFew(ids, IDS_NAMED)}`);
  return `Intent Loop: ${parts.join("; ")}`;
}

/** A chat that held the snapshot from before one of its own writes holds the one after it. */
function seenAfter(seen: string, earlier: Chat, chat: Chat, effects: CallEffects): string {
  const { written = [], shown } = effects;
  let [rules, task] = seen.split("/");
  for (const { before, after } of written) {
    const isOwnTask = after.id === chat.task || after.id === earlier.task;
    if (isOwnTask && task === digestOf(before)) task = digestOf(after);
    if (!isTask(after) && rules === digestOf(before)) rules = digestOf(after);
  }
  return `${shown?.rules ?? rules}/${shown?.task ?? task}`;
}

/**
 * If this fails, the chat is only given a snapshot that it did not need. A subagent's writes are
 * news to its parent, so they leave what the chat has seen as it was.
 */
export function logCall(
  earlier: Chat,
  chat: Chat,
  effects: CallEffects,
  isSubagent?: boolean,
): void {
  const changed = changedBy(effects);
  const isChange = Object.keys(changed).length > 0;
  if (chat.state.paused || !(isChange || effects.written?.length || effects.shown)) return;
  bestEffort(() => {
    const log = readLog(chat.data, chat.id);
    addToLog(chat, {
      kind: "note",
      seen: isSubagent ? undefined : seenAfter(recall(log).seen, earlier, chat, effects),
      ...(isChange && { changed, notice: noticeOf(changed, log) }),
    });
  });
}
