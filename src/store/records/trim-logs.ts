// Keeping the logs short. Hooks only append to them.
import { randomBytes, renameSync } from "../../base/builtins.ts";
import { stat, writePrivate } from "../../base/files.ts";
import { bestEffort, removeFile } from "../../base/retry.ts";
import { NO_CHAT, type Use } from "../project/find-offer.ts";
import { type LogEntry, promptsIn, readEntries, recall } from "./log.ts";

export const CHAT_ENTRIES = { most: 64, keptWhole: 32, prompts: 100 };
const USES = { most: 64, kept: 50 };

export const asLog = (entries: object[]): string =>
  entries.map((entry) => `\n${JSON.stringify(entry)}\n`).join("");

/**
 * Replaces a log with `edit` of its entries, in one step, so that no reader finds half of it. It
 * gives up if a hook has appended meanwhile.
 */
export function rewriteLog<T extends object>(file: string, edit: (entries: T[]) => T[]): void {
  const size = stat(file)?.size;
  const entries = readEntries<T>(file);
  const edited = edit(entries);
  if (edited === entries) return;
  const temporary = `${file}.${randomBytes(8).toString("hex")}.tmp`;
  try {
    writePrivate(temporary, asLog(edited));
    if (stat(file)?.size === size) renameSync(temporary, file);
  } finally {
    bestEffort(() => removeFile(temporary));
  }
}

/** In a chat's long log, the older entries give way to one that has what they remember. */
export function trimLog(file: string): void {
  rewriteLog<LogEntry>(file, (log) => {
    if (log.length <= CHAT_ENTRIES.most) return log;
    const older = log.slice(0, -CHAT_ENTRIES.keptWhole);
    const lastPrompt = older.filter(({ kind }) => kind === "prompt").slice(-1);
    const earlierPrompts = promptsIn(older).slice(-CHAT_ENTRIES.prompts - 1, -1);
    const remembered = { ...recall(older), kind: "note", earlierPrompts } as LogEntry;
    return [...lastPrompt, remembered, ...log.slice(older.length)];
  });
}

/** In a long log of uses, a task keeps its last use in each place: one by a chat, one by a command. */
export function trimUses(file: string): void {
  const placeOf = ({ task, worktree, branch, chat }: Use): string =>
    [task, worktree, branch, chat === NO_CHAT].join(" ");
  rewriteLog<Use>(file, (uses) => {
    if (uses.length <= USES.most) return uses;
    const last = new Map(uses.map((use) => [placeOf(use), use]));
    return [...last.values()].sort((a, b) => a.at - b.at).slice(-USES.kept);
  });
}
