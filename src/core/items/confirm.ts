// The user's yes: to an agent's guess, or to a rule that was said in passing.
import { EARLIER_REASON, withEntry } from "../history/state.ts";
import type { Draft } from "./draft.ts";
import type { ItemId } from "./ids.ts";

/** The agent's reason for a guess moves into the history, and so out of the snapshot. */
export function confirm(draft: Draft, id: ItemId, at: number): void {
  const item = draft.find(id);
  const entry = { at, rev: draft.rev, basis: "user" } as const;
  const note = item.why && EARLIER_REASON + item.why;
  if (item.basis !== "user") draft.put(withEntry(item, { ...entry, change: "promoted", note }));
  if (item.passing) draft.put(withEntry(item, { ...entry, change: "confirmed" }));
}
