/*!
 * Intent Loop: SessionEnd. Runs some time after you leave a chat, or when Codex exits.
 * Reads:  the event on stdin; in PLUGIN_DATA, the key and whether this chat is paused.
 * Writes: in PLUGIN_DATA only, which it makes if need be: one log entry with the time, and a hash
 *         of the last reply if there is one; the key, once, by way of a temporary file; the time
 *         and an error code if a step fails.
 * Never:  stores the reply, depends on the reason, steers anything, opens a transcript, uses the
 *         network or starts a process.
 */
import { hmac } from "../base/hash.ts";
import type { HookEvent } from "./common/read-event.ts";
import { addToLog, type Chat, runHook } from "./common/run-hook.ts";

/** The chat may be resumed, so its task stays open. */
function onSessionEnd(event: HookEvent, chat: Chat): undefined {
  if (event.agent_id) return;
  const reply = event.last_assistant_message;
  const hash = typeof reply === "string" ? hmac(chat.key, reply) : undefined;
  addToLog(chat, { kind: "end", hash });
}

runHook("SessionEnd", onSessionEnd);
