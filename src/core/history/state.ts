// An item's status, basis, reason, links and holders are one function of its history. Every change
// and every undoing goes through `withHistory`.
import type { Holder, ItemId } from "../items/ids.ts";
import type { Basis, HistoryEntry, Item, Status } from "../items/schema.ts";

interface State {
  /** Undefined while no entry asks for the item. */
  status?: Status;
  basis?: Basis;
  why?: string;
  replaces: ItemId[];
  replacedBy?: ItemId;
  holders: Holder[];
  standing?: boolean;
  /** It has ended only because the item that it amends has. */
  isFollowing?: boolean;
}

/** Goes before the agent's reason in the note with which a guess becomes the user's. */
export const EARLIER_REASON = "The reason given before: ";

export const isLive = ({ status }: { status?: Status }): boolean =>
  status === "open" || status === "done";

export const stands = ({ undone, change }: HistoryEntry): boolean => !undone && change !== "undone";

/** The newest change that no rewind has undone. */
export const lastChange = (item: Item): HistoryEntry | undefined => item.history.findLast(stands);

/** Whether an entry says the item's words. The agent's note on an item does not. */
export const isStatement = ({ change, basis, holder }: HistoryEntry): boolean =>
  ["recorded", "promoted", "confirmed"].includes(change) ||
  (change === "restated" && (basis === "user" || !!holder));

function afterStatement(state: State, { change, basis, holder }: HistoryEntry): State {
  // The agent's reason, and how far its guess was to reach, do not become the user's.
  const isPromoted = basis === "user" && state.basis !== "user";
  const next = isPromoted ? { ...state, why: undefined, holders: [], standing: undefined } : state;
  const reopens = !state.status || (change === "restated" && !holder);
  return {
    ...next,
    ...(reopens && { status: "open", replacedBy: undefined, isFollowing: false }),
    basis: isPromoted ? basis : (state.basis ?? basis),
    holders: holder ? [...next.holders, holder] : next.holders,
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

export function stateAfter(entries: HistoryEntry[]): State {
  let state: State = { replaces: [], holders: [] };
  for (const entry of entries.filter(stands)) {
    if (isStatement(entry)) state = afterStatement(state, entry);
    else if (entry.change !== "restated") state = afterStatus(state, entry);
    if (entry.why) state = { ...state, why: entry.why };
    if (entry.standing !== undefined) state = { ...state, standing: entry.standing };
    if (entry.replaces) state = { ...state, replaces: [...state.replaces, ...entry.replaces] };
  }
  return state;
}

/** Whether a rewind took an item away altogether. The chat's history no longer mentions it. */
export const wasUndone = (item: Item): boolean =>
  item.history.some(({ undone }) => undone) && !stateAfter(item.history).status;

/** An item's history, with what older releases kept only on the item put into its entries. */
export function fullHistory(item: Item): HistoryEntry[] {
  const history = [...item.history];
  const fill = (at: number, fields: Partial<HistoryEntry>): void => {
    if (history[at]) history[at] = { ...fields, ...history[at] };
  };
  const lastWhere = (test: (entry: HistoryEntry) => unknown): number =>
    history.findLastIndex((entry) => stands(entry) && test(entry));
  const promotion = history.find(({ change }) => change === "promoted");
  const statement = Math.max(
    0,
    lastWhere(({ change }) => change === "promoted"),
  );

  if (item.why && !history.some(({ why }) => why === item.why))
    fill(
      Math.max(
        statement,
        lastWhere(({ addsWhy }) => addsWhy),
      ),
      { why: item.why },
    );
  if (promotion?.note) fill(0, { why: promotion.note.replace(EARLIER_REASON, "") });
  const replaces = item.replaces?.filter(
    (id) => !history.some((entry) => entry.replaces?.includes(id)),
  );
  if (replaces?.length) fill(0, { replaces });
  if (item.replacedBy)
    fill(
      lastWhere(({ change }) => change === "replaced"),
      { by: item.replacedBy },
    );
  const [holder] = unnamedHolders(item, history);
  if (holder) fill(statement, { holder });
  return history;
}

const unnamedHolders = ({ heldBy = [] }: Item, history: HistoryEntry[]): Holder[] =>
  heldBy.filter((holder) => !history.some((entry) => entry.holder === holder));

/** An item as a history leaves it. One that nothing asks for keeps its words, and is dropped. */
export function withHistory(item: Item, history: HistoryEntry[]): Item {
  const now = stateAfter(history);
  // If only changes to it are left, it is still the item that was first recorded.
  const [first, ...rest] = history as [HistoryEntry];
  const opening = history.find((entry) => stands(entry) && stateAfter([entry]).status);
  const isStated = opening && isStatement(opening);
  const { basis, why, replaces, holders, standing } = isStated
    ? now
    : stateAfter([{ ...first, undone: undefined }, ...rest]);
  const isPending = item.heldBy && !history.some(({ change }) => change === "confirmed");
  return {
    ...item,
    basis: basis ?? item.basis,
    status: now.status ?? "dropped",
    why,
    replaces: replaces.length ? [...new Set(replaces)] : undefined,
    replacedBy: now.replacedBy,
    heldBy: isPending ? [...new Set([...unnamedHolders(item, history), ...holders])] : undefined,
    standing: standing || undefined,
    history,
  };
}

export const withEntry = (item: Item, entry: HistoryEntry): Item =>
  withHistory(item, [...fullHistory(item), entry]);

/** Amendments end and return with the item that they amend, which always comes before them. */
export function followingBases(items: Item[], rev?: number): Item[] {
  const settled = new Map<ItemId | undefined, Item>();
  const follow = (item: Item): Item => {
    const base = settled.get(item.amends);
    if (!base) return item;
    const holds = isLive(base) || wasUndone(base);
    if (holds ? isLive(item) || !stateAfter(item.history).isFollowing : !isLive(item)) return item;
    const { at = 0, basis = "user", rev: ofBase } = lastChange(base) ?? {};
    const change = holds ? "open" : base.status;
    return withEntry(item, {
      at,
      rev: rev ?? ofBase,
      change,
      basis,
      by: base.replacedBy,
      follows: true,
    });
  };
  for (const item of items) settled.set(item.id, follow(item));
  return [...settled.values()];
}
