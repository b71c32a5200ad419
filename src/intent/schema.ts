import * as v from "valibot";
import { clean } from "./text.ts";

/** Text limits count code points, after folding and masking. `raw` leaves room for a pasted private key. */
export const LIMITS = { text: 500, why: 300, title: 80, raw: 20_000, batch: 20, replaces: 50, items: 5000 };

export const KINDS = ["goal", "constraint", "criterion", "preference", "rejected", "question"] as const;

export const Kind = v.picklist(KINDS);
export const Basis = v.picklist(["user", "agent", "evidence"]);
export const Status = v.picklist(["open", "done", "accepted", "replaced", "dropped"]);
export const TaskId = v.pipe(v.string(), v.regex(/^t[1-9]\d{0,8}$/, "must be a task id such as t3"));
export const ItemId = v.pipe(v.string(), v.regex(/^(?:p|t[1-9]\d{0,8}\.)[1-9]\d{0,8}$/, "must be an item id such as t3.1 or p2"));
export const SheetOrItemId = v.pipe(v.string(), v.regex(/^(?:[pt]|t[1-9]\d{0,8}\.)[1-9]\d{0,8}$/, "must be an id such as t3, t3.1 or p2"));

/** A text field on its way in: folded, masked and limited. */
export function cleanText(max: number, min: number = 1): v.GenericSchema<string> {
  const tooLong = `must be at most ${max} characters; shorten it or split it into separate statements`;
  return v.pipe(
    v.string(),
    v.maxLength(LIMITS.raw, tooLong),
    v.transform(clean),
    v.minLength(min, "must not be empty"),
    v.check((text) => [...text].length <= max, tooLong),
    v.metadata({ maxLength: max }),
  );
}

export const Draft = v.strictObject({
  text: v.pipe(cleanText(LIMITS.text), v.description("One statement in the user's own words, qualifiers kept")),
  kind: v.pipe(Kind, v.description("criterion: done when. rejected: an approach ruled out. question: an unknown or a conflict")),
  basis: v.pipe(Basis, v.description("user: they said it. agent: your inference. evidence: a tool or document showed it")),
  scope: v.optional(v.pipe(v.picklist(["task", "project"]), v.description("project: a rule for every chat here; the user confirms it"))),
  why: v.optional(cleanText(LIMITS.why, 0)),
  replaces: v.optional(
    v.pipe(v.array(ItemId), v.maxLength(LIMITS.replaces, `must hold at most ${LIMITS.replaces} ids`), v.description("Ids this supersedes")),
  ),
});

/** A time that `Date` can print. */
const Time = v.pipe(v.number(), v.minValue(0), v.maxValue(8e15));
const Citation = v.object({ event: v.optional(v.string()), hash: v.string(), at: Time });

const Change = v.object({
  at: Time,
  change: v.picklist(["recorded", "promoted", "confirmed", ...Status.options]),
  basis: Basis,
  note: v.optional(v.string()),
  cites: v.optional(Citation),
  /** Replaced by the same words, between a task and the rules: it was not lifted. */
  moved: v.optional(v.boolean()),
});

/** A change to a project rule that holds for one task or chat until the user confirms it. */
const Proposal = v.object({ ...Change.entries, change: Status, holder: v.string(), by: v.optional(ItemId) });

export const Item = v.object({
  id: ItemId,
  text: v.string(),
  kind: Kind,
  basis: Basis,
  status: Status,
  why: v.optional(v.string()),
  replaces: v.optional(v.array(ItemId)),
  replacedBy: v.optional(ItemId),
  history: v.array(Change),
  /** Set while a project rule is pending: the tasks, or chats without one, where it is in force. */
  heldBy: v.optional(v.array(v.string())),
  proposals: v.optional(v.array(Proposal)),
});

/** A numbered list of items: a project's rules (id `p`), or a task. `next` never goes back, so ids are not reused. */
export const Sheet = v.object({ id: v.string(), next: v.pipe(v.number(), v.safeInteger(), v.minValue(1)), items: v.array(Item) });

export const Task = v.object({
  ...Sheet.entries,
  id: TaskId,
  title: v.string(),
  status: v.picklist(["open", "closed"]),
  worktree: v.string(),
  startedAt: Time,
  startedBy: v.optional(v.string()),
});

export type Kind = v.InferOutput<typeof Kind>;
export type Basis = v.InferOutput<typeof Basis>;
export type Status = v.InferOutput<typeof Status>;
export type Draft = v.InferOutput<typeof Draft>;
export type Citation = v.InferOutput<typeof Citation>;
export type Change = v.InferOutput<typeof Change>;
export type Proposal = v.InferOutput<typeof Proposal>;
export type Item = v.InferOutput<typeof Item>;
export type Sheet = v.InferOutput<typeof Sheet>;
export type Task = v.InferOutput<typeof Task>;
