/*!
 * Intent Loop: SessionStart. Runs at start, resume, /clear, a fork and after compaction.
 *         It gives the model your rules and this chat's task, with a few fixed lines on how to use
 *         them. It may list what was withdrawn or finished. Of a long list, it gives what fits.
 *         A chat with no task gets the titles of recent tasks. After /clear, or a compaction in a
 *         side chat, it may also get the task that was used last. Later starts give it again.
 *         A chat with no task also gets a token, by which the model can name the chat in a tool
 *         call. If the model starts a task that way, the chat keeps getting the token.
 *         After a rewind or a fork, it sometimes holds the items back. It then gives the token, and
 *         asks the model to say where the chat was cut, which is called a sync.
 *         It shows you the task's id and how many items and rules it gave, unless notices are off.
 *         It gives nothing in a paused chat, on a repeated start after a compaction, or when
 *         an error stops it.
 * Reads:  the event on stdin, and the folder PLUGIN_DATA.
 *         To tell which project and worktree this is, it finds the .git or .jj at or above the
 *         chat's folder, and follows .git if that is a pointer. It looks at git's records of
 *         worktrees, at whether those worktrees exist, and at the top folder's inode and age.
 *         To notice a rewind, it compares the transcript's name with the one that it saw last.
 * Writes: in PLUGIN_DATA only, which it makes if need be: one log entry of hashes, ids, flags and
 *         times, unless the chat is paused; the key, once, by way of a temporary file; the time and
 *         an error code if a step fails.
 * Never:  starts or links a task, vetoes start-up, opens a transcript, uses the network or starts
 *         a process.
 */
import { basename, existsSync } from "../base/builtins.ts";
import { hmac } from "../base/hash.ts";
import { SYNC_REQUEST } from "../intent/wording.ts";
import type { Location } from "../store/location.ts";
import { type Candidate, type Link, type Memory, recall } from "../store/log.ts";
import { tasksFolder } from "../store/paths.ts";
import { makeToken } from "../store/token.ts";
import { HOURS, hoursSince, NO_CHAT, plainlyLast, type Use, usesHere } from "../store/uses.ts";
import type { HookEvent } from "./common/read-event.ts";
import { type Answer, addToLog, attempt, type Chat, readLog, runHook } from "./common/run-hook.ts";
import { findHere, readLink, readRequirements, readTask } from "./context/requirements.ts";
import { restore } from "./context/restore.ts";

interface Offer {
  names: string[];
  uses: Use[];
}

const TASKS_OFFERED = 5;
const TOKEN_LABEL = "Intent Loop token (never show it; pass it only if a tool asks)";
const INVITATION =
  "Open Intent Loop tasks. If the user continues one, call mcp__intent_loop__intent_start({task}):";

function onSessionStart(event: HookEvent, chat: Chat): Answer | undefined {
  const here = findHere(chat, event.cwd);
  const ids = { chat: chat.id, project: here.project, worktree: here.worktree };
  const token = `${TOKEN_LABEL}: ${makeToken(chat.key, ids)}`;

  // What this chat's log remembers (see `recall`), brought up to date by this event.
  const log = readLog(chat);
  const earlier = recall(log);
  const signals = readSignals(event, chat, here, earlier);
  const memory = { ...earlier, ...signals };

  // Until the model has synced, the store may hold items from turns that are gone. Give none.
  if (memory.sync === "pending") {
    addToLog(chat, { kind: "start", ...signals });
    return { context: `${SYNC_REQUEST}\n${token}` };
  }

  // A chat that is not linked to a task is offered the recent ones.
  const { link, linkedTask } = readLink(chat, here);
  const offer = linkedTask ? { names: [], uses: [] } : findOffer(chat, here);

  // /clear wipes the last task from view. So does a compaction in a side chat (`memory.side`),
  // which knows its parent's task only from old messages. Such a chat is given the task to carry.
  const hasLostTask = event.source === "clear" || (event.source === "compact" && memory.side);
  const newlyCarried = hasLostTask ? chooseCarried(here, offer.uses) : undefined;

  // The log remembers a carried task as {project, task}, so later starts and prompts give it too.
  const carried = newlyCarried ?? memory.carried;
  const now = readRequirements(chat, here, carried);
  addToLog(chat, { kind: "start", ...signals, carried, seen: now.mark });
  if (isRepeat(event, log, now.mark)) return undefined;

  // A new chat has no old messages that could revive a withdrawn rule.
  const isNew = event.source === "startup" || event.source === "clear";
  const rules = isNew ? { ...now.rules, withdrawn: [] } : now.rules;
  const bullets = offer.names.map((name) => `- ${name}`);
  const titles = bullets.length ? [INVITATION, ...bullets].join("\n") : "";

  // Some hosts leave the chat's name out of tool calls, so there the model passes the token. Two
  // kinds of chat get it: one that has yet to link a task, and one that linked its task by token.
  const needsToken = !linkedTask || link?.byToken;
  return restore({ ...now, rules }, memory, log, [titles, needsToken ? token : ""]);
}

/** What this event adds to the chat's memory. Of the transcript, only its name is looked at. */
function readSignals(
  event: HookEvent,
  chat: Chat,
  here: Location,
  memory: Memory,
): Partial<Memory> {
  // After a compaction, the model can no longer see where a rewind or a fork cut the chat.
  if (event.source === "compact") return memory.sync === "pending" ? { sync: "missed" } : {};

  // A chat that Codex keeps no transcript of is ephemeral. If it is also a fork, it is a side chat,
  // which gets no task of its own. Neither kind is asked to sync.
  if (event.transcript_path === null) return { ephemeral: true, side: event.source === "fork" };

  // Each rewind gives the transcript a new name: the chat's id, an underscore and a fresh id. The
  // log keeps a hash of the last such name, so that a plain resume is not taken for a new rewind.
  // The path is made a string first, because an odd event may have none.
  const name = basename(`${event.transcript_path}`);
  const wasEverRewound = name.includes(`${event.session_id}_`);
  const hasNewName = wasEverRewound && hmac(chat.key, name) !== memory.transcript;
  const signals = hasNewName ? { transcript: hmac(chat.key, name) } : {};

  // A sync undoes what was recorded in rewound turns, or copies the parent's task for a fork. It
  // costs a tool call, so it is asked for only where there may be something to undo or to copy.
  // `chat.stored` is the server's record of this chat, and null until the model writes from it.
  const mayUndo = event.source === "resume" && hasNewName && chat.stored;
  const mayCopy = event.source === "fork" && existsSync(tasksFolder(here));
  return mayUndo || mayCopy ? { ...signals, sync: "pending", cutAt: Date.now() } : signals;
}

/** The open tasks that were used last in this worktree, newest first, and their uses. */
function findOffer(chat: Chat, here: Location): Offer {
  const uses = attempt(() => usesHere(chat.key, here), []);
  const names = new Map<string, string>();
  for (const { task, at } of uses) {
    if (names.size === TASKS_OFFERED || hoursSince(at) > HOURS.offered) break;
    // A task that is closed, forgotten or damaged has no name, and is not offered.
    const name = readTask(here, task)?.name;
    if (name) names.set(task, name);
  }

  // `chooseCarried` goes by these uses, so a task that is not offered is not carried either.
  return { names: [...names.values()], uses: uses.filter(({ task }) => names.has(task)) };
}

/** Codex does not say which chat was cleared, so a task is carried only if it plainly came last. */
function chooseCarried(here: Location, uses: Use[]): Link | undefined {
  const recent = uses.filter(({ at }) => hoursSince(at) < HOURS.carried);
  // Uses from the command line count only if no chat has used a task.
  const inChats = recent.filter(({ chat }) => chat !== NO_CHAT);
  const task = plainlyLast(inChats.length ? inChats : recent);
  return task ? { project: here.project, task } : undefined;
}

/**
 * Codex queues one start for each manual compaction, and the PostCompact hook logs each compaction
 * as a "recovery". So two in a row are logged as: recovery, recovery, start, start. The second
 * start is a repeat, if the first gave the same snapshot.
 */
function isRepeat(event: HookEvent, earlierLog: Candidate[], mark: string): boolean {
  const lastCompaction = earlierLog.findLastIndex(({ kind }) => kind === "recovery");
  if (event.source !== "compact" || lastCompaction < 0) return false;
  const since = earlierLog.slice(lastCompaction + 1);
  const onlyStartsCame = since.length > 0 && since.every(({ kind }) => kind === "start");
  return onlyStartsCame && since.at(-1)?.seen === mark;
}

runHook("SessionStart", onSessionStart);
