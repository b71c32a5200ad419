// Renders a list's summary, which is stored with it for the hooks to join.
import { hmac } from "../../base/hash.ts";
import { byteLength, plural } from "../../base/words.ts";
import { isLive, isStatement, lastChange, wasUndone } from "../history/state.ts";
import { isRule } from "../items/ids.ts";
import { canBeDone, comparable } from "../items/list.ts";
import type { Item, Task } from "../items/schema.ts";
import { isInSharedFile } from "../items/sources.ts";
import { forkNote, taskName } from "../items/task.ts";
import {
  contextHeading,
  endedLine,
  type Family,
  familiesOf,
  familyLines,
  inOrder,
} from "./lines.ts";
import type { EndedLine, Summary, TaskSummary } from "./snapshot.ts";

/** How many of the newest withdrawn and finished items are spelled out. */
export const SPELLED_OUT = {
  task: { withdrawn: 20, finished: 5 },
  rules: { withdrawn: 5, finished: 0 },
};

/**
 * The most bytes in one list's lines. The newest withdrawn lines may take `withdrawn` of them even
 * if the live ones do not all fit. The longest item fits in `family`, and a longer family is shown
 * only if it crowds nothing out.
 */
export const LIST_BYTES = { all: 8500, withdrawn: 2100, family: 4600 };

/** A summary, and which item each of its `lines` is about. */
export interface Rendered {
  summary: Omit<Summary, "mark">;
  lineIds: string[];
}

export const bytesOf = (lines: string[]): number =>
  lines.reduce((bytes, line) => bytes + byteLength(line) + 1, 0);

/** Every line that a summary gives the model. */
export const linesIn = ({ lines, done, withdrawn, accepted }: Rendered["summary"]): string[] => [
  ...lines,
  ...done,
  ...[...withdrawn, ...accepted].map(({ line }) => line),
];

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
export function sentenceHash(sentence: string): string {
  const text = comparable(sentence);
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return (hash >>> 2).toString(36).padStart(6, "0");
}

export const markOf = (content: unknown): string =>
  hmac("mark", JSON.stringify(content)).slice(0, 12);

/** Work that is done or accepted. A criterion that is merely met stays with the live items. */
function isFinished({ status, kind }: Item): boolean {
  return status === "accepted" ? canBeDone(kind) : status === "done" && kind !== "criterion";
}

/** Format 1 has no revisions, so there the time decides. */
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
  hash: sentenceHash(item.text),
  ...(isStillInFile(item) && { inFile: true }),
});

type FamilyLine = { family: Family; line: string };

/** What the user said comes first, then what a file may have said, then what a file did. */
function originOf({ item }: Family): number {
  if (item.history.filter(isStatement).length > 1) return 0;
  return item.imported ? 2 : Number(!!item.sources);
}

/** If not all fit, their origin decides which are left out. Constraints still lead. */
function renderFamilies(families: Family[], all: Item[], room: number): FamilyLine[] {
  const rendered = renderGroups(inOrder(families, all), room);
  if (rendered.length === families.length) return rendered;
  const from = (origin: number): Family[] => families.filter((each) => originOf(each) === origin);
  const groups = [0, 1, 2].flatMap((origin) => inOrder(from(origin), all));
  return renderGroups(groups, room).sort((a, b) => a.family.rank - b.family.rank);
}

function renderGroups(groups: Family[][], room: number): FamilyLine[] {
  const all = renderUpTo(groups, room, Infinity);
  return all.length === groups.flat().length ? all : renderUpTo(groups, room, LIST_BYTES.family);
}

function renderUpTo(groups: Family[][], room: number, longest: number): FamilyLine[] {
  const rendered = [];
  let bytes = 0;
  for (const group of groups) {
    let heading = group.length > 1 ? `${contextHeading((group[0] as Family).item)}\n` : "";
    for (const family of group) {
      const line = heading + familyLines(family, group.length > 1);
      if (byteLength(line) > longest) continue;
      bytes += byteLength(line) + 1;
      if (bytes > room) return rendered;
      rendered.push({ family, line });
      heading = "";
    }
  }
  return rendered;
}

function nounFor({ id, kind, basis }: Item): string {
  if (isRule(id)) return "suggested rule";
  if (kind === "question") return "open question";
  return basis === "agent" ? "agent assumption" : "finding";
}

function countHidden(items: Item[], finished: number): string {
  const counts = new Map<string, number>(finished ? [["finished item", finished]] : []);
  for (const item of items.filter(({ basis, status }) => basis !== "user" && status === "open")) {
    counts.set(nounFor(item), (counts.get(nounFor(item)) ?? 0) + 1);
  }
  return [...counts].map(([noun, count]) => plural(count, noun)).join(", ");
}

/** Room goes to the newest withdrawn lines, then live ones, older withdrawn ones and finished work. */
export function renderItems(
  items: Item[],
  most: { withdrawn: number; finished: number },
  room: number = LIST_BYTES.all,
): Rendered {
  const own = items.filter((item) => item.basis === "user");
  const live = own.filter(isLive);
  const families = familiesOf(live);
  const unfinished = families.filter(({ item, rank }) => !isFinished(item) || rank === 0);

  // Words that are in force under another id are not also listed as ended.
  const inForce = new Set(live.map(({ text }) => comparable(text)));
  const isToBeListed = (item: Item): boolean =>
    !inForce.has(comparable(item.text)) &&
    (isStillInFile(item) || (!lastChange(item)?.moved && !wasUndone(item)));
  const ended = own.filter((item) => !isLive(item) && isToBeListed(item));

  const doneFamilies = families.filter(({ item, rank }) => isFinished(item) && rank !== 0);
  const acceptedItems = ended.filter((item) => isFinished(item) && !lastChange(item)?.follows);
  const finished = newestFirst([...doneFamilies.map(({ item }) => item), ...acceptedItems]);
  const spelled = finished.slice(0, most.finished);
  // An accepted criterion must still hold, and with it the amendments that were accepted too.
  const stands = (item: Item): boolean => isLive(item) || item.kind === "criterion";
  const acceptedFamilies = familiesOf(own.filter(({ status }) => status === "accepted"));
  const finishedFamilies = [...doneFamilies, ...acceptedFamilies];
  const linesOf = (item: Item): string =>
    familyLines(
      finishedFamilies.find((family) => family.item === item) ?? { item, amendments: [] },
    );
  const stillHeld = spelled.filter((item) => !isLive(item) && stands(item)).map(({ text }) => text);
  const others = newestFirst(ended.filter((item) => !isFinished(item) && !isStillInFile(item)));
  const withdrawn = [
    ...newestFirst(ended.filter(isStillInFile)),
    ...others.slice(0, most.withdrawn),
  ]
    .filter(({ text }) => !stillHeld.includes(text))
    .map(toEnded);
  const done = spelled.filter(stands).map((item) => ({ line: linesOf(item) }));
  const accepted = spelled.filter((item) => !stands(item)).map(toEnded);

  const reserved = bytesOf(fitting(withdrawn, LIST_BYTES.withdrawn).map(({ line }) => line));
  const rendered = renderFamilies(unfinished, own, room - reserved);
  const lines = rendered.map(({ line }) => line);
  const spare = lines.length === unfinished.length ? room - bytesOf(lines) : reserved;
  const kept = new Set(fitting([...withdrawn, ...done, ...accepted], spare));
  const isKept = (entry: { line: string }): boolean => kept.has(entry);

  const summary = {
    lines,
    firm: rendered.filter(({ family }) => family.rank === 0).length,
    total: unfinished.length + done.filter(isKept).length,
    inForce: [...inForce, ...stillHeld].map(sentenceHash).join(" "),
    withdrawn: withdrawn.filter(isKept),
    done: done.filter(isKept).map(({ line }) => line),
    accepted: accepted.filter(isKept),
    hidden: countHidden(items, finished.length - [...done, ...accepted].filter(isKept).length),
  };
  return { summary, lineIds: rendered.map(({ family }) => family.item.id) };
}

/** Null for a closed task, which is never offered or restored. */
export function summarizeTask(task: Task): TaskSummary | null {
  if (task.status === "closed") return null;
  const name = task.titleByAgent
    ? `${task.id} (started by the agent)${forkNote(task)}`
    : taskName(task);
  const content = { name, ...renderItems(task.items, SPELLED_OUT.task).summary };
  const { revision } = task;
  const title = `, task ${name}, revision ${revision}`;
  return { mark: markOf(content), ...content, revision, title };
}
