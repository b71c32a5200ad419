// Moving an item from one status to another.
import { Refusal } from "../../base/refusal.ts";
import { isLive, lastChange, survives, wasUndone, withEntry } from "../history/state.ts";
import type { Draft } from "./draft.ts";
import { type ItemId, isRule } from "./ids.ts";
import type { Warrant } from "./input.ts";
import { type Actor, canBeDone, isConfirmedRule, laterWordings, requireUser } from "./list.ts";
import type { Basis, HistoryEntry, Item, Status } from "./schema.ts";
import { day } from "./text.ts";

export interface StatusChange {
  id: ItemId;
  status: Status;
  basis: Basis;
  note?: string;
  /** The item that replaces it. */
  by?: ItemId;
  moved?: boolean;
  warrant?: Warrant;
}

const VERBS: Record<Status, string> = {
  open: "reopen",
  done: "finish",
  accepted: "accept",
  replaced: "replace",
  dropped: "drop",
};

/** The person at the command line has said yes by running the command. */
export function requireYes({ id }: Item, warrant: Warrant | undefined, actor: Actor): void {
  if (warrant === "yes" || !actor.chat) return;
  const message = `A change to the rule ${id} needs the user's yes, so nothing was changed.`;
  throw new Refusal("not_confirmed", message, "Repeat the call to ask them.");
}

/** The amendments that end or return with the item take the same authority as it does. */
function requireAuthority(draft: Draft, item: Item, change: StatusChange, actor: Actor): void {
  const { status, basis, warrant } = change;
  if (status === "accepted") requireUser(item, basis, "accept");
  const isProgress = status === "done" || (status === "open" && item.status === "done");
  if (isProgress && !isRule(item.id)) return;
  const followers = draft.amendmentsOf(item.id).filter((it) => isLive(it) !== isLive({ status }));
  for (const each of [item, ...followers]) {
    if (each.basis === "user") requireUser(each, basis, VERBS[status]);
    const weakensConfirmed = isConfirmedRule(each) && isLive(each) && status !== "open";
    const revivesRule = isRule(each.id) && !isLive(each) && status === "open";
    if (weakensConfirmed || revivesRule) requireYes(each, warrant, actor);
  }
}

function requireSense(draft: Draft, item: Item, status: Status): void {
  const refuse = (reason: string): never => {
    throw new Refusal("bad_status", `${item.id} ${reason}`);
  };
  if (status === "done" && !canBeDone(item.kind)) {
    refuse(
      "is not a goal, criterion or question, so it cannot be done. If it no longer applies, drop or replace it.",
    );
  }
  if (isLive(item) || status === "dropped") return;
  if (status !== "open") {
    if (item.replacedBy)
      refuse(`is already replaced by ${item.replacedBy}. Change that item instead.`);
    refuse(`is ${item.status}. Reopen it first.`);
  }
  const base = draft.get(item.amends);
  if (base && !isLive(base) && !wasUndone(base))
    refuse(`amends ${base.id}, which has ended. Reopen that item.`);
  const [twin] = draft.twinsOf(item);
  if (twin) refuse(`says the same as ${twin.id}, which is live. Use that item.`);
}

/**
 * Whether the user's word would add nothing to an item. If chat A recorded it and chat B repeats
 * it, that does add something: the item must outlast a rewind of A. So does a rule's new date.
 */
function isSaidAlready(draft: Draft, item: Item, actor: Actor): boolean {
  const last = item.history.findLast((entry) => survives(entry) && entry.change !== "promoted");
  if (!last || last.follows) return false;
  if (isRule(item.id) && isLive(item) && day(last.at) !== day(actor.at)) return false;
  const author = draft.list.writes?.findLast(({ rev }) => rev === last.rev);
  const isOwn = author?.chat === actor.chat && author?.cutAt === (actor.cutAt ?? author?.cutAt);
  return (last.basis === "user" || last.change === "recorded") && (!author || isOwn);
}

/** The item has that status already. A new note, or the user's word from elsewhere, is still kept. */
function repeatStatus(draft: Draft, item: Item, request: StatusChange, actor: Actor): void {
  const { status, basis, note, by, moved, warrant } = request;
  const isUsers = basis === "user" && item.basis === "user";
  // Naming a rule by its id is no proof that the user has said it again.
  if (isRule(item.id) && status === "open" && !warrant) return;
  const isNewNote = !!note && note !== lastChange(item)?.note;
  if (!isNewNote && (!isUsers || isSaidAlready(draft, item, actor))) return;
  const change = basis !== "user" || (isUsers && status === "open") ? "restated" : status;
  const entry = { at: actor.at, rev: draft.rev, change, basis, by, moved } as const;
  draft.put(withEntry(item, { ...entry, note: isNewNote ? note : undefined }));
}

/** Gives an item a status with no check of who asks. Its amendments follow. */
export function setStatus(draft: Draft, id: ItemId, entry: Omit<HistoryEntry, "rev">): void {
  draft.put(withEntry(draft.find(id), { ...entry, rev: draft.rev }));
  draft.updateAmendmentsOf(id);
}

/** Ends an item in favour of `by`, which has the same words. */
export const moveInto = (draft: Draft, id: ItemId, by: ItemId, at: number): void =>
  setStatus(draft, id, { at, change: "replaced", basis: "user", by, moved: true });

/**
 * Moves an item to another status. Repeating a change adds nothing.
 * @throws If the change makes no sense, or needs the user's word or their yes and lacks it.
 */
export function changeStatus(draft: Draft, request: StatusChange, actor: Actor): void {
  const { id, status, basis, note, by, moved } = request;
  const item = draft.find(id);
  if (item.status === status && item.replacedBy === by) {
    repeatStatus(draft, item, request, actor);
    return;
  }
  requireAuthority(draft, item, request, actor);
  requireSense(draft, item, status);
  const cites = status === "accepted" || status === "open" ? actor.cites : undefined;
  setStatus(draft, id, { at: actor.at, change: status, basis, note, moved, by, cites });
}

/** Says so if a reopened item now holds beside the one that had replaced it. */
export function warningOnReopening(before: Item, others: Item[]): string[] {
  const byId = new Map<ItemId | undefined, Item>(others.map((item) => [item.id, item]));
  const successor = laterWordings(before, (id) => byId.get(id)).at(-1);
  if (!successor || !isLive(successor)) return [];
  return [
    `${successor.id}, which replaced ${before.id}, is in force too. Drop it if only one should hold.`,
  ];
}
