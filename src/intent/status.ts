import { Refusal } from "./refusal.ts";
import type { Basis, Change, Item, Proposal, Sheet, Status } from "./schema.ts";
import { type Actor, asHeld, canBeDone, findItem, isLive, isRule, isShared, requireUser, saysTheSame, withItem } from "./sheet.ts";

export interface StatusChange {
  id: string;
  status: Status;
  basis: Basis;
  note?: string;
  /** The item that replaces it. */
  by?: string;
  moved?: true;
}

export function withProposals(item: Item, proposals: Proposal[] | undefined): Item {
  return { ...item, proposals: proposals?.length ? proposals : undefined };
}

/** Sets a status for every reader, which settles any unconfirmed change to the item. */
export function settle(item: Item, { at, change, basis, note, cites, moved }: Change & { change: Status }, by?: string): Item {
  return {
    ...item,
    status: change,
    replacedBy: by,
    proposals: undefined,
    history: [...item.history, { at, change, basis, note, cites, moved }],
  };
}

/** Keeps an item from coming into force beside another that says the same. */
export function refuseTwin(item: Item, others: Item[]): void {
  const twin = others.find((each) => each.id !== item.id && saysTheSame(each, item) && !each.heldBy && isLive(each));
  if (twin) throw new Refusal("bad_status", `${item.id} says the same as ${twin.id}, which is live. Use that item.`);
}

function guard(sheet: Sheet, item: Item, { status, basis }: StatusChange, holder?: string): void {
  const refuse = (reason: string): never => {
    throw new Refusal("bad_status", `${item.id} ${reason}`);
  };
  if (status === "accepted") requireUser(item, basis, "accept");
  if (item.basis === "user") {
    const agentMay = !isRule(item.id) && (status === "done" || (status === "open" && item.status === "done"));
    if (!agentMay)
      requireUser(item, basis, { open: "reopen", done: "finish", accepted: "accept", replaced: "replace", dropped: "drop" }[status]);
  }
  if (status === "done" && !canBeDone(item.kind)) {
    refuse("is not a goal or criterion, so it cannot be done. If it no longer applies, drop or replace it.");
  }
  if (status !== "open" && status !== "dropped" && !isLive(item)) {
    refuse(
      item.replacedBy ? `is already replaced by ${item.replacedBy}. Change that item instead.` : `is ${item.status}. Reopen it first.`,
    );
  }
  if (status === "open" && !isLive(item)) {
    refuseTwin(
      item,
      sheet.items.map((each) => asHeld(each, holder)),
    );
  }
}

/** When a pending rule ends, what it would have replaced passes to its own replacement, or is back in force. */
export function passOnProposals<S extends Sheet>(sheet: S, from: string, to?: string): S {
  const pass = (proposal: Proposal): Proposal[] => (proposal.by !== from ? [proposal] : to ? [{ ...proposal, by: to }] : []);
  return { ...sheet, items: sheet.items.map((item) => (item.proposals ? withProposals(item, item.proposals.flatMap(pass)) : item)) };
}

/** Moves an item to another status. Repeating a change returns the same sheet. */
export function changeStatus<S extends Sheet>(sheet: S, request: StatusChange, { at, holder, cites }: Actor): S {
  const { id, status, basis, note, by, moved } = request;
  const item = findItem(sheet, id, holder);
  const held = asHeld(item, holder);
  if (held.status === status && held.replacedBy === by) return sheet;
  // A change that is still unconfirmed may be swapped for another.
  guard(sheet, held !== item && status !== "open" && isLive(item) ? item : held, request, holder);
  const change = { at, change: status, basis, note, moved, cites: status === "accepted" || status === "open" ? cites : undefined };
  if (holder !== undefined && isShared(item, holder)) {
    const others = (item.proposals ?? []).filter((proposal) => proposal.holder !== holder);
    return withItem(sheet, withProposals(item, status === item.status ? others : [...others, { ...change, holder, by }]));
  }
  const settled = settle(item, change, by);
  return item.heldBy && !isLive(settled) ? passOnProposals(withItem(sheet, settled), id, by) : withItem(sheet, settled);
}
