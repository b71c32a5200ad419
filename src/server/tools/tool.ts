import * as v from "valibot";
import { MASK } from "../../intent/mask.ts";
import { describe, present, type ShownItem } from "../../intent/present.ts";
import { Draft, type Item, LIMITS, type Task } from "../../intent/schema.ts";
import { noteUse } from "../../ledger/recent.ts";
import { type Call, holderOf, orWarn } from "../call.ts";
import type { Fields } from "../rpc.ts";

/** `fields` go to the model and `lines` to the user's screen. */
export interface Answer {
  fields: Fields;
  lines: string[];
}

export interface Tool<Input extends v.GenericSchema = v.GenericSchema> {
  name: string;
  description: string;
  input: Input;
  effect: "reads" | "writes" | "erases";
  /** A subagent shares its parent's chat, so it may not steer that chat. */
  parentOnly?: true;
  run(args: v.InferOutput<Input>, call: Call): Answer | Promise<Answer>;
}

export const defineTool = <Input extends v.GenericSchema>(tool: Tool<Input>): Tool => tool;

/** Every tool takes it, for a call whose `_meta` does not name the chat. */
export const token = v.optional(v.pipe(v.string(), v.description("Only if an error asks for it")));

export const Drafts = v.pipe(
  v.array(Draft),
  v.maxLength(LIMITS.batch, `must hold at most ${LIMITS.batch} items; send the rest in another call`),
);

export const shown = (call: Call, items: Item[]): ShownItem[] => items.map((item) => present(item, { holder: holderOf(call) }));
export const listed = (items: ShownItem[]): string[] => items.map(describe);

export function warnIfMasked(call: Call, ...texts: (string | undefined)[]): void {
  if (texts.some((text) => text?.includes(MASK))) call.warnings.push(`A credential was stored as ${MASK}. Its value will not be restored.`);
}

/** Keeps a task among those that new chats are offered. */
export function markUsed(call: Call, task: Pick<Task, "id" | "worktree">): void {
  orWarn(call, "Saved, but new chats may not be offered this task.", () => noteUse(call.project, task, call.now, call.caller.chat));
}
