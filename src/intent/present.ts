import { awaitsUser, proposalOf } from "./confirm.ts";
import { KIND_LABELS } from "./render.ts";
import type { Change, Citation, Item, Status } from "./schema.ts";
import { asHeld, isLive, isRule } from "./sheet.ts";

/** An item as tool replies and `--json` give it. These names are a public contract. */
export interface ShownItem extends Pick<Item, "id" | "text" | "kind" | "basis" | "status" | "why" | "replaces" | "replacedBy"> {
  scope: "task" | "project";
  /** A project rule, or a change to one, that the user has not confirmed. */
  pending?: true;
  /** The status that a pending change would give it. */
  proposed?: Status;
  /** The result that the user had seen when they accepted or reopened it. */
  cites?: Citation;
  history?: Change[];
}

export function present(stored: Item, options: { holder?: string; history?: boolean } = {}): ShownItem {
  // A pending rule is nothing but what its holders make of it.
  const item = stored.heldBy ? asHeld(stored, options.holder) : stored;
  const { id, text, kind, basis, status, why, replaces, replacedBy } = item;
  const pending = (item.heldBy && isLive(item)) || awaitsUser(item, options.holder) ? true : undefined;
  const shown = { id, text, kind, basis, scope: isRule(id) ? ("project" as const) : ("task" as const), status, why, replaces, replacedBy };
  const proposed = proposalOf(item, options.holder)?.change;
  return { ...shown, pending, proposed, cites: item.history.at(-1)?.cites, history: options.history ? item.history : undefined };
}

/** What sets an item apart from an open statement by the user. */
export function remarksOn(item: ShownItem): string[] {
  const status = {
    open: "",
    done: "done, awaiting you",
    accepted: "accepted",
    dropped: "dropped",
    replaced: `replaced by ${item.replacedBy}`,
  };
  return [
    { user: "", agent: "agent's guess", evidence: "from evidence" }[item.basis],
    status[item.status],
    item.replaces ? `replaces ${item.replaces.join(", ")}` : "",
    item.proposed ? `${item.proposed === "open" ? "reopened" : item.proposed} in one task, unconfirmed` : item.pending ? "pending" : "",
  ].filter(Boolean);
}

/** One line for a person to read. */
export function describe(item: ShownItem): string {
  const remarks = remarksOn(item).join("; ");
  return `${item.id} ${KIND_LABELS[item.kind]}: ${item.text}${item.why ? ` (why: ${item.why})` : ""}${remarks && ` [${remarks}]`}`;
}

/** Whether every word of a query is somewhere in the fields, whatever the case. */
export function matches(query: string | undefined, ...fields: (string | undefined)[]): boolean {
  if (!query) return true;
  const plain = (text: string): string => text.normalize("NFKC").toLowerCase();
  const haystack = plain(fields.join(" "));
  return plain(query)
    .split(/\s+/)
    .every((word) => haystack.includes(word));
}
