/*!
 * Intent Loop: UserPromptSubmit. Runs when you send a prompt. Gives the model your items if they
 *         changed or were lost, and gives them to a /review. It then shows you the task's id and a
 *         count of the items, unless you have turned notices off. After a rewind or a fork, it may
 *         ask the model to sync instead.
 * Reads:  the event on stdin; PLUGIN_DATA; to tell which project this is, the .git or .jj at or
 *         above the chat's folder, git's record of the worktree, and the top folder's inode and
 *         age. It compares the transcript's name.
 * Writes: in PLUGIN_DATA only, which it makes if need be: one log entry with the time, the prompt's
 *         length and hashes of the prompt, the turn id and the items; in a second log, the id of
 *         the task in use, with the time and hashes of the chat and the worktree;
 *         shorter copies of those two logs when they get long; the key, once, by way of a temporary
 *         file; the time and an error code if a step fails.
 * Never:  stores, blocks or interprets the prompt, opens a transcript, uses the network or starts
 *         a process.
 */
import { basename } from "../base/builtins.ts";
import { fault } from "../base/files.ts";
import { hmac } from "../base/hash.ts";
import { chooseLines, writeSnapshot } from "../intent/snapshot.ts";
import { CONDITION, HOW_TO_READ, SYNC_REQUEST } from "../intent/wording.ts";
import type { Location } from "../store/location.ts";
import { appendEntry, recall, trimLog } from "../store/log.ts";
import { logFile, usesFile } from "../store/paths.ts";
import { trimUses } from "../store/uses.ts";
import type { HookEvent } from "./common/read-event.ts";
import { type Answer, addToLog, attempt, type Chat, readLog, runHook } from "./common/run-hook.ts";
import { findHere, type Requirements, readRequirements } from "./context/requirements.ts";
import { restore } from "./context/restore.ts";

function onPrompt(event: HookEvent, chat: Chat): Answer | undefined {
  // A subagent's prompt is written by the agent, so it is no sign that the user spoke.
  if (event.agent_id) return undefined;
  const { prompt } = event;
  if (typeof prompt !== "string") throw fault("BAD_INPUT");

  const log = readLog(chat);
  const memory = recall(log);
  const here = attempt(() => findHere(chat, event.cwd));
  const now = here && readRequirements(chat, here, memory.carried);
  const awaitsSync = memory.sync === "pending";
  if (isReview(event)) return now && briefReviewer(now, awaitsSync);

  // The only use of the prompt: it is hashed and measured.
  const trace = {
    event: hmac(chat.key, `${event.turn_id}`),
    hash: hmac(chat.key, prompt),
    length: prompt.length,
  };
  attempt(() => trimLog(logFile(chat.data, chat.id), log));
  addToLog(chat, { kind: "prompt", ...trace, seen: awaitsSync ? undefined : now?.mark });
  if (now?.isLinked) attempt(() => noteUse(chat, here as Location, now));

  if (awaitsSync) return { context: SYNC_REQUEST };
  return now && now.mark !== memory.seen ? restore(now, memory, log, []) : undefined;
}

/** Codex writes a review's prompt itself, and names its transcript after an id of its own. */
function isReview(event: HookEvent): boolean {
  const name = basename(`${event.transcript_path}`, ".jsonl");
  const endsInAnId = /[\da-f-]{36}$/.test(name);
  return endsInAnId && !name.includes(event.session_id);
}

/** The reviewer has no history to cancel. Until a rewind is synced, it gets only the rules. */
function briefReviewer(now: Requirements, awaitsSync: boolean): Answer | undefined {
  const task = awaitsSync ? null : now.task;
  if (!task && !now.rules.total) return undefined;
  const condition = task && !now.isLinked ? CONDITION : "";
  const opening = [`Intent Loop${task?.title ?? ""}.`, condition, HOW_TO_READ];
  return writeSnapshot(opening, { ...now, task }, ["Review the work against these."], chooseLines);
}

/** Lets a later chat in this worktree be offered the task. */
function noteUse(chat: Chat, here: Location, now: Requirements): void {
  const file = usesFile(chat.data, here.project);
  appendEntry(file, { task: now.task?.id, chat: chat.id, worktree: here.worktree });
  trimUses(file);
}

runHook("UserPromptSubmit", onPrompt);
