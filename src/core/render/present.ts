// An item as tool replies, `--json` and the screen give it.

import { isLive, lastChange, saidAt, wasUndone } from "../history/state.ts";
import type { Checks, Judged } from "../items/checks.ts";
import { isRule } from "../items/ids.ts";
import type { Citation, HistoryEntry, Item } from "../items/schema.ts";
import { day, minute } from "../items/text.ts";
import { mask } from "../mask/mask.ts";
import { KIND_LABELS } from "./lines.ts";

interface ShownChange
  extends Pick<HistoryEntry, "at" | "change" | "basis" | "note" | "cites" | "moved"> {
  undone?: true;
}

type Stated =
  | "id"
  | "text"
  | "kind"
  | "basis"
  | "status"
  | "why"
  | "context"
  | "amends"
  | "replaces"
  | "replacedBy";

interface ShownCheck extends Pick<Judged, "result" | "note" | "at" | "stale"> {
  by?: "command";
}

/** These names are a public contract. */
export interface ShownItem extends Pick<Item, Stated> {
  scope: "task" | "project";
  /** A rule that was said in passing. */
  standing?: true;
  /** The day on which a rule was last said, unless it was only imported. */
  said?: string;
  /** A task's item that becomes a rule once the user confirms it. */
  pending?: true;
  /** In the reply to a write: whether the user confirmed the rule, and the note that was stored. */
  confirmed?: boolean;
  note?: string;
  /** A rewind removed the turn that recorded it. */
  undone?: true;
  /** The result that the user had seen when they accepted or reopened it. */
  cites?: Citation;
  /** The agent's claim. */
  check?: ShownCheck;
  /** The user's own shell command that checks it, and that command's last result. */
  command?: string;
  commandCheck?: ShownCheck;
  history?: ShownChange[];
  /** How many older changes `history` leaves out. */
  earlierChanges?: number;
}

interface CheckLine {
  line: string;
  isBroken: boolean;
}

interface View {
  history?: boolean;
  checks?: Map<string, Checks>;
}

function showChange({ at, change, basis, note, cites, moved, undone }: HistoryEntry): ShownChange {
  return { at, change, basis, note, cites, moved, undone: undone ? true : undefined };
}

export function showCheck({ result, note, at, stale, command }: Judged): ShownCheck {
  return { result, note, at, stale, by: command ? "command" : undefined };
}

export function present(item: Item, view: View = {}): ShownItem {
  const { id, text, kind, basis, status, why, context, exception, replacedBy } = item;
  const replaces = [...(item.replaces ?? []), ...(exception?.replaces ?? [])];
  const said = isRule(id) && saidAt(item);
  const { claim, run } = view.checks?.get(id) ?? {};
  return {
    id,
    context,
    text,
    kind,
    basis,
    scope: isRule(id) ? "project" : "task",
    standing: item.passing || undefined,
    said: said ? day(said) : undefined,
    status,
    why,
    amends: item.amends ?? exception?.amends,
    replaces: replaces.length ? replaces : undefined,
    replacedBy,
    pending: (item.pending && isLive(item)) || undefined,
    undone: wasUndone(item) ? true : undefined,
    cites: lastChange(item)?.cites,
    check: claim && showCheck(claim),
    command: item.command && mask(item.command),
    commandCheck: run && showCheck(run),
    history: view.history ? item.history.map(showChange) : undefined,
  };
}

function statusRemark({ status, kind, replacedBy, undone }: ShownItem): string {
  if (undone) return "undone by a rewind";
  if (status === "done") return kind === "question" ? "answered" : "done, awaiting you";
  if (status === "replaced") return `replaced by ${replacedBy}`;
  return status === "open" ? "" : status;
}

function ruleRemark({ scope, standing, said }: ShownItem): string {
  if (scope === "task") return "";
  if (!said) return "imported";
  return standing ? `said in passing ${said}` : `confirmed, said ${said}`;
}

/** What sets an item apart from an open statement by the user. */
export function remarksOn(item: ShownItem): string[] {
  return [
    { user: "", agent: "agent's guess", evidence: "from evidence" }[item.basis],
    statusRemark(item),
    ruleRemark(item),
    item.amends ? `amends ${item.amends}` : "",
    item.replaces ? `replaces ${item.replaces.join(", ")}` : "",
    item.pending ? "pending" : "",
  ].filter(Boolean);
}

/** An item's kind and words, for a person to read. */
export function wording(item: Pick<Item, "kind" | "text" | "why" | "context">): string {
  const context = item.context ? ` [${item.context}]` : "";
  return `${KIND_LABELS[item.kind]}${context}: ${item.text}${item.why ? ` (why: ${item.why})` : ""}`;
}

/** One line for a person to read. */
export function describe(item: ShownItem): string {
  const remarks = remarksOn(item).join("; ");
  return `${item.id} ${wording(item)}${remarks && ` [${remarks}]`}${item.note ? ` (note: ${item.note})` : ""}`;
}

/** Who made a check and when, and whether the work has changed since. */
export function checkHeading({ by, at, stale }: ShownCheck): string {
  return `${by ? "Check by command" : "The agent's check"}, ${minute(at)}${stale ? " (stale)" : ""}`;
}

export const describeCheck = (check: ShownCheck): string =>
  `${checkHeading(check)}: ${check.result}. ${check.note}`;

/** The lines below an item: its command, that command's result, and the agent's claim. */
export function checkLines({ command, commandCheck, check }: ShownItem): CheckLine[] {
  const checks = [commandCheck, check].filter((each) => !!each);
  return [
    ...(command ? [{ line: `Command: ${command}`, isBroken: false }] : []),
    ...checks.map((each) => ({ line: describeCheck(each), isBroken: each.result === "broken" })),
  ];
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

export const itemMatches = (query: string | undefined, item: Item): boolean =>
  matches(query, item.id, item.text, item.why, item.context);
