import * as v from "valibot";
import { Refusal } from "../../base/refusal.ts";
import type { TaskId } from "../../core/items/ids.ts";
import { listOf, NewItem } from "../../core/items/input.ts";
import { LIMITS } from "../../core/items/schema.ts";
import { type Chat, isSideChat } from "../../operations/chat/chat.ts";
import type { CallEffects } from "../../operations/chat/log-call.ts";
import type { Client } from "../caller/client.ts";
import type { Caller } from "../caller/identify.ts";
import type { JsonObject } from "../protocol/rpc.ts";

/** Everything that a tool knows about one call. */
export interface Call {
  readonly client: Client;
  readonly caller: Caller;
  readonly chat: Chat;
}

export interface Answer {
  /** For the model. */
  fields: JsonObject;
  /** For the user's screen. */
  lines: string[];
  warnings?: string[];
  /** What the model is to do next. Unlike a warning, it is not for the user. */
  guide?: string[];
  /** The chat as the call has left it, if that differs. */
  chat?: Chat;
  effects?: CallEffects;
}

export interface Tool<Input extends v.GenericSchema = v.GenericSchema> {
  name: string;
  description: string;
  input: Input;
  effect: "reads" | "writes" | "erases";
  /** A subagent shares its parent's chat, so it may not steer that chat. */
  parentOnly?: true;
  /** Whether the call itself settles which task a fork gets. Else the fork first gets its copy. */
  choosesTask?(args: v.InferOutput<Input>): boolean;
  run(args: v.InferOutput<Input>, call: Call): Promise<Answer>;
}

export const defineTool = <Input extends v.GenericSchema>(tool: Tool<Input>): Tool => tool;

/** Every tool takes it, for a call whose `_meta` does not name the chat. */
export const token = v.optional(v.string());

/** The user's whole message, as proof of a rule. It is never stored, logged or echoed. */
export const message = v.optional(v.string());

export const NewItems = listOf(NewItem, LIMITS.batch, "items");

export const inSideChat = (): Refusal =>
  new Refusal(
    "no_task",
    "This is a side chat: its task stays in force, and only the main chat can change it.",
    "Tell the user to say it there.",
  );

/** The chat's task. Without one, the error gives the call that would make or link one. */
export function requireTask(chat: Chat): TaskId {
  if (chat.task) return chat.task;
  if (isSideChat(chat)) throw inSideChat();
  const advice = chat.carried
    ? `If the user continues ${chat.carried}, call mcp__intent_loop__intent_start({"task":"${chat.carried}"}), with any new items in "items".`
    : 'If the user asked to track this work, call mcp__intent_loop__intent_start({"title":"…","items":[…]}), or mcp__intent_loop__intent_start({"task":"…"}) to continue one.';
  throw new Refusal("no_task", "This chat is linked to no open task.", advice);
}
