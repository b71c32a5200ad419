// Running a hook

import { isAbsolute, writeFileSync } from "../../base/builtins.ts";
import { codeOf, fault, writePrivate } from "../../base/files.ts";
import { hmac } from "../../base/hash.ts";
import { loadKey, type Store } from "../../store/key.ts";
import { appendEntry, type Candidate, type Link, readEntries } from "../../store/log.ts";
import { chatFolder, failureFile, logFile, settingsFolder } from "../../store/paths.ts";
import { readFirstLine } from "../../store/summary.ts";
import { type HookEvent, readEvent } from "./read-event.ts";

/** What the server has stored about a chat. Format 1 has one `link` in place of `links`. */
interface ChatSummary {
  links?: (Link & { worktree: string; byToken?: boolean })[];
  link?: Link & { worktree: string; byToken?: boolean };
  paused?: boolean;
}

/** The chat that an event belongs to. */
export interface Chat extends Store {
  id: string;
  stored: ChatSummary | null;
}

/** Text for the model, and a line for the user. */
export interface Answer {
  context?: string;
  notice?: string;
}

type Work = (event: HookEvent, chat: Chat) => Answer | undefined;

/** The code of the last error. A message could quote the input, so none is kept. */
let failure = "";

/**
 * Runs a hook's work, unless the user has paused Intent Loop in this chat. The work may answer
 * with `context` for the model and a `notice` for the user. Whatever happens, Codex goes on.
 */
export function runHook(hook: string, work: Work): void {
  // Deno throws if it has not been allowed to read the variable.
  const data = attempt(() => process.env.PLUGIN_DATA) ?? "";
  const answer = attempt(() => {
    const event = readEvent();
    if (!isAbsolute(data)) throw fault("NO_DATA_FOLDER");
    const key = loadKey(data);
    const id = hmac(key, event.session_id);
    const stored = readFirstLine<ChatSummary>(chatFolder(data, id));
    return stored?.paused ? undefined : work(event, { data, key, id, stored });
  });

  // File 1 is stdout.
  attempt(() => writeFileSync(1, JSON.stringify(toOutput(hook, data, answer ?? {}))));
  const trace = JSON.stringify({ hook, at: Date.now(), code: failure });
  if (failure && isAbsolute(data)) attempt(() => writePrivate(failureFile(data, hook), trace));
  process.exit(0);
}

/** What is printed for Codex, on stdout. */
function toOutput(hook: string, data: string, { context, notice }: Answer): object {
  const settings = notice
    ? attempt(() => readFirstLine<{ notices?: string }>(settingsFolder(data)))
    : null;
  const systemMessage = notice && settings?.notices !== "off" ? notice : undefined;
  const forModel = context ? { hookEventName: hook, additionalContext: context } : undefined;
  return { continue: true, suppressOutput: true, systemMessage, hookSpecificOutput: forModel };
}

/** Runs a step that may fail. If it does, its error code is noted and the result is `fallback`. */
export function attempt<T, F = undefined>(step: () => T, fallback?: F): T | F {
  try {
    return step();
  } catch (error) {
    failure = codeOf(error);
    return fallback as F;
  }
}

/** This chat's log: one entry for each event, with hashes, ids and times but none of your words. */
export const readLog = (chat: Chat): Candidate[] =>
  attempt(() => readEntries<Candidate>(logFile(chat.data, chat.id)), []);

/** Adds to this chat's log. A full disk must not cost the chat its snapshot, so this may fail. */
export const addToLog = (chat: Chat, entry: Omit<Candidate, "at">): void =>
  attempt(() => appendEntry(logFile(chat.data, chat.id), entry));
