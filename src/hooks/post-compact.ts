/*!
 * Intent Loop: PostCompact. Runs after Codex compacts a chat.
 * Reads:  the event on stdin; in PLUGIN_DATA, the key and whether this chat is paused.
 * Writes: in PLUGIN_DATA only: that a recovery is owed, with a hash of the turn id; the key, once; an error code if it fails.
 * Never:  parses compacted text, decides what is true, reads a transcript, uses the network or starts a process.
 */
import { hmac } from "../store/seal.ts";
import { leave, runHook } from "./common/run-hook.ts";

runHook("PostCompact", (event, chat): undefined => {
  //! "/" says that the model now holds no snapshot. A subagent's compaction takes nothing from its parent.
  if (!event.agent_id) leave(chat, { kind: "recovery", event: hmac(chat.key, `${event.turn_id}`), seen: "/" });
});
