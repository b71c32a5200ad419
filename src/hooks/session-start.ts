/*!
 * Intent Loop: SessionStart. Runs at start, resume, /clear, a fork and after compaction. Gives the
 *         model your rules and your task. A chat with no task gets recent titles, a token that
 *         names it and, after /clear or a side chat's compaction, the task used last. After a
 *         rewind or a fork, it may instead ask which turns are left, so that the rest can be
 *         undone. It shows you a count, or that it failed.
 * Reads:  the event on stdin; PLUGIN_DATA. To tell which project this is: the .git or .jj above
 *         the chat's folder, git's HEAD and config, and the folders' inodes and ages.
 *         It compares the transcript's name.
 * Writes: in PLUGIN_DATA only: one log entry of hashes, ids and times; the random key, once; an
 *         error code on failure.
 * Never:  starts or links a task, opens a transcript, uses the network or starts a process.
 */
import { basename, existsSync } from "../base/builtins.ts";
import { hmac } from "../base/hash.ts";
import { asLines, under } from "../core/render/snapshot.ts";
import { SYNC_REQUEST } from "../core/render/wording.ts";
import { projectFolder } from "../store/engine/paths.ts";
import { chooseLast, findOffer } from "../store/project/find-offer.ts";
import { type Memory, recall } from "../store/records/log.ts";
import { makeToken } from "../store/records/token.ts";
import { findHere, type Here, readRequirements, readTask } from "./shared/requirements.ts";
import { restore } from "./shared/restore.ts";
import {
  addToLog,
  attempt,
  type Chat,
  type HookEvent,
  type HookOutput,
  readLog,
} from "./shared/run-hook.ts";

const TOKEN_LABEL = "Intent Loop token (never show it; pass it only if a tool asks)";
const INVITATION =
  "Open Intent Loop tasks. If the user continues one, call mcp__intent_loop__intent_start({task}):";

export function onSessionStart(event: HookEvent, chat: Chat): HookOutput | undefined {
  const here = findHere(chat, event.cwd);
  const log = readLog(chat);
  const signals = readSignals(event, chat, here, recall(log));
  // A paused chat hears only of a rewind, which may have removed the pause itself.
  if (chat.stored?.paused && !signals.cutAt) return undefined;
  const memory = recall([...log, signals]);
  const token = `${TOKEN_LABEL}: ${makeToken(chat.key, chat.id, here)}`;

  // Until the model has synced, the store may hold items from turns that are gone. Give none.
  if (memory.sync === "pending") {
    addToLog(chat, { kind: "start", ...signals });
    return { context: asLines(SYNC_REQUEST, token) };
  }

  // /clear wipes the last task from view, and so does a compaction in a side chat.
  const isLinked = !!readTask(here, here.link?.task);
  const offer = isLinked ? [] : attempt(() => findOffer(here, readTask), []);
  const hasLostTask = event.source === "clear" || (event.source === "compact" && memory.side);
  const carried = (hasLostTask ? chooseLast(here, offer) : undefined) ?? memory.carried;
  const now = readRequirements(here, carried);
  const given = { carried, seen: now.digest, worktree: here.worktree };
  addToLog(chat, { kind: "start", ...signals, ...given });

  // The PostCompact hook logs each compaction as "recovery". After two, Codex sends two starts.
  const followsCompaction = log.findLast(({ kind }) => kind !== "start")?.kind === "recovery";
  const isRepeat = event.source === "compact" && followsCompaction && log.at(-1)?.kind === "start";
  if (isRepeat && memory.seen === now.digest) return undefined;

  // A new chat has heard no rule that has ended, but may read one that a shared file still has.
  if (event.source === "startup" || event.source === "clear")
    now.rules = { ...now.rules, ended: now.rules.ended.filter(({ inFile }) => inFile) };
  const titles = under(INVITATION, [...new Set(offer.map(({ name }) => `- ${name}`))]);
  return restore(now, here, memory, titles, (!isLinked || here.link?.byToken) && token);
}

/** What this event says about a rewind or a fork. Of the transcript, only its name is looked at. */
function readSignals(event: HookEvent, chat: Chat, here: Here, memory: Memory): Partial<Memory> {
  // After a compaction, the model can no longer see where the chat was cut.
  if (event.source === "compact") return memory.sync === "pending" ? { sync: "missed" } : {};

  // A fork that has no transcript is a side chat, which gets no task of its own.
  if (event.transcript_path === null) return { ephemeral: true, side: event.source === "fork" };

  // Each rewind gives the transcript a new name: the chat's id, an underscore and a fresh id.
  const name = basename(`${event.transcript_path}`);
  const transcript = name.includes(`${event.session_id}_`) ? hmac(chat.key, name) : undefined;
  const isRewind = event.source === "resume" && transcript && transcript !== memory.transcript;

  // A sync costs a tool call, so it is asked for only if there may be something to undo or copy.
  const mayCopy = event.source === "fork" && existsSync(`${projectFolder(here)}/tasks`);
  const needsSync = (isRewind && chat.stored) || mayCopy;
  return needsSync ? { transcript, sync: "pending", cutAt: Date.now() } : { transcript };
}
