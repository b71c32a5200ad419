// Who is calling. That comes from the host, never from a path that the model supplies.
import { fileURLToPath } from "node:url";
import { stat } from "../../base/files.ts";
import { hmac } from "../../base/hash.ts";
import { Refusal } from "../../base/refusal.ts";
import { bestEffort } from "../../base/retry.ts";
import { type Origin, readToken } from "../../operations/chat/chat.ts";
import type { Store } from "../../operations/maintenance/data-folder.ts";
import { findProject, type Location } from "../../operations/project/find-project.ts";
import { asObject, type JsonObject } from "../protocol/rpc.ts";

/** A client that is not Codex: the connection is the chat, and `--project` named the folder. */
export interface Connection {
  id: string;
  folder: string;
}

export interface Caller {
  origin: Origin;
  /** The turn's id, hashed. */
  turn?: string;
  isSubagent: boolean;
  isGoalTurn: boolean;
  /** Only Codex runs hooks. */
  hasHooks: boolean;
}

/**
 * Declaring this capability makes Codex send the chat's folder with each call, under the same name.
 * The second name is deprecated.
 */
export const SANDBOX_STATE = ["codex/sandbox-state", "codex/sandbox-state-meta"];

const ASK_FOR_TOKEN = [
  "Repeat the call with `token` set to the Intent Loop token in your context.",
  "If there is none, ask the user to trust the hooks in /hooks and start a new chat.",
  "A client other than Codex starts this server with --project DIR.",
];

const text = (value: unknown): string | undefined =>
  typeof value === "string" && value ? value : undefined;

function projectOf(store: Store, named: string): Location {
  const folder = named.startsWith("file:") ? bestEffort(() => fileURLToPath(named)) : named;
  if (folder && bestEffort(() => stat(folder))) return findProject(store, folder);
  throw new Refusal(
    "no_project",
    "The project of this chat's folder cannot be found.",
    "Check that the folder exists, then run `intent-loop doctor`.",
  );
}

/** A window id is the thread's id, a colon, and the count of compactions in its history. */
function windowOf(meta: JsonObject): number | undefined {
  const count = text(meta.windowId)?.match(/:(\d{1,9})$/)?.[1];
  return count === undefined ? undefined : Number(count);
}

export function identify(
  store: Store,
  rawMeta: unknown,
  token: string | undefined,
  connection?: Connection,
): Caller {
  const meta = asObject(rawMeta);
  const turn = asObject(meta["x-codex-turn-metadata"]);
  const hashed = (value: unknown): string | undefined =>
    text(value) && hmac(store.key, value as string);
  const session = hashed(turn.session_id);
  const bearer = token ? readToken(store.key, token) : undefined;
  const id = session ?? bearer?.chat ?? hashed(connection?.id);
  if (!id) {
    const problem = token ? "That token is not valid." : "This call does not name its chat.";
    throw new Refusal("no_chat", problem, ...ASK_FOR_TOKEN);
  }

  const locate = (): Location => {
    const named = SANDBOX_STATE.map((name) => text(asObject(meta[name]).sandboxCwd)).find(Boolean);
    if (!named && bearer?.chat === id)
      return { data: store.data, project: bearer.project, worktree: bearer.worktree };
    const folder = named ?? connection?.folder;
    if (!folder)
      throw new Refusal("no_project", "This call does not name its folder.", ...ASK_FOR_TOKEN);
    return projectOf(store, folder);
  };
  const isSubagent = !!session && !!text(turn.thread_id) && turn.thread_id !== turn.session_id;
  // A subagent has a history of its own, which says nothing about the chat's.
  const lineage = !isSubagent && {
    parent: hashed(turn.forked_from_thread_id),
    window: windowOf(meta),
    isSide: turn.thread_source === "tui_side_chat",
  };
  return {
    origin: { id, ...lineage, byToken: !session && !!bearer, locate },
    turn: hashed(turn.turn_id),
    isSubagent,
    isGoalTurn: turn.turn_trigger === "goal",
    hasHooks: !!session || !!bearer,
  };
}
