// What is stored. docs/storage.md describes each field.
import * as v from "valibot";
import type * as Ids from "./ids.ts";

/** Text limits count code points, after folding and masking. `raw` has room for a private key. */
export const LIMITS = {
  text: 500,
  why: 300,
  context: 300,
  title: 80,
  command: 1000,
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

const idMatching = <Id extends string>(pattern: RegExp, example: string): v.GenericSchema<Id> =>
  v.pipe(v.string(), v.regex(pattern, `must be ${example}`)) as unknown as v.GenericSchema<Id>;
const anyId = <Id extends string>(): v.GenericSchema<Id> =>
  v.string() as unknown as v.GenericSchema<Id>;

export const Kind = v.picklist(KINDS);
export const Basis = v.picklist(["user", "agent", "evidence"]);
export const Status = v.picklist(["open", "done", "accepted", "replaced", "dropped"]);
export const CheckResult = v.picklist(["met", "broken", "unknown"]);
export const TaskIdSchema = idMatching<Ids.TaskId>(/^t[1-9]\d{0,8}$/, "a task id such as t3");
export const ItemIdSchema = idMatching<Ids.ItemId>(
  /^(?:p|t[1-9]\d{0,8}\.)[1-9]\d{0,8}$/,
  "an item id such as t3.1 or p2",
);
export const TaskOrItemIdSchema = idMatching<string>(
  /^(?:[pt]|t[1-9]\d{0,8}\.)[1-9]\d{0,8}$/,
  "an id such as t3, t3.1 or p2",
);

/** A time that `Date` can print. */
const Time = v.pipe(v.number(), v.minValue(0), v.maxValue(8e15));
const Citation = v.object({ event: v.optional(v.string()), hash: v.string(), at: Time });

/** What every entry of a history has. */
const Dated = v.object({
  at: Time,
  /** The revision that made it. */
  rev: v.number(),
  /** The revision in which a rewind undid it. */
  undone: v.optional(v.number()),
});

/** The rules that a task's item corrects. It wins over them in its own task, and nowhere else. */
const Exception = v.object({
  replaces: v.optional(v.array(ItemIdSchema)),
  amends: v.optional(ItemIdSchema),
});

/** What a statement gives an item. The item has each field as its history leaves it. */
const Given = v.object({
  why: v.optional(v.string()),
  replaces: v.optional(v.array(ItemIdSchema)),
  /** A rule that was said in passing, and has not been confirmed. */
  passing: v.optional(v.boolean()),
  /** A task's item that was meant as a rule, and has had neither proof nor a yes. */
  pending: v.optional(v.boolean()),
  exception: v.optional(Exception),
});

export const HistoryEntry = v.object({
  ...Dated.entries,
  ...Given.entries,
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
  by: v.optional(ItemIdSchema),
  /** Replaced by the same words under another id, so it was not withdrawn. */
  moved: v.optional(v.boolean()),
  /** It came about because the item that this one amends had the same change. */
  follows: v.optional(v.boolean()),
});

/** `basis`, `status` and `replacedBy` follow from `history` too. */
export const Item = v.object({
  ...Given.entries,
  id: ItemIdSchema,
  text: v.string(),
  kind: Kind,
  basis: Basis,
  status: Status,
  context: v.optional(v.string()),
  amends: v.optional(ItemIdSchema),
  replacedBy: v.optional(ItemIdSchema),
  history: v.array(HistoryEntry),
  /** The user's shell command that checks it. */
  command: v.optional(v.string()),
  /** By file: a hash of the command on which the file and the item last agreed. */
  fileCommands: v.optional(v.record(v.string(), v.string())),
  /** A file said it first. */
  imported: v.optional(v.boolean()),
  /** A keyed hash of the words before masking, which tells apart items that it made look alike. */
  unmasked: v.optional(v.string()),
  /** The user overruled masking. */
  exact: v.optional(v.boolean()),
  /** A mark for each file that held it when that was last read or written. See sources.ts. */
  sources: v.optional(v.array(v.string())),
});

/** Where a chat stood when it did something. The two times are only compared for being equal. */
const Stamp = v.object({
  at: Time,
  /** How many compactions it had had, if Codex said, and when the last was, or 0. */
  window: v.optional(v.number()),
  compactedAt: v.number(),
  /** The rewind or fork that it had yet to sync. */
  cutAt: v.optional(v.number()),
});

/** A revision that a chat made, and that a rewind of that chat may undo. */
export const Authorship = v.object({
  ...Stamp.entries,
  rev: v.number(),
  chat: anyId<Ids.ChatId>(),
  /** In the rules: the chat's own revision after this write, by which a rewind places it. */
  chatRevision: v.optional(v.number()),
});

/**
 * From this revision on, a chat worked on this task, or on none. A chat's revisions only rise,
 * whatever its task, so one number says where in its history a rewind fell.
 */
export const TaskPeriod = v.object({
  ...Stamp.entries,
  revision: v.number(),
  project: anyId<Ids.ProjectId>(),
  task: v.optional(TaskIdSchema),
  /** In a fork: the chat whose period this was. Its task is copied before it is worked on. */
  of: v.optional(anyId<Ids.ChatId>()),
  /** The task that the chat was carrying until then. */
  carried: v.optional(TaskIdSchema),
});

/** The content of a worktree: a commit, and a keyed hash of the files that differ from it. */
const Fingerprint = v.object({
  commit: v.optional(v.pipe(v.string(), v.hexadecimal())),
  changes: v.string(),
});

/** That the work meets an item or a rule, or does not: the agent's claim, or a command's result. */
export const Check = v.object({
  ...Dated.entries,
  id: ItemIdSchema,
  result: CheckResult,
  note: v.string(),
  /** For a claim about a rule: the revision of the rules that it saw. */
  rulesRev: v.optional(v.number()),
  /** Where it was made, as hashes. */
  worktree: v.optional(v.string()),
  branch: v.optional(v.string()),
  /** For a command's result: a hash of the command, and the work that it ran on. */
  command: v.optional(v.string()),
  work: v.optional(Fingerprint),
});

/** A file that a list is kept in step with, and how the file was read that time. */
const SharedFile = v.object({
  id: v.string(),
  /** From the top of the checkout, or absolute for a file outside it. */
  path: v.string(),
  /** All its statements go to this list, whatever their headings. */
  all: v.optional(v.boolean()),
  /** Only its marked block counts. */
  block: v.optional(v.boolean()),
  kind: v.optional(Kind),
  /** A hash of the worktree, the branch and the committed version that it was last seen on. */
  seenOn: v.optional(v.string()),
  /** The items whose boxes were ticked in it. */
  ticked: v.array(ItemIdSchema),
});

/** A project's rules (id `p`), or a task. `next` never goes back, so ids are not reused. */
export const ItemList = v.object({
  id: anyId<Ids.ListId>(),
  next: v.pipe(v.number(), v.safeInteger(), v.minValue(1)),
  items: v.array(Item),
  revision: v.optional(v.number(), 0),
  writes: v.optional(v.array(Authorship)),
  /** The latest result of each command. The rules hold those that ran with no task. */
  runs: v.optional(v.array(Check)),
  /** When an item was last forgotten. No earlier message proves a rule. */
  erasedAt: v.optional(v.number()),
  files: v.optional(v.array(SharedFile)),
});

/** A change to a task's own title or status, with what they were before it. */
export const TaskChange = v.object({
  ...Dated.entries,
  title: v.optional(v.string()),
  titleByAgent: v.optional(v.boolean()),
  status: v.optional(v.picklist(["open", "closed"])),
  started: v.optional(v.boolean()),
});

export const Task = v.object({
  ...ItemList.entries,
  id: TaskIdSchema,
  title: v.string(),
  /** The title was given in a turn without the user, so no snapshot shows it. */
  titleByAgent: v.optional(v.boolean()),
  status: v.picklist(["open", "closed"]),
  worktree: v.string(),
  startedAt: Time,
  startedBy: v.optional(v.string()),
  /** For a fork's copy: the tasks that it descends from. */
  copyOf: v.optional(v.array(TaskIdSchema)),
  /** Items with a lower number than this came with the copy. */
  copiedUpTo: v.optional(v.number()),
  history: v.optional(v.array(TaskChange)),
  /** The agent's claims. */
  checks: v.optional(v.array(Check)),
});

export type Kind = v.InferOutput<typeof Kind>;
export type Basis = v.InferOutput<typeof Basis>;
export type Status = v.InferOutput<typeof Status>;
export type Citation = v.InferOutput<typeof Citation>;
export type Dated = v.InferOutput<typeof Dated>;
export type HistoryEntry = v.InferOutput<typeof HistoryEntry>;
export type Exception = v.InferOutput<typeof Exception>;
export type Item = v.InferOutput<typeof Item>;
export type Authorship = v.InferOutput<typeof Authorship>;
export type SharedFile = v.InferOutput<typeof SharedFile>;
export type ItemList = v.InferOutput<typeof ItemList>;
export type Fingerprint = v.InferOutput<typeof Fingerprint>;
export type Check = v.InferOutput<typeof Check>;
export type Task = v.InferOutput<typeof Task>;
export type TaskPeriod = v.InferOutput<typeof TaskPeriod>;
