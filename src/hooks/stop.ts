/*!
 * Intent Loop: Stop. Runs when the agent ends a turn. Tells you the ids of any items that the turn
 *         changed.
 * Reads:  the event on stdin; in PLUGIN_DATA, the key, the settings, this chat's log and whether it
 *         is paused.
 * Writes: in PLUGIN_DATA only, which it makes if need be: one log entry with the time and hashes of
 *         the turn id and the last reply; the key, once, by way of a temporary file; the time and
 *         an error code if a step fails.
 * Never:  stores the reply, blocks, forces a turn, judges completion, opens a transcript, uses the
 *         network or starts a process.
 */
import { hmac } from "../base/hash.ts";
import { recall } from "../store/log.ts";
import type { HookEvent } from "./common/read-event.ts";
import { type Answer, addToLog, type Chat, readLog, runHook } from "./common/run-hook.ts";

function onStop(event: HookEvent, chat: Chat): Answer | undefined {
  if (event.agent_id) return undefined;

  // When the user accepts or reopens a result, this hash says which reply they had seen.
  const reply = event.last_assistant_message;
  const hash = typeof reply === "string" ? hmac(chat.key, reply) : undefined;
  const turn = hmac(chat.key, `${event.turn_id}`);

  // The server leaves a notice in the log when it changes something. It is shown once.
  const { notice } = recall(readLog(chat));
  addToLog(chat, { kind: "result", event: turn, hash, notice: notice ? "" : undefined });
  return { notice };
}

runHook("Stop", onStop);
