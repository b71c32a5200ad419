// What is stored. docs/storage.md describes each field.
import * as v from "valibot";

/** Text limits count code points, after folding and masking. `raw` has room for a private key. */
export const LIMITS = {
  text: 500,
  why: 300,
  context: 300,
  title: 80,
  raw: 20_000,
  batch: 20,
  updates: 100,
  replaces: 50,
  items: 5000,
};

export const KINDS = [
  "goal",
  "constraint",
  "criterion",
  "preference",
  "rejected",
  "question",
] as const;

const idMatching = (pattern: RegExp, example: string): v.GenericSchema<string> =>
  v.pipe(v.string(), v.regex(pattern, `must be ${example}`));

export const Kind = v.picklist(KINDS);
export const Basis = v.picklist(["user", "agent", "evidence"]);
export const Status = v.picklist(["open", "done", "accepted", "replaced", "dropped"]);
export const CheckResult = v.picklist(["met", "broken", "unknown"]);
export const TaskId = idMatching(/^t[1-9]\d{0,8}$/, "a task id such as t3");
export const ItemId = idMatching(
  /^(?:p|t[1-9]\d{0,8}\.)[1-9]\d{0,8}$/,
  "an item id such as t3.1 or p2",
);
export const TaskOrItemId = idMatching(
  /^(?:[pt]|t[1-9]\d{0,8}\.)[1-9]\d{0,8}$/,
  "an id such as t3, t3.1 or p2",
);

/** A time that `Date` can print. */
const Time = v.pipe(v.number(), v.minValue(0), v.maxValue(8e15));
const Citation = v.object({ event: v.optional(v.string()), hash: v.string(), at: Time });

/** What every entry of a history has. */
const Dated = v.object({
  at: Time,
  /** The revision that made it. Format 1 has none. */
  rev: v.optional(v.number()),
  /** The revision in which a rewind undid it. */
  undone: v.optional(v.number()),
});

const HistoryEntry = v.object({
  ...Dated.entries,
  change: v.picklist([
    "recorded",
    "restated",
    "promoted",
    "confirmed",
    "undone",
    ...Status.options,
  ]),
  basis: Basis,
  note: v.optional(v.string()),
  cites: v.optional(Citation),
  /** The item that replaced it. */
  by: v.optional(ItemId),
  /** Replaced by the same words, between a task and the rules: it was not withdrawn. */
  moved: v.optional(v.boolean()),
  /** It came about because the item that this one amends had the same change. */
  follows: v.optional(v.boolean()),
  /** What saying the item again added to it: its reason, or a holder. */
  addsWhy: v.optional(v.boolean()),
  holder: v.optional(v.string()),
});

/** A change to a project rule that holds for one task or chat until the user confirms it. */
const PendingChange = v.object({ ...HistoryEntry.entries, change: Status, holder: v.string() });

export const Item = v.object({
  id: ItemId,
  text: v.string(),
  kind: Kind,
  basis: Basis,
  status: Status,
  why: v.optional(v.string()),
  context: v.optional(v.string()),
  amends: v.optional(ItemId),
  replaces: v.optional(v.array(ItemId)),
  replacedBy: v.optional(ItemId),
  history: v.array(HistoryEntry),
  /** Set while a project rule is pending: the tasks, or chats without one, where it is in force. */
  heldBy: v.optional(v.array(v.string())),
  /** Oldest first. Each holder's last one counts. */
  proposals: v.optional(v.array(PendingChange)),
  /** A keyed hash of the words before masking, which tells apart items that it made look alike. */
  unmasked: v.optional(v.string()),
  /** The user overruled masking. */
  exact: v.optional(v.boolean()),
  /** Hashes of the names of the files that it was imported from or exported to. */
  sources: v.optional(v.array(v.string())),
});

/** A revision that a chat made, and that a rewind of that chat may undo. */
const Authorship = v.object({
  rev: v.number(),
  at: Time,
  chat: v.string(),
  /** How many compactions the chat had had, if Codex said. */
  window: v.optional(v.number()),
  /** In the rules: the revision that the chat was told afterwards. */
  told: v.optional(v.number()),
});

/** A project's rules (id `p`), or a task. `next` never goes back, so ids are not reused. */
export const ItemList = v.object({
  id: v.string(),
  next: v.pipe(v.number(), v.safeInteger(), v.minValue(1)),
  items: v.array(Item),
  revision: v.optional(v.number(), 0),
  writes: v.optional(v.array(Authorship)),
  /** In the rules: the holders that are closed tasks. */
  closed: v.optional(v.array(v.string())),
});

/** A change to a task's own title or status, with what they were before it. */
const TaskChange = v.object({
  ...Dated.entries,
  title: v.optional(v.string()),
  titleByAgent: v.optional(v.boolean()),
  status: v.optional(v.picklist(["open", "closed"])),
  started: v.optional(v.boolean()),
});

/** The agent's claim that the work on a task meets an item or a rule, or does not. */
const Check = v.object({ ...Dated.entries, id: ItemId, result: CheckResult, note: v.string() });

export const Task = v.object({
  ...ItemList.entries,
  id: TaskId,
  title: v.string(),
  /** The title was given in a turn without the user, so no snapshot shows it. */
  titleByAgent: v.optional(v.boolean()),
  status: v.picklist(["open", "closed"]),
  worktree: v.string(),
  startedAt: Time,
  startedBy: v.optional(v.string()),
  /** For a fork's copy: the tasks that it descends from. */
  copyOf: v.optional(v.array(TaskId)),
  history: v.optional(v.array(TaskChange)),
  checks: v.optional(v.array(Check)),
});

export type Kind = v.InferOutput<typeof Kind>;
export type Basis = v.InferOutput<typeof Basis>;
export type Status = v.InferOutput<typeof Status>;
export type Citation = v.InferOutput<typeof Citation>;
export type Dated = v.InferOutput<typeof Dated>;
export type HistoryEntry = v.InferOutput<typeof HistoryEntry>;
export type PendingChange = v.InferOutput<typeof PendingChange>;
export type Item = v.InferOutput<typeof Item>;
export type Authorship = v.InferOutput<typeof Authorship>;
export type ItemList = v.InferOutput<typeof ItemList>;
export type Check = v.InferOutput<typeof Check>;
export type Task = v.InferOutput<typeof Task>;
