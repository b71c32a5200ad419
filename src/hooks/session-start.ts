/*!
 * Intent Loop: SessionStart. Gives the model your items at start, resume, /clear and after
 *         compaction. After a rewind or a fork, it asks the model to sync instead.
 * Reads:  the event on stdin; PLUGIN_DATA; git's pointer files and folder dates, at or above the
 *         chat's folder. It compares the transcript's name.
 * Writes: in PLUGIN_DATA only: one log entry of hashes and ids; the key, once; an error code if
 *         it fails.
 * Never:  starts or links a task, blocks start-up, opens a transcript, uses the network or starts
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
  const log = readLog(chat);
  const memory = recall(log);
  const here = findHere(chat, event.cwd);
  const token = `${TOKEN_LABEL}: ${makeToken(chat.key, { ...here, chat: chat.id })}`;

  // After a rewind or a fork, the store may hold items from turns that are gone. Give none.
  const signals = readSignals(event, chat, here, memory);
  if ((signals.cut ?? memory.cut) === "pending") {
    addToLog(chat, { kind: "start", ...signals });
    return { context: `${SYNC_REQUEST}\n${token}` };
  }

  // A chat with no task is offered the recent ones. After /clear, it carries the last one on.
  const isLinked = readRequirements(chat, here).isLinked;
  const offer = isLinked ? { names: [], uses: [] } : findOffer(chat, here);
  const mayCarry = event.source === "clear" || (event.source === "compact" && memory.side);
  const carried = mayCarry ? chooseCarried(here, offer.uses) : undefined;
  const now = readRequirements(chat, here, carried ?? memory.carried);
  addToLog(chat, { kind: "start", ...signals, carried, seen: now.mark });
  if (isRepeat(event, log, now.mark)) return undefined;

  // A new chat has no old messages that could revive a withdrawn rule.
  if (event.source === "startup" || event.source === "clear")
    now.rules = { ...now.rules, withdrawn: [] };
  const titles = offer.names.length ? [INVITATION, ...offer.names].join("\n- ") : "";
  const needsToken = !isLinked || now.link?.byToken;
  return restore(now, [...log, signals as Candidate], [titles, needsToken ? token : ""]);
}

/** What this start shows about the chat. Of the transcript, only its name is looked at. */
function readSignals(
  event: HookEvent,
  chat: Chat,
  here: Location,
  memory: Memory,
): Partial<Memory> {
  if (event.source === "compact") return memory.cut === "pending" ? { cut: "missed" } : {};
  // A side chat is a fork that Codex keeps no transcript of.
  if (event.transcript_path === null) return { ephemeral: true, side: event.source === "fork" };
  // Each rewind gives the transcript a new name: the chat's id, an underscore and a fresh id.
  const name = basename(`${event.transcript_path}`);
  const transcript = name.includes(`${event.session_id}_`) ? hmac(chat.key, name) : undefined;
  const isRewind = event.source === "resume" && transcript && transcript !== memory.transcript;
  // There is something to sync if this chat has stored anything, or if its parent may have.
  const isCut = isRewind ? chat.stored : event.source === "fork" && existsSync(tasksFolder(here));
  return isCut ? { transcript, cut: "pending", cutAt: Date.now() } : { transcript };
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

/** Codex queues one start for each manual compaction. The snapshot is given at the first only. */
function isRepeat(event: HookEvent, log: Candidate[], mark: string): boolean {
  const isQueued = log.findLast(({ kind }) => kind !== "start")?.kind === "recovery";
  const wasGiven = log.at(-1)?.kind === "start" && log.at(-1)?.seen === mark;
  return event.source === "compact" && isQueued && wasGiven;
}

runHook("SessionStart", onSessionStart);
