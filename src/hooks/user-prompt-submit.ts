/*!
 * Intent Loop: UserPromptSubmit. Runs when you send a prompt. Gives the model your recorded items if they changed or were lost.
 * Reads:  the event on stdin; PLUGIN_DATA; .git pointers at or above the chat's folder.
 * Writes: in PLUGIN_DATA only: the prompt's keyed hash and length, a hash of the turn id; the key, once; an error code if it fails.
 * Never:  stores, blocks or interprets the prompt, reads a transcript, uses the network or starts a process.
 */
import { EMPTY, joinSnapshot } from "../intent/snapshot.ts";
import { LOG_BYTES_AT_PROMPT, lastSeen, readCandidates, trimCandidates } from "../store/candidates.ts";
import { fault } from "../store/files.ts";
import { hmac } from "../store/seal.ts";
import { attempt, leave, runHook } from "./common/run-hook.ts";
import { readNotes, unrecorded } from "./context/notes.ts";

runHook("UserPromptSubmit", (event, chat) => {
  //! A subagent's prompt is written by the agent, so it is no sign that the user spoke.
  if (event.agent_id) return;
  const { prompt } = event;
  if (typeof prompt !== "string") throw fault("BAD_INPUT");
  const log = attempt(() => readCandidates(chat.data, chat.id), []);
  const notes = attempt(() => readNotes(chat, event.cwd));
  //! The only use of the prompt: it is hashed and measured.
  const trace = { event: hmac(chat.key, `${event.turn_id}`), hash: hmac(chat.key, prompt), length: prompt.length };
  leave(chat, { kind: "prompt", ...trace, seen: notes?.mark });
  attempt(() => trimCandidates(chat.data, chat.id, LOG_BYTES_AT_PROMPT));
  if (!notes || notes.mark === lastSeen(log)) return;
  const { rules, task } = notes;
  return joinSnapshot(rules, task ?? EMPTY, task ? [unrecorded(log), task.footer] : ["This chat is linked to no open task."]);
});
