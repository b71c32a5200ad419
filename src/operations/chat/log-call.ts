// After a call: which snapshot the chat now holds, and what its user is told at the turn's end.
import { bestEffort } from "../../base/retry.ts";
import { firstFew } from "../../base/words.ts";
import { isLive } from "../../core/history/state.ts";
import { type Holder, idsOf } from "../../core/items/ids.ts";
import { isTask } from "../../core/items/list.ts";
import type { Item, Task } from "../../core/items/schema.ts";
import { summarizeTask } from "../../core/render/summarize.ts";
import { rulesMark } from "../../core/render/summarize-rules.ts";
import { heldItems } from "../../core/rules/pending.ts";
import { recall } from "../../store/records/log.ts";
import type { ListChange } from "../items/write-list.ts";
import { addToLog, type Chat, holderOf, holdersFor, type LogEntry, readLog } from "./chat.ts";

const IDS_NAMED = 8;

/** Ids, by what happened to them: "recorded", "ended" and so on. */
type Changed = Record<string, string[]>;

/** What a call did, as far as the chat's log cares. */
export interface CallEffects {
  written?: ListChange[];
  /** What the writes alone do not show. */
  changed?: Changed;
  /** Marks of what the reply showed whole. */
  shown?: { rules?: string; task?: string };
}

export const taskMark = (task: Task): string => summarizeTask(task)?.mark ?? "";

function verbFor(before: Item | undefined, after: Item): string | undefined {
  if (!before || before.basis !== after.basis) return "recorded";
  if (before.status === after.status) return undefined;
  if (!isLive(after)) return "ended";
  return after.status === "done" ? "marked done" : "reopened";
}

function changesIn({ before, after }: ListChange, holder: Holder): Changed[] {
  if (before === after) return [];
  const earlier = new Map(heldItems(before.items, holder).map((item) => [item.id, item]));
  const stored = new Set(before.items.filter(({ heldBy }) => heldBy).map(({ id }) => id));
  const changes = heldItems(after.items, holder).flatMap((item): Changed[] => {
    // A pending rule that passes from the chat to its task is nothing new.
    const isMoved =
      !earlier.has(item.id) && stored.has(item.id) && item.history.at(-1)?.rev !== after.revision;
    const verb = isMoved ? undefined : verbFor(earlier.get(item.id), item);
    return verb ? [{ [verb]: [item.id] }] : [];
  });
  if (!isTask(before) || !isTask(after)) return changes;
  if (before.title !== after.title) changes.unshift({ renamed: [after.id] });
  const checks = (after.checks ?? []).filter(({ rev }) => rev === after.revision);
  return [...changes, { checked: idsOf(checks) }];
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
    if (isTask(before) && isTask(after)) {
      const isOwn = after.id === chat.task || after.id === earlier.task;
      if (isOwn && !shown?.task && task === taskMark(before)) task = taskMark(after);
    } else if ([earlier, chat].some((each) => rules === rulesMark(before, holdersFor(each)))) {
      rules = rulesMark(after, holdersFor(chat));
    }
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
  const fromWrites = (effects.written ?? []).flatMap((each) => changesIn(each, holderOf(chat)));
  const changed = merge([effects.changed ?? {}, ...fromWrites]);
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
