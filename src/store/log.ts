// Logs

import { readText, writePrivate } from "../base/files.ts";

/** A task in a project. */
export interface Link {
  project: string;
  task: string;
}

/** What a chat's log says about the chat as it is now. */
export interface Memory {
  /** The marks of the snapshot that the model holds, as `rules/task`. */
  seen: string;
  /** The hash of the transcript's name after the last rewind. */
  transcript?: string;
  /** Whether the chat is kept nowhere, and whether it is a side chat. */
  ephemeral?: boolean;
  side?: boolean;
  /** After a rewind or a fork: `pending` until the model syncs, `missed` if it compacted first. */
  cut?: "pending" | "missed" | "synced";
  cutAt?: number;
  compactedAt?: number;
  /** The task that came back after /clear, until the chat links to one. */
  carried?: Link | null;
  /** What the user is to be told at the end of the turn. */
  notice?: string;
}

/** One event in a chat. The server writes `record` and `sync`; each other kind is one hook's. */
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

const LOG_ENTRIES = { most: 140, keptWhole: 70 };

/** The line breaks on both sides keep a torn line from damaging the next. */
export function appendEntry(file: string, entry: object): void {
  writePrivate(file, `\n${JSON.stringify({ ...entry, at: Date.now() })}\n`, { flag: "a" });
}

/** A log's entries, oldest first. A line that a crash has torn is skipped. */
export function readEntries<T>(file: string): T[] {
  const lines = readText(file).split("\n");
  return lines.flatMap((line) => {
    try {
      return line.startsWith("{") ? JSON.parse(line) : [];
    } catch {
      return [];
    }
  });
}

export function rewriteLog(file: string, entries: object[]): void {
  writePrivate(file, entries.map((entry) => `\n${JSON.stringify(entry)}\n`).join(""));
}

/** What a chat's log remembers: the latest value of each field. */
export const recall = (log: Candidate[]): Memory => Object.assign({ seen: "/" }, ...log);

/** In a long log, the older entries give way to their last prompt and to what they remember. */
export function trimLog(file: string, log: Candidate[]): void {
  if (log.length <= LOG_ENTRIES.most) return;
  const older = log.slice(0, -LOG_ENTRIES.keptWhole);
  const lastPrompt = older.filter(({ kind }) => kind === "prompt").slice(-1);
  rewriteLog(file, [...lastPrompt, { ...recall(older), kind: "sync" }, ...log.slice(older.length)]);
}
