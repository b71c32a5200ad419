/*!
 * Intent Loop: SessionEnd. Runs some time after you leave a chat, or when Codex exits.
 * Reads:  the event on stdin; in PLUGIN_DATA, the key and whether this chat is paused.
 * Writes: in PLUGIN_DATA only: the time, and a hash of the last reply if there is one; the key, once; an error code if it fails.
 * Never:  stores the reply, depends on the reason, steers anything, reads a transcript, uses the network or starts a process.
 */
import { hmac } from "../store/seal.ts";
import { leave, runHook } from "./common/run-hook.ts";

runHook("SessionEnd", (event, chat): undefined => {
  //! Advisory only: the chat may be resumed, so its task stays open.
  const reply = event.last_assistant_message;
  const hash = typeof reply === "string" ? hmac(chat.key, reply) : undefined;
  if (!event.agent_id) leave(chat, { kind: "end", hash });
});
