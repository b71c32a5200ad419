// @hook-section Hashing and storage

import { readText, writePrivate } from "../../base/files.ts";
import type { ProjectId, TaskId, WorktreeId } from "../../core/items/ids.ts";
import type { Prompt } from "../../core/rules/proof.ts";

/** A task in a project. */
export interface Link {
  project: ProjectId;
  task: TaskId;
}

/** What a chat's log says about the chat as it is now. `recall` explains the fields. */
export interface Memory {
  seen: string;
  /** The revision of its task at its last prompt. */
  seenRevision?: number;
  /** Where the chat was when it was given that. */
  worktree?: WorktreeId;
  /** A hash of the transcript's name after the last rewind. */
  transcript?: string;
  /** Codex keeps no transcript of the chat. */
  ephemeral?: boolean;
  side?: boolean;
  /** It has started a subagent. */
  hasHelpers?: boolean;
  sync?: "pending" | "missed" | "done";
  cutAt?: number;
  compactedAt?: number;
  /** The last revision of a task that the chat had, and that has been forgotten. */
  revision?: number;
  carried?: Link | null;
  /** What the user is to be told at the end of the turn. */
  notice?: string;
}

/**
 * One event in a chat. `note` is a change that the server or the CLI makes to what the log
 * remembers. Each other kind is one hook's: `helper` is SubagentStart's.
 */
export interface LogEntry extends Partial<Memory> {
  kind: "start" | "prompt" | "recovery" | "result" | "end" | "helper" | "note";
  at: number;
  /** The turn's id, hashed. */
  event?: string;
  hash?: string;
  length?: number;
  /** In a log that was trimmed: the hashes of the prompts whose entries have gone. */
  earlierPrompts?: Prompt[];
  /** The ids that a call changed, by what happened to them. */
  changed?: Record<string, string[]>;
}

/** Equal to no snapshot's digests, so a chat that has "seen" it is given one at its next prompt. */
export const OWED = "owed/owed";

/** Adds an entry to a log. The line breaks keep a torn line from damaging the next. */
export const appendEntry = (file: string, entry: object): void =>
  writePrivate(file, `\n${JSON.stringify({ ...entry, at: Date.now() })}\n`, { flag: "a" });

/** A log's entries, oldest first. They hold hashes, ids and times, and none of your words. */
export function readEntries<T>(file: string): T[] {
  const lines = readText(file).split("\n");
  return lines.flatMap((line) => {
    try {
      return line.startsWith("{") ? [JSON.parse(line)] : [];
    } catch {
      return []; // A crash has torn this line.
    }
  });
}

/**
 * What a chat's log remembers: the latest value of each field.
 *   seen     hashes of what the model was last given, as "RULES/TASK"; "/" is nothing
 *   sync     after a rewind or a fork: "pending" until the model says where the chat was cut
 *   carried  a task from before /clear, which applies only if the user continues that work
 */
export const recall = (log: Partial<Memory>[]): Memory => Object.assign({ seen: "/" }, ...log);

/** What a chat's log holds of the prompts that its user sent, oldest first. */
export const promptsIn = (log: LogEntry[]): Prompt[] => [
  ...log.flatMap(({ earlierPrompts = [] }) => earlierPrompts),
  ...log.filter(({ kind }) => kind === "prompt").map(({ hash, at }) => ({ hash, at })),
];
