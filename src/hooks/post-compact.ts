/*!
 * Intent Loop: PostCompact. Runs after Codex compacts a chat.
 * Reads:  the event on stdin; in PLUGIN_DATA, the key, this chat's log and whether it is paused.
 * Writes: in PLUGIN_DATA only, which it makes if need be: one log entry with the time and a hash of
 *         the turn id, saying that a snapshot is owed and whether a sync was missed; the key, once,
 *         by way of a temporary file; the time and an error code if a step fails.
 * Never:  parses compacted text, decides what is true, opens a transcript, uses the network or
 *         starts a process.
 */
import { hmac } from "../base/hash.ts";
import { recall } from "../store/log.ts";
import type { HookEvent } from "./common/read-event.ts";
import { addToLog, type Chat, readLog, runHook } from "./common/run-hook.ts";

function onPostCompact(event: HookEvent, chat: Chat): undefined {
  // A subagent's compaction takes nothing from its parent.
  if (event.agent_id) return;

  // If the model had yet to say where a rewind or a fork cut the chat, it now no longer can.
  const sync = recall(readLog(chat)).sync === "pending" ? "missed" : undefined;
  const turn = hmac(chat.key, `${event.turn_id}`);
  // Having seen "/" means that the model holds neither the rules nor a task.
  addToLog(chat, { kind: "recovery", event: turn, seen: "/", sync, compactedAt: Date.now() });
}

runHook("PostCompact", onPostCompact);
