import * as v from "valibot";
import { type Citation, TaskId } from "../intent/schema.ts";
import type { Candidate } from "../store/candidates.ts";
import type { Store } from "../store/keyval.ts";

const ChatState = v.object({
  /** `byToken`: the chat's calls do not name it, so it needs its token again after each compaction. */
  link: v.optional(v.object({ project: v.string(), worktree: v.string(), task: TaskId, byToken: v.optional(v.boolean()) })),
  paused: v.optional(v.boolean()),
  /** The hash of the turn that last unpaused it, in which the prompt hook left no candidate. */
  unpausedIn: v.optional(v.string()),
});

export type ChatState = v.InferOutput<typeof ChatState>;

/** Links and pauses, by the hash of the chat's id. */
export const chatStore = (data: string): Store<ChatState> => ({ data, path: "chats", schema: ChatState });

/** The last reply that a chat's hooks saw, as an acceptance cites it. */
export function latestResult(log: Candidate[]): Citation | undefined {
  const result = log.findLast(({ kind, hash }) => (kind === "result" || kind === "end") && hash);
  return result && { event: result.event, hash: result.hash as string, at: result.at };
}
