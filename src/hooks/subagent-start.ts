/*!
 * Intent Loop: SubagentStart. Runs when the agent starts a helper. Gives it the project rules and
 *         the task's constraints and rejections.
 * Reads:  the event on stdin; PLUGIN_DATA; to tell which project this is, the .git or .jj at or
 *         above the chat's folder, git's record of the worktree, and the top folder's inode and
 *         age.
 * Writes: in PLUGIN_DATA only: one log entry with the time; the key, once; an error code if it
 *         fails.
 * Never:  writes an item, opens a transcript, uses the network or starts a process.
 */
import { EMPTY, writeSnapshot } from "../intent/snapshot.ts";
import { CONDITION, HOW_TO_READ } from "../intent/wording.ts";
import { recall } from "../store/log.ts";
import type { HookEvent } from "./common/read-event.ts";
import { type Answer, addToLog, type Chat, readLog, runHook } from "./common/run-hook.ts";
import { findHere, type Requirements, readRequirements } from "./context/requirements.ts";

function onSubagentStart(event: HookEvent, chat: Chat): Answer | undefined {
  const memory = recall(readLog(chat));
  const now = readRequirements(chat, findHere(chat, event.cwd), memory.carried);
  addToLog(chat, { kind: "helper" });

  // Until a rewind is synced, the task may hold items from turns that are gone.
  const task = memory.sync === "pending" ? null : constraintsOf(now.task);
  if (!now.rules.total && !task) return undefined;
  const opening = [
    `Intent Loop${now.task?.title ?? ""}.`,
    task && !now.isLinked ? CONDITION : "",
    HOW_TO_READ,
  ];
  const closing = ["You are a helper in this chat: keep to these while you do your part."];
  const rules = { ...now.rules, withdrawn: [] };
  return { context: writeSnapshot(opening, { rules, task }, closing).context };
}

/** A task's first lines are its constraints and rejections. The parent hands out its goals. */
function constraintsOf(task: Requirements["task"]): Requirements["task"] {
  if (!task?.firm) return null;
  return { ...task, ...EMPTY, lines: task.lines.slice(0, task.firm), total: task.firm };
}

runHook("SubagentStart", onSubagentStart);
