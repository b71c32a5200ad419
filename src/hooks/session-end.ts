/*!
 * Intent Loop: SessionEnd. Runs some time after you leave a chat, or when Codex exits.
 * Reads:  the event on stdin; PLUGIN_DATA.
 * Writes: in PLUGIN_DATA only: the time and a hash of any last reply; an error code on failure.
 * Never:  stores the reply, depends on the reason, steers anything, opens a transcript, uses the
 *         network or starts a process.
 */
import { hmac } from "../base/hash.ts";
import { addToLog, type Chat, type HookEvent } from "./shared/run-hook.ts";

/** The chat may be resumed, so its task stays open. */
export function onSessionEnd(event: HookEvent, chat: Chat): undefined {
  if (event.agent_id) return;
  const reply = event.last_assistant_message;
  const hash = typeof reply === "string" ? hmac(chat.key, reply) : undefined;
  addToLog(chat, { kind: "end", hash });
}
