// What formats 1 to 3 stored. Each default is for a field that an older format lacked. A value in
// the current format fits these schemas too.
import * as v from "valibot";
import * as now from "../../core/items/schema.ts";
import { ChatLink, ChatState } from "../../store/records/values.ts";

const rev = v.optional(v.number(), 0);
const compactedAt = v.optional(v.number(), 0);
const arrayOf = <E extends v.ObjectEntries>(entries: E) => v.optional(v.array(v.object(entries)));

/** A `holder` is the task, or the chat without one, for which an unconfirmed change held. */
const Entry = v.object({
  ...now.HistoryEntry.entries,
  rev,
  holder: v.optional(v.string()),
  addsWhy: v.optional(v.boolean()),
});

const OldItem = v.object({
  ...now.Item.entries,
  history: v.pipe(v.array(Entry), v.minLength(1, "must not be empty")),
  /** A task's item that every other chat read too, unless the user had declined that. */
  standing: v.optional(v.boolean()),
  asRule: v.optional(v.string()),
  /** A rule that had no yes, and held only for these holders. */
  heldBy: v.optional(v.array(v.string())),
  /** Unconfirmed changes of a rule's status, oldest first. */
  proposals: v.optional(v.array(Entry)),
});

const listFields = {
  items: v.array(OldItem),
  revision: v.optional(v.number()),
  /** `told` is today's `chatRevision`. */
  writes: arrayOf({ ...now.Authorship.entries, compactedAt, told: v.optional(v.number()) }),
  runs: arrayOf({ ...now.Check.entries, rev }),
};

export const OldRules = v.object({ ...now.ItemList.entries, ...listFields });

export const OldTask = v.object({
  ...now.Task.entries,
  ...listFields,
  worktree: v.optional(v.string(), ""),
  history: arrayOf({ ...now.TaskChange.entries, rev }),
  checks: arrayOf({ ...now.Check.entries, rev }),
});

/** Format 1 has one `link`. Formats 2 and 3 call their periods `stretches`. */
export const OldChat = v.pipe(
  v.object({
    ...ChatState.entries,
    link: v.optional(ChatLink),
    stretches: arrayOf({ ...now.TaskPeriod.entries, compactedAt }),
  }),
  v.transform(({ link, stretches, ...state }): ChatState => {
    if (!link) return { periods: stretches, ...state };
    const period = { revision: 0, at: 0, compactedAt: 0, project: link.project, task: link.task };
    return { ...state, links: [link], periods: [period] };
  }),
);

export type OldEntry = v.InferOutput<typeof Entry>;
export type OldItem = v.InferOutput<typeof OldItem>;
export type OldRules = v.InferOutput<typeof OldRules>;
export type OldTask = v.InferOutput<typeof OldTask>;
