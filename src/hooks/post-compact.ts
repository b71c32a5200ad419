/*!
 * Intent Loop: PostCompact. Runs after Codex compacts a chat. Notes that your items are owed to it.
 * Reads:  the event on stdin; PLUGIN_DATA.
 * Writes: in PLUGIN_DATA only: one log entry with a hash of the turn id; an error code on failure.
 * Never:  parses compacted text, decides what is true, opens a transcript, uses the network or
 *         starts a process.
 */
import { hmac } from "../base/hash.ts";
import { recall } from "../store/records/log.ts";
import { addToLog, type Chat, type HookEvent, readLog } from "./shared/run-hook.ts";

export function onPostCompact(event: HookEvent, chat: Chat): undefined {
  // A subagent's compaction takes nothing from its parent.
  if (event.agent_id) return;

  // If the model had yet to say where a rewind or a fork cut the chat, it now no longer can.
  const sync = recall(readLog(chat)).sync === "pending" ? "missed" : undefined;
  const turn = hmac(chat.key, `${event.turn_id}`);
  // Having seen "/" means that the model holds neither the rules nor a task.
  addToLog(chat, { kind: "recovery", event: turn, seen: "/", sync, compactedAt: Date.now() });
}
