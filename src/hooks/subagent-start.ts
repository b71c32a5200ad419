/*!
 * Intent Loop: SubagentStart. Runs when the agent starts a subagent. Gives it the project rules
 *         and the task's constraints and rejections.
 * Reads:  the event on stdin; PLUGIN_DATA; to tell which project this is, the .git or .jj at or
 *         above the chat's folder, git's record of the worktree, and the top folder's inode and
 *         age.
 * Writes: in PLUGIN_DATA only, which it makes if need be: one log entry with the time; the key,
 *         once, by way of a temporary file; the time and an error code if a step fails.
 * Never:  writes an item, opens a transcript, uses the network or starts a process.
 */
import {
  type Chosen,
  EMPTY,
  linesThatFit,
  type Summary,
  takeTurns,
  writeSnapshot,
} from "../intent/snapshot.ts";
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
  const condition = task && !now.isLinked ? CONDITION : "";
  const opening = [`Intent Loop${now.task?.title ?? ""}.`, condition, HOW_TO_READ];
  const closing = ["You are a helper in this chat: keep to these while you do your part."];
  return { context: writeSnapshot(opening, { ...now, task }, closing, chooseLiveLines).context };
}

/** A task's first lines are its constraints and rejections. The parent hands out its goals. */
function constraintsOf(task: Requirements["task"]): Requirements["task"] {
  if (!task?.firm) return null;
  return { ...task, ...EMPTY, lines: task.lines.slice(0, task.firm), total: task.firm };
}

/** A subagent has no old messages that could revive an ended item, so it is told of none. */
function chooseLiveLines(rules: Summary, task: Summary, room: number): Chosen {
  const fitting = new Set(linesThatFit(takeTurns(rules.lines, task.lines), room));
  const fits = (line: string): boolean => fitting.has(line);
  const leftOut = rules.total + task.total - fitting.size;
  return { rules: rules.lines.filter(fits), task: task.lines.filter(fits), ended: [], leftOut };
}

runHook("SubagentStart", onSubagentStart);
