import * as v from "valibot";
import { TaskId } from "../intent/schema.ts";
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
