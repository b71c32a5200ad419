import { Refusal } from "../intent/refusal.ts";
import type { Actor } from "../intent/sheet.ts";
import { type ChatState, chatStore, latestResult } from "../ledger/chats.ts";
import type { Project } from "../ledger/project.ts";
import { type Candidate, LOG_BYTES, readCandidates } from "../store/candidates.ts";
import { readHead } from "../store/head.ts";
import { folderOf, get, newestOrThrow, update } from "../store/keyval.ts";
import { unreadable } from "../store/problems.ts";
import type { Caller } from "./identify.ts";
import { type Sighting, sightingOf } from "./seen.ts";

/** What the server can do for any call. */
export interface Host {
  data: string;
  /** A complete shell command that runs the plugin's own CLI on a project. */
  command: (project: string, ...words: string[]) => string;
  /** Asks the user for a yes. False also when the client cannot ask. */
  askUser: (message: string, label: string) => Promise<boolean>;
}

/** Everything that a tool knows about one call. */
export interface Call extends Host {
  caller: Caller;
  state: ChatState;
  log: Candidate[];
  now: number;
  project: Project;
  worktree: string;
  /** The open task that this chat is linked to. */
  task?: string;
  warnings: string[];
  /** The changes that this call made, and so has seen. */
  sightings: Sighting[];
  /** Whether the call took down requirements, which restarts the count of unrecorded prompts. */
  recorded: boolean;
  /** Whether it claimed `basis: user` and was believed. Only such a call may put a question to the user. */
  speaksForUser: boolean;
}

/** As in the hooks, a link lapses when its task is closed or forgotten, and holds while its task is unreadable. */
function holds(data: string, link: NonNullable<ChatState["link"]>): boolean {
  try {
    const path = `projects/${link.project}/tasks`;
    return newestOrThrow(folderOf(link.task, { data, path })) > 0 && readHead(data, `${path}/${link.task}`) !== null;
  } catch {
    return true;
  }
}

function readLog(data: string, chat: string): Candidate[] {
  try {
    return readCandidates(data, chat, 2 * LOG_BYTES);
  } catch (error) {
    // An unreadable log must not pass for "no hook has run".
    throw unreadable(`This chat's log in ${data}`, error);
  }
}

export function openCall(host: Host, caller: Caller): Call {
  const { data } = host;
  const state = get(caller.chat, chatStore(data)) ?? {};
  const link = state.link && holds(data, state.link) ? state.link : undefined;
  const { project, worktree } = link ?? caller.place();
  const call: Call = {
    ...host,
    caller,
    state,
    log: readLog(data, caller.chat),
    now: Date.now(),
    project: { data, id: project, onWrite: (before, after) => call.sightings.push(sightingOf(before, after, holderOf(call))) },
    worktree,
    task: link?.task,
    warnings: [],
    sightings: [],
    recorded: false,
    speaksForUser: false,
  };
  return call;
}

export const holderOf = (call: Call): string => call.task ?? call.caller.chat;

export const actorOf = (call: Call): Actor => ({ at: call.now, holder: holderOf(call), cites: latestResult(call.log) });

export function changeChat(call: Call, change: ChatState): void {
  const merge = (state: ChatState | undefined): ChatState | undefined => {
    const merged = { ...state, ...change };
    return JSON.stringify(merged) === JSON.stringify(state ?? {}) ? state : merged;
  };
  call.state = update(call.caller.chat, merge, chatStore(call.data)) ?? {};
}

export function requireTask(call: Call): string {
  if (call.task) return call.task;
  const advice = "If the user asked to track this work, call intent_start with a title, or with the id of the task to continue.";
  throw new Refusal("no_task", `This chat is linked to no open task. ${advice}`);
}

/** Runs a step that the call can succeed without. Its failure becomes a warning. */
export function orWarn<T>(call: Call, consequence: string, action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    call.warnings.push(`${consequence} ${error.message}`);
    return undefined;
  }
}
