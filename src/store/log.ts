// Logs

import { readText, writePrivate } from "../base/files.ts";

/** A task in a project. */
export interface Link {
  project: string;
  task: string;
}

/** What a chat's log says about the chat as it is now. `recall` explains the fields. */
export interface Memory {
  seen: string;
  transcript?: string;
  /** Codex keeps no transcript of the chat. */
  ephemeral?: boolean;
  side?: boolean;
  sync?: "pending" | "missed" | "done";
  cutAt?: number;
  compactedAt?: number;
  /** The last revision of a task that the chat had, and that has been forgotten. */
  revision?: number;
  carried?: Link | null;
  notice?: string;
}

/**
 * One event in a chat. The server writes `record`, and `sync` is any other change to what the log
 * remembers, whoever makes it. Each other kind is one hook's: `helper` is SubagentStart's.
 */
export interface Candidate extends Partial<Memory> {
  kind: "start" | "prompt" | "recovery" | "result" | "end" | "helper" | "record" | "sync";
  at: number;
  /** The turn's id, hashed. */
  event?: string;
  hash?: string;
  length?: number;
  /** The ids that a call changed, by what happened to them. */
  changed?: Record<string, string[]>;
}

/** Equal to no snapshot's marks, so a chat that has "seen" it is given one at its next prompt. */
export const OWED = "owed/owed";

const LOG_ENTRIES = { most: 64, keptWhole: 32 };

/** The line breaks on both sides keep a torn line from damaging the next. */
export function appendEntry(file: string, entry: object): void {
  writePrivate(file, `\n${JSON.stringify({ ...entry, at: Date.now() })}\n`, { flag: "a" });
}

/** A log's entries, oldest first. */
export function readEntries<T>(file: string): T[] {
  const entries: T[] = [];
  for (const line of readText(file).split("\n")) {
    try {
      if (line.startsWith("{")) entries.push(JSON.parse(line));
    } catch {
      // A line that a crash has torn is skipped.
    }
  }
  return entries;
}

export function rewriteLog(file: string, entries: object[]): void {
  writePrivate(file, entries.map((entry) => `\n${JSON.stringify(entry)}\n`).join(""));
}

/**
 * What a chat's log remembers: the latest value of each field. JSON leaves undefined fields out,
 * so an entry changes only the fields that it has a value for.
 *   seen         the marks of the snapshot that the model holds, as "rules/task"; "/" is none
 *   sync         after a rewind or a fork: "pending" until the model says where the chat was cut,
 *                then "done", or "missed" if a compaction came first
 *   transcript   a hash of the transcript's name after the last rewind
 *   cutAt        when the rewind or the fork began, for the server
 *   compactedAt  when the chat was last compacted, for the server
 *   ephemeral    whether Codex keeps no transcript of the chat, for the server
 *   side         whether this is a side chat
 *   carried      a task that the chat is given on condition, without being linked to it
 *   notice       what the user is to be told at the end of the turn
 */
export const recall = (log: Candidate[]): Memory => Object.assign({ seen: "/" }, ...log);

/** In a long log, the older entries give way to their last prompt and to what they remember. */
export function trimLog(file: string, log: Candidate[]): void {
  if (log.length <= LOG_ENTRIES.most) return;
  const older = log.slice(0, -LOG_ENTRIES.keptWhole);
  const lastPrompt = older.filter(({ kind }) => kind === "prompt").slice(-1);
  rewriteLog(file, [...lastPrompt, { ...recall(older), kind: "sync" }, ...log.slice(older.length)]);
}
