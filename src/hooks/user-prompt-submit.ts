/*!
 * Intent Loop: UserPromptSubmit. Runs when you send a prompt. Gives the model your rules and task
 *         if they changed or were lost, and gives them to a /review. It then shows you a count.
 *         After a rewind or a fork, it repeats the request to say which turns are left.
 * Reads:  the event on stdin; PLUGIN_DATA. To tell which project this is: the .git or .jj above
 *         the chat's folder, git's HEAD and config, and the folders' inodes and ages.
 *         It compares the transcript's name. In a paused chat it does nothing.
 * Writes: in PLUGIN_DATA only: one log entry with the prompt's hash and length; in a second log,
 *         the id of the task in use, with hashes of the place; an error code on failure.
 * Never:  stores, blocks or interprets the prompt, opens a transcript, uses the network or starts
 *         a process.
 */
import { basename } from "../base/builtins.ts";
import { hmac } from "../base/hash.ts";
import { writeSnapshot } from "../core/render/snapshot.ts";
import { CONDITION, HOW_TO_READ, PASS_ON, SYNC_REQUEST } from "../core/render/wording.ts";
import { chooseLast, findOffer } from "../store/project/find-offer.ts";
import { appendEntry, type LogEntry, recall } from "../store/records/log.ts";
import { findHere, type Here, readRequirements, readTask } from "./shared/requirements.ts";
import { noticeOf, restore } from "./shared/restore.ts";
import {
  addToLog,
  attempt,
  type Chat,
  type HookEvent,
  type HookOutput,
  readLog,
} from "./shared/run-hook.ts";

export function onPrompt(event: HookEvent, chat: Chat): HookOutput | undefined {
  // A subagent's prompt is written by the agent, so it is no sign that the user spoke.
  if (event.agent_id) return undefined;
  const log = readLog(chat);
  const memory = recall(log);
  const awaitsSync = memory.sync === "pending";
  const here = attempt(() => findHere(chat, event.cwd));
  if (isReview(event)) return here && briefReviewer(here, log);
  const now = here && readRequirements(here, memory.carried);

  // The only use of the prompt: it is measured, and hashed without its white space. The server
  // takes a rule for your words only if the model repeats a message that has this hash.
  const hash = hmac(chat.key, event.prompt.replace(/\s/g, ""));
  const trace = { hash, length: event.prompt.length };
  const snapshot = { seen: now?.digest, seenRevision: now?.task?.revision };
  const given = awaitsSync ? {} : { ...snapshot, worktree: here?.worktree };
  addToLog(chat, { kind: "prompt", event: hmac(chat.key, `${event.turn_id}`), ...trace, ...given });

  // This lets a later chat be offered the task.
  if (here && now?.isLinked) {
    const use = { task: now.task?.id, chat: chat.id, worktree: here.worktree, branch: here.branch };
    attempt(() => appendEntry(`${chat.data}/uses/${here.project}.jsonl`, use));
  }

  if (awaitsSync) return { context: SYNC_REQUEST };
  if (!here || !now) return undefined;
  // No hook can run in a worktree that was removed, so a chat that has moved may have missed one.
  const hasMoved = memory.worktree && memory.worktree !== here.worktree;
  if (!hasMoved && now.digest === memory.seen) return undefined;
  return restore(now, here, memory, memory.hasHelpers && PASS_ON);
}

/** Codex writes a review's prompt itself, and names its transcript after an id of its own. */
function isReview(event: HookEvent): boolean {
  const name = basename(`${event.transcript_path}`, ".jsonl");
  return /[\da-f-]{36}$/.test(name) && !name.includes(event.session_id);
}

/** The reviewer has no history to cancel. Until a rewind is synced, it gets only the rules. */
function briefReviewer(here: Here, log: LogEntry[]): HookOutput | undefined {
  const { sync, carried } = recall(log);
  // A chat that has had no prompt gets the task that /clear would carry.
  const wasPrompted = log.some(({ kind }) => kind === "prompt");
  const offer = wasPrompted ? [] : attempt(() => findOffer(here, readTask), []);
  const now = readRequirements(here, carried ?? chooseLast(here, offer));
  if (sync === "pending") now.task = null;
  if (!now.task && !now.rules.text) return undefined;
  const opening = [`Intent Loop${now.task?.title ?? ""}.`, now.task && !now.isLinked && CONDITION];
  const context = writeSnapshot([...opening, HOW_TO_READ], now, ["Review the work against these."]);
  return { context, notice: noticeOf(now) };
}
