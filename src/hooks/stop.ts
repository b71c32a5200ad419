/*!
 * Intent Loop: Stop. Runs when the agent ends a turn.
 * Reads:  the event on stdin; in PLUGIN_DATA, the key and whether this chat is paused.
 * Writes: in PLUGIN_DATA only: hashes of the turn id and the last reply; the key, once; an error code if it fails.
 * Never:  stores the reply, blocks, forces a turn, judges completion, reads a transcript, uses the network or starts a process.
 */
import { LOG_BYTES, trimCandidates } from "../store/candidates.ts";
import { hmac } from "../store/seal.ts";
import { leave, runHook } from "./common/run-hook.ts";

runHook("Stop", (event, chat): undefined => {
  //! When the user accepts or reopens a result, this hash says which reply they had seen.
  const reply = event.last_assistant_message;
  const hash = typeof reply === "string" ? hmac(chat.key, reply) : undefined;
  if (event.agent_id) return;
  leave(chat, { kind: "result", event: hmac(chat.key, `${event.turn_id}`), hash });
  trimCandidates(chat.data, chat.id, LOG_BYTES);
});
