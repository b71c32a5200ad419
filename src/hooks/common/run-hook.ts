import type { ChatState } from "../../ledger/chats.ts";
import { isAbsolute, writeFileSync } from "../../store/builtins.ts";
import { appendCandidate, type Candidate } from "../../store/candidates.ts";
import { type Fault, fault, writePrivate } from "../../store/files.ts";
import { readHead } from "../../store/head.ts";
import { loadKey, type Vault } from "../../store/key.ts";
import { hmac } from "../../store/seal.ts";
import { type HookEvent, readEvent } from "./read-event.ts";

/** The chat that an event belongs to. */
export interface Chat extends Vault {
  id: string;
  link?: ChatState["link"];
}

let failure = "";

export function attempt<T>(action: () => T, fallback: T): T;
export function attempt<T>(action: () => T): T | undefined;
export function attempt<T>(action: () => T, fallback?: T): T | undefined {
  //! Fails open. Only the code is kept: a message could quote the input.
  try {
    return action();
  } catch (error) {
    failure = (error as Fault).code ?? (error as Fault).name;
    return fallback;
  }
}

/** Appends a candidate. A full disk must not cost the chat its snapshot, so a failure is only noted. */
export function leave(chat: Chat, candidate: Omit<Candidate, "at">): void {
  attempt(() => appendCandidate(chat.data, chat.id, candidate));
}

/** Runs `work` unless the chat is paused. What it returns is given to the model. */
export function runHook(hook: string, work: (event: HookEvent, chat: Chat) => string | undefined): void {
  const data = attempt(() => process.env.PLUGIN_DATA) ?? "";
  const context = attempt(() => {
    const event = readEvent();
    if (!isAbsolute(data)) throw fault("NO_DATA_FOLDER");
    const key = loadKey(data);
    const id = hmac(key, event.session_id);
    const state = readHead<ChatState>(data, `chats/${id}`);
    return state?.paused ? "" : work(event, { data, key, id, link: state?.link });
  });
  const trace = JSON.stringify({ hook, at: Date.now(), code: failure });
  if (failure && isAbsolute(data)) attempt(() => writePrivate(`${data}/failures/${hook}.json`, trace));
  const hookSpecificOutput = context ? { hookEventName: hook, additionalContext: context } : undefined;
  attempt(() => writeFileSync(1, JSON.stringify({ continue: true, suppressOutput: true, hookSpecificOutput })));
  // Nothing is pending, and the runtime's own teardown is slower than this.
  process.exit(0);
}
