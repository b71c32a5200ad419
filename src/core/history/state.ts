// An item's status, basis, reason and links are one function of its history. Every change and every
// undoing goes through `withHistory`.
import type { HistoryEntry, Item, Status } from "../items/schema.ts";

type Derived = "status" | "basis" | "why" | "replaces" | "replacedBy";

/** `status` is undefined while no entry asks for the item. */
interface State extends Partial<Pick<Item, Derived | "passing" | "pending" | "exception">> {
  /** It has ended only because the item that it amends has. */
  isFollowing?: boolean;
}

/** Goes before the agent's reason in the note with which a guess becomes the user's. */
export const EARLIER_REASON = "The reason given before: ";

export const isLive = ({ status }: { status?: Status }): boolean =>
  status === "open" || status === "done";

/** Whether an entry still counts: no rewind has undone it, and it is not the note of a rewind. */
export const survives = ({ undone, change }: HistoryEntry): boolean =>
  !undone && change !== "undone";

/** The newest change that no rewind has undone. */
export const lastChange = (item: Item): HistoryEntry | undefined => item.history.findLast(survives);

/** Whether an entry says the item's words. The agent's note on an item does not. */
export const isStatement = ({ change, basis }: HistoryEntry): boolean =>
  ["recorded", "promoted", "confirmed"].includes(change) ||
  (change === "restated" && basis === "user");

/** When an item's words were last said. Undefined if only a file has said them. */
export function saidAt({ history, imported }: Item): number | undefined {
  const isSaying = (entry: HistoryEntry, at: number): boolean =>
    survives(entry) &&
    isStatement(entry) &&
    entry.change !== "confirmed" &&
    !(imported && at === 0);
  // An item that a rewind undid has been said again if the user has reopened it.
  return (history.findLast(isSaying) ?? (imported ? undefined : history.findLast(survives)))?.at;
}

function afterStatement(state: State, { change, basis }: HistoryEntry): State {
  // The agent's reason, and how far its guess was to reach, do not become the user's.
  const isPromoted = basis === "user" && state.basis !== "user";
  const reopens = !state.status || change === "restated";
  return {
    ...state,
    ...(isPromoted && { why: undefined, pending: undefined, exception: undefined }),
    ...(reopens && { status: "open", replacedBy: undefined, isFollowing: false }),
    ...(change === "confirmed" && { passing: undefined }),
    basis: isPromoted ? basis : (state.basis ?? basis),
  };
}

function afterStatus(state: State, { change, basis, by, follows }: HistoryEntry): State {
  const status = change as Status;
  const applies = follows
    ? status === "open"
      ? state.isFollowing
      : isLive(state)
    : state.status || (basis === "user" && status !== "done");
  const isFollowing = follows && status !== "open";
  return applies ? { ...state, status, replacedBy: by, isFollowing } : state;
}

function stateAfter(entries: HistoryEntry[]): State {
  let state: State = {};
  for (const entry of entries.filter(survives)) {
    if (isStatement(entry)) state = afterStatement(state, entry);
    else if (entry.change !== "restated") state = afterStatus(state, entry);
    state.why = entry.why || state.why;
    state.passing = entry.passing ?? state.passing;
    state.pending = entry.pending ?? state.pending;
    state.exception = entry.exception ?? state.exception;
    if (entry.replaces?.length)
      state.replaces = [...new Set([...(state.replaces ?? []), ...entry.replaces])];
  }
  return state;
}

/** Whether a rewind took an item away altogether. The chat's history no longer mentions it. */
export const wasUndone = (item: Item): boolean =>
  item.history.some(({ undone }) => undone) && !stateAfter(item.history).status;

/** An item as a history leaves it. One that nothing asks for keeps its words, and is dropped. */
export function withHistory(item: Item, history: HistoryEntry[]): Item {
  const now = stateAfter(history);
  // If a rewind undid the recording and left a later change, the item is as it was first recorded.
  const [first, ...rest] = history as [HistoryEntry];
  const opening = history.find((entry) => stateAfter([entry]).status);
  const asFirstRecorded = stateAfter([{ ...first, undone: undefined }, ...rest]);
  const stated = opening && isStatement(opening) ? now : asFirstRecorded;
  return {
    ...item,
    basis: stated.basis ?? item.basis,
    status: now.status ?? "dropped",
    why: stated.why,
    replaces: stated.replaces,
    replacedBy: now.replacedBy,
    // Only a yes confirms a rule, so undoing the entry that recorded it does not.
    passing: asFirstRecorded.passing,
    pending: stated.pending || undefined,
    exception: stated.exception,
    history,
  };
}

export const withEntry = (item: Item, entry: HistoryEntry): Item =>
  withHistory(item, [...item.history, entry]);

/** An amendment ends and returns with `base`, the item that it amends. */
export function following(item: Item, base: Item, rev: number): Item {
  const holds = isLive(base) || wasUndone(base);
  if (holds ? isLive(item) || !stateAfter(item.history).isFollowing : !isLive(item)) return item;
  const { at = 0, basis = "user" } = lastChange(base) ?? {};
  const change = holds ? "open" : base.status;
  return withEntry(item, { at, rev, change, basis, by: base.replacedBy, follows: true });
}
