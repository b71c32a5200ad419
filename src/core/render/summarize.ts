// Renders a list's summary, which is stored with it for the hooks to join.

import { hmac } from "../../base/hash.ts";
import { memoize } from "../../base/memoize.ts";
import { plural } from "../../base/words.ts";
import { isLive, lastChange, wasUndone } from "../history/state.ts";
import { type ItemId, isRule } from "../items/ids.ts";
import { canBeDone, groupBy, isTask } from "../items/list.ts";
import type { Item, ItemList, Task } from "../items/schema.ts";
import { isInSharedFile, wasInSharedFile } from "../items/sources.ts";
import { sentenceOf } from "../items/statement.ts";
import { forkNote, taskName } from "../items/task.ts";
import { visible } from "../items/text.ts";
import { bytesOf, fitFamilies } from "./fit.ts";
import { endedLine, type Family, familiesOf, familyLines, inOrder, linesOf } from "./lines.ts";
import { asLines, EMPTY, type EndedLine, type Summary, under } from "./snapshot.ts";

/** A list's heading, and how many of its newest withdrawn and finished items are spelled out. */
const LAYOUTS = {
  task: { heading: "This task", withdrawn: 20, finished: 5 },
  rules: { heading: "Project rules", withdrawn: 5, finished: 0 },
};

/**
 * The most bytes in one list's lines. The newest withdrawn lines may take `withdrawn` of them even
 * if the live ones do not all fit.
 */
const LIST_BYTES = { all: 8500, withdrawn: 2100 };

/** The first entries, as many as fit whole. */
function fitting<T extends { line: string }>(entries: T[], room: number): T[] {
  let used = 0;
  const firstTooMany = entries.findIndex(({ line }) => {
    used += bytesOf([line]);
    return used > room;
  });
  return firstTooMany < 0 ? entries : entries.slice(0, firstTooMany);
}

/** Six characters for a sentence (FNV-1a). A clash only leaves an ended item unlisted. */
function shortHash(text: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return (hash >>> 2).toString(36).padStart(6, "0");
}

const sentenceHash = memoize(({ text }: Item): string => shortHash(sentenceOf(text)));

/** Work that is done or accepted. A criterion that is merely met stays with the live items. */
function isFinished({ status, kind }: Item): boolean {
  return status === "accepted" ? canBeDone(kind) : status === "done" && kind !== "criterion";
}

function newestFirst(items: Item[]): Item[] {
  const last = (item: Item, field: "rev" | "at"): number => lastChange(item)?.[field] ?? 0;
  return items
    .toReversed()
    .sort((a, b) => last(b, "rev") - last(a, "rev") || last(b, "at") - last(a, "at"));
}

/** A chat may read such a rule in the file, so it is listed however long ago it ended. */
const isStillInFile = (item: Item): boolean => isRule(item.id) && isInSharedFile(item);

const toEnded = (item: Item): EndedLine => ({
  line: endedLine(item),
  hash: sentenceHash(item),
  ...(isRule(item.id) && wasInSharedFile(item) && { inFile: true }),
});

/** The newest finished work. `held` must still hold or is yet to be accepted; `over` is neither. */
function finishedWork(families: Family[], ended: Item[], most: number) {
  const accepted = familiesOf(ended.filter(({ status }) => status === "accepted"));
  const all = new Map(
    [...families.filter(({ rank }) => rank !== 0), ...accepted]
      .filter(({ item }) => isFinished(item) && (isLive(item) || !lastChange(item)?.follows))
      .map((family) => [family.item, family]),
  );
  const newest = newestFirst([...all.keys()]).slice(0, most);
  const isHeld = (item: Item): boolean => isLive(item) || item.kind === "criterion";
  const held = newest.filter(isHeld).map((item) => all.get(item) as Family);
  return { count: all.size, held, over: newest.filter((item) => !isHeld(item)) };
}

function nounFor({ kind, basis }: Item): string {
  if (kind === "question") return "open question";
  return basis === "agent" ? "agent assumption" : "finding";
}

/** The line that counts what a snapshot does not spell out. */
function notShown(items: Item[], cut: number, finished: number): string {
  const notTheUsers = items.filter(({ basis, status }) => basis !== "user" && status === "open");
  const counts = [
    cut && `${cut} more of the user's items`,
    finished && plural(finished, "finished item"),
    ...[...groupBy(notTheUsers, nounFor)].map(([noun, { length }]) => plural(length, noun)),
  ].filter(Boolean);
  const advice = "Read them with mcp__intent_loop__intent_show.";
  return counts.length ? `Not shown: ${counts.join(", ")}. ${advice}` : "";
}

interface Rendered {
  summary: Omit<Summary, "digest">;
  /** The live items for which there was no room. */
  unshown: ItemId[];
}

/** Room goes to the newest withdrawn lines, then live ones, older withdrawn ones and finished work. */
function render(list: ItemList): Rendered {
  const layout = isTask(list) ? LAYOUTS.task : LAYOUTS.rules;
  const own = list.items.filter((item) => item.basis === "user");
  const families = inOrder(familiesOf(own.filter(isLive)), own);
  const unfinished = families.filter(({ item, rank }) => !isFinished(item) || rank === 0);

  // Words that are in force under another id are not also listed as ended.
  const inForce = new Set(own.filter(isLive).map(sentenceHash));
  const isOver = (item: Item): boolean =>
    !inForce.has(sentenceHash(item)) &&
    (isStillInFile(item) || (!lastChange(item)?.moved && !wasUndone(item)));
  const ended = own.filter((item) => !isLive(item) && isOver(item));
  const finished = finishedWork(families, ended, layout.finished);
  for (const { item } of finished.held) inForce.add(sentenceHash(item));
  const lifted = newestFirst(ended.filter((it) => isStillInFile(it) || !isFinished(it)));
  const withdrawn = [
    ...lifted.filter(isStillInFile),
    ...lifted.filter((item) => !isStillInFile(item)).slice(0, layout.withdrawn),
  ]
    .filter(isOver)
    .map(toEnded);
  const held = finished.held.map((family) => ({ line: familyLines(family) }));
  const over = finished.over.map(toEnded);

  const reserved = bytesOf(fitting(withdrawn, LIST_BYTES.withdrawn).map(({ line }) => line));
  const shown = fitFamilies(unfinished, LIST_BYTES.all - reserved);
  const [lines, cut] = [linesOf(shown), unfinished.length - shown.length];
  const spare = cut ? reserved : LIST_BYTES.all - bytesOf(lines);
  const kept = new Set(fitting([...withdrawn, ...held, ...over], spare));
  const isKept = (entry: { line: string }): boolean => kept.has(entry);
  const heldLines = held.filter(isKept).map(({ line }) => line);
  const finishedLeftOut = finished.count - [...held, ...over].filter(isKept).length;

  const isFirm = ({ rank }: Family): boolean => rank === 0;
  const firmCut = unfinished.filter(isFirm).length - shown.filter(isFirm).length;
  const firm = asLines(
    under(layout.heading, linesOf(shown.filter(isFirm))),
    notShown([], firmCut, 0),
  );
  const text = under(layout.heading, [...lines, ...heldLines]);
  const count = shown.length + heldLines.length;
  const counted = isTask(list) ? `${plural(count, "item")} of ${list.id}` : plural(count, "rule");
  const summary = {
    text: asLines(text, notShown(list.items, cut, finishedLeftOut)),
    counted: count ? counted : undefined,
    ended: [...withdrawn, ...over].filter(isKept),
    inForce: [...inForce].join(" "),
    forHelper: isTask(list) ? firm : undefined,
  };
  const isShown = new Set(shown);
  return { summary, unshown: unfinished.filter((it) => !isShown.has(it)).map((it) => it.item.id) };
}

const rendered = memoize(render);

const withDigest = (content: Rendered["summary"]): Summary => ({
  digest: hmac("digest", JSON.stringify([content.name, content.text, content.ended])).slice(0, 12),
  ...content,
});

export const unshownIn = (list: ItemList): ItemId[] => rendered(list).unshown;

export function summarizeRules(rules: ItemList): Summary {
  const { summary } = rendered(rules);
  return summary.text || summary.ended.length ? withDigest(summary) : EMPTY;
}

/** Null for a closed task, which is never offered or restored. */
export function summarizeTask(task: Task): Summary | null {
  if (task.status === "closed") return null;
  const name = task.titleByAgent
    ? `${task.id} (started by the agent)${forkNote(task)}`
    : visible(taskName(task));
  const { revision } = task;
  const title = `, task ${name}, revision ${revision}`;
  return { ...withDigest({ name, ...rendered(task).summary }), revision, title };
}

export const digestOf = memoize(
  (list: ItemList): string =>
    (isTask(list) ? summarizeTask(list) : summarizeRules(list))?.digest ?? "",
);
