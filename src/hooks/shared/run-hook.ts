// @hook-section Running a hook

import { isAbsolute, readFileSync, writeFileSync } from "../../base/builtins.ts";
import { codeOf, writePrivate } from "../../base/files.ts";
import { hmac } from "../../base/hash.ts";
import type { ChatId, WorktreeId } from "../../core/items/ids.ts";
import { readFirstLine } from "../../store/engine/read-first-line.ts";
import { isUnused, readKey, type Store } from "../../store/records/key.ts";
import { appendEntry, type Link, type LogEntry, readEntries } from "../../store/records/log.ts";

/** The fields of a Codex hook event that any hook looks at. One of the wrong type fails its step. */
export interface HookEvent {
  session_id: string;
  cwd: string;
  prompt: string;
  source?: string;
  turn_id?: string;
  agent_id?: string;
  last_assistant_message?: string | null;
  transcript_path?: string | null;
}

export type ChatLink = Link & { worktree: WorktreeId; byToken?: boolean };

/** The chat that an event belongs to. */
export interface Chat extends Store {
  id: ChatId;
  logFile: string;
  /** What the server has stored about it. */
  stored: { links?: ChatLink[]; paused?: boolean } | null;
}

/** Text for the model, and a line for the user. */
export interface HookOutput {
  context?: string;
  notice?: string;
}

type Work = (event: HookEvent, chat: Chat) => HookOutput | undefined;
/** The environment, and the descriptors of the files to read the event from and to answer in. */
type Io = { env: NodeJS.ProcessEnv; stdin: number; stdout: number };
type Settings = { notices?: string };

const TROUBLE = "Intent Loop: something failed, so items may be missing. Run `intent-loop doctor`.";
const OUTDATED = "Intent Loop: nothing is restored until `intent-loop install` upgrades its data.";

/** The code of the last error. A message could quote the input, so none is kept. */
let failure = "";

/** Runs a step that may fail. If it does, its error code is noted and the result is `fallback`. */
export function attempt<T, F = undefined>(step: () => T, fallback?: F): T | F {
  try {
    return step();
  } catch (error) {
    failure = codeOf(error);
    return fallback as F;
  }
}

/**
 * Runs a hook's work. In a chat that the user has paused, only SessionStart's runs. It may answer
 * with `context` for the model and a `notice` for the user. Whatever happens, Codex goes on.
 */
export function runHook(
  hook: string,
  work: Work,
  io: Io,
  onFirstUse?: (data: string) => void,
): void {
  failure = "";
  const event = attempt(() => JSON.parse(new TextDecoder().decode(readFileSync(io.stdin))));
  const data = attempt(() => io.env.PLUGIN_DATA) ?? "";
  const answer = attempt(() => {
    if (!event || !isAbsolute(data)) return undefined;
    if (isUnused(data)) onFirstUse?.(data);
    if (isUnused(data)) return undefined;
    const key = readKey(data);
    const id = hmac(key, event.session_id);
    const stored = readFirstLine<Chat["stored"]>(`${data}/store/chats/${id}`);
    const chat = { data, key, id, stored, logFile: `${data}/candidates/${id}.jsonl` };
    return stored?.paused && hook !== "SessionStart" ? undefined : work(event, chat);
  });

  const isOutdated = failure === "OLDER_FORMAT" && /Start|Prompt/.test(hook);
  const { context = isOutdated ? OUTDATED : "", notice } = answer ?? {};
  const settings = notice ? attempt(() => readFirstLine<Settings>(`${data}/store/settings`)) : null;
  const output: Record<string, unknown> = { continue: true, suppressOutput: true };
  if (notice && settings?.notices !== "off") output.systemMessage = notice;
  // The two hooks that restore a chat's items do not fail in silence, even with notices off.
  if (event && failure && /SessionStart|Prompt/.test(hook))
    output.systemMessage = isOutdated ? OUTDATED : TROUBLE;
  if (context) output.hookSpecificOutput = { hookEventName: hook, additionalContext: context };
  attempt(() => writeFileSync(io.stdout, JSON.stringify(output)));

  if (!failure || !isAbsolute(data)) return;
  const trace = JSON.stringify({ hook, at: Date.now(), code: failure });
  attempt(() => writePrivate(`${data}/failures/${hook}.json`, trace));
}

export const readLog = (chat: Chat): LogEntry[] =>
  attempt(() => readEntries<LogEntry>(chat.logFile), []);
export const addToLog = (chat: Chat, entry: Omit<LogEntry, "at">): void =>
  attempt(() => appendEntry(chat.logFile, entry));
