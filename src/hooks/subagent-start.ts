/*!
 * Intent Loop: SubagentStart. Runs when the agent starts a subagent. Gives it the project rules
 *         and the task's constraints and rejections.
 * Reads:  the event on stdin; PLUGIN_DATA. To tell which project this is: the .git or .jj above
 *         the chat's folder, git's HEAD and config, and the folders' inodes and ages.
 * Writes: in PLUGIN_DATA only: one log entry with the time; an error code on failure.
 * Never:  writes an item, opens a transcript, uses the network or starts a process.
 */
import { asLines } from "../core/render/snapshot.ts";
import { CONDITION, HOW_TO_READ } from "../core/render/wording.ts";
import { recall } from "../store/records/log.ts";
import { findHere, readRequirements } from "./shared/requirements.ts";
import {
  addToLog,
  type Chat,
  type HookEvent,
  type HookOutput,
  readLog,
} from "./shared/run-hook.ts";

const HELPER = "You are a helper: keep to these. Orders about delegating bind only the main agent.";

export function onSubagentStart(event: HookEvent, chat: Chat): HookOutput | undefined {
  const { sync, carried } = recall(readLog(chat));
  const { rules, task, isLinked } = readRequirements(findHere(chat, event.cwd), carried);
  addToLog(chat, { kind: "helper", hasHelpers: true });

  // Until a rewind is synced, the task may hold items from turns that are gone.
  const ofTask = sync !== "pending" && (task?.forHelper ?? task?.text);
  if (!rules.text && !ofTask) return undefined;
  const opening = [`Intent Loop${task?.title ?? ""}.`, ofTask && !isLinked && CONDITION];
  return { context: asLines(...opening, HOW_TO_READ, rules.text, ofTask, HELPER) };
}
