import { existsSync, readFileSync } from "./builtins.ts";
import { writePrivate } from "./files.ts";

/** A prompt keeps its log short, for speed. Elsewhere the bound is wider, so that a long unattended run keeps its last prompt. */
export const LOG_BYTES = 128_000;
export const LOG_BYTES_AT_PROMPT = 24_000;
const TAIL_BYTES = 8000;

/** Equal to no snapshot's marks, so a chat that has "seen" it is given one at its next prompt. */
export const OWED = "owed/owed";

/** A content-free trace of one event in a chat. The server writes `record` and `sync`; each other kind is one hook's. */
export interface Candidate {
  kind: "start" | "prompt" | "recovery" | "result" | "end" | "helper" | "record" | "sync";
  at: number;
  /** The turn's id, hashed. */
  event?: string;
  hash?: string;
  length?: number;
  /** The marks of the snapshot that the model holds after this event, as `rules/task`. */
  seen?: string;
}

/** The line breaks on both sides keep a torn line from damaging the next. */
export function appendCandidate(data: string, chat: string, candidate: Omit<Candidate, "at">): void {
  const line = JSON.stringify({ ...candidate, at: Date.now() });
  writePrivate(`${data}/candidates/${chat}.jsonl`, ["", line, ""].join("\n"), { flag: "a" });
}

/** Called by the hooks that run on every turn, and by the server's sweep. */
export function trimCandidates(data: string, chat: string, limit: number): void {
  //! A full log keeps its newer half.
  const file = `${data}/candidates/${chat}.jsonl`;
  const log = readFileSync(file, "utf8");
  if (log.length > limit) writePrivate(file, log.slice(-limit / 2));
}

/** The newest candidates of a chat, oldest first. By default only the tail that a hook needs. */
export function readCandidates(data: string, chat: string, bytes: number = TAIL_BYTES): Candidate[] {
  //! The pattern skips torn lines.
  const file = `${data}/candidates/${chat}.jsonl`;
  const tail = existsSync(file) ? readFileSync(file, "utf8").slice(-bytes) : "";
  return (tail.match(/^\{"kind":"\w+"(,"\w+":("[\w/]+"|0|[1-9]\d*))+\}$/gm) ?? []).map((line) => JSON.parse(line));
}

export function lastSeen(log: Candidate[]): string {
  return log.findLast((candidate) => candidate.seen)?.seen ?? "/";
}
