/*!
 * Intent Loop: Stop. Runs when the agent ends a turn. Shows you the ids that the turn changed.
 * Reads:  the event on stdin; PLUGIN_DATA.
 * Writes: in PLUGIN_DATA only: hashes of the turn id and the last reply; an error code on failure.
 * Never:  stores the reply, blocks, forces a turn, judges completion, opens a transcript, uses the
 *         network or starts a process.
 */
import { hmac } from "../base/hash.ts";
import { recall } from "../store/records/log.ts";
import {
  addToLog,
  type Chat,
  type HookEvent,
  type HookOutput,
  readLog,
} from "./shared/run-hook.ts";

export function onStop(event: HookEvent, chat: Chat): HookOutput | undefined {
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
