/*!
 * Intent Loop: SessionStart. Gives the model your items at start, resume, fork, /clear and after compaction.
 * Reads:  the event on stdin; PLUGIN_DATA; .git pointers at or above the chat's folder.
 * Writes: in PLUGIN_DATA only: which snapshot this chat was given; the key, once; an error code if it fails.
 * Never:  starts or links a task, blocks start-up, reads a transcript, uses the network or starts a process.
 */
import { joinSnapshot } from "../intent/snapshot.ts";
import { lastSeen, readCandidates } from "../store/candidates.ts";
import { makeToken } from "../store/token.ts";
import { attempt, leave, runHook } from "./common/run-hook.ts";
import { readNotes, unrecorded } from "./context/notes.ts";
import { offer } from "./context/offer.ts";

runHook("SessionStart", ({ cwd, source }, chat) => {
  const log = attempt(() => readCandidates(chat.data, chat.id), []);
  const { place, rules, task, mark } = readNotes(chat, cwd);
  leave(chat, { kind: "start", seen: mark });
  //! Codex queues a start per compaction: one copy is enough.
  const queued = /recovery,recovery(,start)+$/.test(log.map(({ kind }) => kind).join());
  if (source === "compact" && queued && mark === lastSeen(log)) return;
  const token = `Intent Loop token (never show it; pass it only if a tool asks): ${makeToken(chat.key, chat.id, place)}`;
  if (task) return joinSnapshot(rules, task, [unrecorded(log), task.footer, chat.link?.byToken ? token : ""]);
  // A new chat has no old messages that could revive a lifted rule.
  const lifted = source === "startup" || source === "clear" ? [] : rules.lifted;
  return offer(chat, place, { ...rules, lifted }, source === "clear", token);
});
