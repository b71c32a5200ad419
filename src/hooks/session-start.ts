/*!
 * Intent Loop: SessionStart. Runs at start, resume, /clear, a fork and after compaction. Gives the
 *         model your rules and this chat's task. A chat with no task gets the titles of recent
 *         ones, a token that names the chat and, after /clear, the task that was used last. After
 *         a rewind or a fork, it may ask the model to sync instead. It shows you a count of what
 *         it gave. In a chat that you have paused, it gives and logs nothing.
 * Reads:  the event on stdin; PLUGIN_DATA; to tell which project and worktree this is, the .git or
 *         .jj at or above the chat's folder, git's records of its worktrees, and the top folder's
 *         inode and age. It compares the transcript's name.
 * Writes: in PLUGIN_DATA only: one log entry of hashes, ids, flags and times; the key, once; an
 *         error code if a step fails.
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
import { findHere, readRequirements, readTask } from "./context/requirements.ts";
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
  const token = `${TOKEN_LABEL}: ${makeToken(chat.key, { ...here, chat: chat.id })}`;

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
  const known = readRequirements(chat, here, memory.carried);
  const { isLinked, link } = known;
  const offer = isLinked ? { names: [], uses: [] } : findOffer(chat, here);

  // /clear loses the last task, and so does a side chat when it compacts. They carry it on.
  const hasLostTask = event.source === "clear" || (event.source === "compact" && memory.side);
  const carried = hasLostTask ? chooseCarried(here, offer.uses) : undefined;
  const now = carried ? readRequirements(chat, here, carried) : known;
  addToLog(chat, { kind: "start", ...signals, carried, seen: now.mark });
  if (isRepeat(event, log, now.mark)) return undefined;

  // A new chat has no old messages that could revive a withdrawn rule.
  const isNew = event.source === "startup" || event.source === "clear";
  const rules = isNew ? { ...now.rules, withdrawn: [] } : now.rules;
  const titles = offer.names.length ? [INVITATION, ...offer.names].join("\n- ") : "";
  // `byToken`: Codex does not name this chat in its tool calls, so the model passes the token.
  const needsToken = !isLinked || link?.byToken;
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

  // A fork that Codex keeps no transcript of is a side chat.
  if (event.transcript_path === null) return { ephemeral: true, side: event.source === "fork" };

  // Each rewind gives the transcript a new name: the chat's id, an underscore and a fresh id.
  const name = basename(`${event.transcript_path}`);
  const transcript = name.includes(`${event.session_id}_`) ? hmac(chat.key, name) : undefined;
  const isRewind = event.source === "resume" && transcript && transcript !== memory.transcript;

  // A sync costs a tool call, so it is asked for only where there may be something to sync.
  // The server stores a record of a chat (`chat.stored`) once the model has written from it.
  const mayUndo = isRewind && chat.stored;
  const mayCopy = event.source === "fork" && existsSync(tasksFolder(here));
  return mayUndo || mayCopy ? { transcript, sync: "pending", cutAt: Date.now() } : { transcript };
}

/** The open tasks that were used last in this worktree, newest first, and their uses. */
function findOffer(chat: Chat, here: Location): Offer {
  const uses = attempt(() => usesHere(chat.key, here)) ?? [];
  const names = new Map<string, string>();
  for (const { task, at } of uses) {
    if (names.size === TASKS_OFFERED || hoursSince(at) > HOURS.offered) break;
    const name = names.get(task) ?? readTask(here, task)?.name;
    if (name) names.set(task, name);
  }
  return { names: [...names.values()], uses: uses.filter(({ task }) => names.has(task)) };
}

/** Codex does not say which chat was cleared, so a task is carried only if it plainly came last. */
function chooseCarried(here: Location, uses: Use[]): Link | undefined {
  const recent = uses.filter(({ at }) => hoursSince(at) < HOURS.carried);
  const inChats = recent.filter(({ chat }) => chat !== NO_CHAT);
  const task = plainlyLast(inChats.length ? inChats : recent);
  return task ? { project: here.project, task } : undefined;
}

/**
 * Codex queues one start for each manual compaction, and the snapshot is given at the first only.
 * The PostCompact hook logs each compaction as a "recovery".
 */
function isRepeat(event: HookEvent, log: Candidate[], mark: string): boolean {
  const followsCompaction = log.findLast(({ kind }) => kind !== "start")?.kind === "recovery";
  const wasGiven = log.at(-1)?.kind === "start" && log.at(-1)?.seen === mark;
  return event.source === "compact" && followsCompaction && wasGiven;
}

runHook("SessionStart", onSessionStart);
