// Reading the event

import { readSync } from "../../base/builtins.ts";
import { codeOf, fault, sleep } from "../../base/files.ts";

/** The fields of a Codex hook event that any hook looks at. Only `session_id` has been checked. */
export interface HookEvent {
  session_id: string;
  cwd: string;
  source?: unknown;
  turn_id?: unknown;
  agent_id?: unknown;
  prompt?: unknown;
  last_assistant_message?: unknown;
  transcript_path?: unknown;
}

interface Scan {
  opened: number;
  closed: number;
  inString: boolean;
  afterBackslash: boolean;
}

const INPUT_LIMIT = { bytes: 32_000_000, brackets: 1000 };

/**
 * The JSON event on stdin. Reading stops at its closing brace, because stdin may stay open.
 * Input over the limit is drained and thrown away.
 */
export function readEvent(): HookEvent {
  const decoder = new TextDecoder();
  const buffer = new Uint8Array(65_536);
  const scan: Scan = { opened: 0, closed: 0, inString: false, afterBackslash: false };
  let json = "";
  let bytes = 0;
  while (true) {
    const chunk = buffer.subarray(0, readInput(buffer));
    countBrackets(chunk, scan);
    const isLast = chunk.length === 0 || (scan.opened > 0 && scan.closed >= scan.opened);
    bytes += chunk.length;
    // With `stream`, a character that is cut in two waits for the next chunk.
    if (bytes <= INPUT_LIMIT.bytes) json += decoder.decode(chunk, { stream: !isLast });
    if (isLast) break;
  }
  const isTooLarge = bytes > INPUT_LIMIT.bytes || scan.opened > INPUT_LIMIT.brackets;
  if (isTooLarge) throw fault("INPUT_TOO_LARGE");
  const event = JSON.parse(json);
  if (typeof event?.session_id !== "string" || !event.session_id) throw fault("BAD_INPUT");
  return event;
}

/** Reads some bytes from stdin, and waits if there are none yet. */
function readInput(buffer: Uint8Array): number {
  while (true) {
    try {
      return readSync(0, buffer);
    } catch (error) {
      if (codeOf(error) !== "EAGAIN") throw error;
      sleep(5);
    }
  }
}

/** Counts the brackets that open and close outside JSON's strings. */
function countBrackets(chunk: Uint8Array, scan: Scan): void {
  for (let at = 0; at < chunk.length; at++) {
    const char = String.fromCharCode(chunk[at] as number);

    // The character after a backslash is passed over, so that an escaped quote ends no string.
    if (scan.afterBackslash) scan.afterBackslash = false;
    else if (char === "\\") scan.afterBackslash = true;
    else if (char === '"') scan.inString = !scan.inString;
    else if (!scan.inString && "{[".includes(char)) scan.opened++;
    else if (!scan.inString && "}]".includes(char)) scan.closed++;
  }
}
