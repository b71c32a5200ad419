import { readSync } from "../../store/builtins.ts";
import { type Fault, fault } from "../../store/files.ts";

const LIMIT = { bytes: 32_000_000, brackets: 1000 };

/** The fields of a Codex hook event that any hook looks at. Only `session_id` has been checked. */
export interface HookEvent {
  session_id: string;
  cwd: string;
  source?: unknown;
  turn_id?: unknown;
  agent_id?: unknown;
  prompt?: unknown;
  last_assistant_message?: unknown;
}

function readChunk(buffer: Uint8Array): Uint8Array {
  //! Waits 5 ms for late input.
  try {
    return buffer.subarray(0, readSync(0, buffer));
  } catch (error) {
    if ((error as Fault).code !== "EAGAIN") throw error;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
    return readChunk(buffer);
  }
}

export function readEvent(): HookEvent {
  //! Stops at the closing brace: stdin may stay open. Too much input is drained, not kept.
  const [buffer, decoder] = [new Uint8Array(65536), new TextDecoder()];
  let [json, bytes, opened, closed, quoted, escaped] = ["", 0, 0, 0, false, false];
  while (opened === 0 || opened > closed) {
    const chunk = readChunk(buffer);
    if (!chunk.length) break;
    const text = decoder.decode(chunk, { stream: true });
    for (const char of text) {
      if (char === '"' && !escaped) quoted = !quoted;
      else if (!quoted && "{[".includes(char)) opened++;
      else if (!quoted && "}]".includes(char)) closed++;
      escaped = char === "\\" && !escaped;
    }
    bytes += chunk.length;
    if (bytes <= LIMIT.bytes) json += text;
  }
  if (bytes > LIMIT.bytes || opened > LIMIT.brackets) throw fault("INPUT_TOO_LARGE");
  const event = JSON.parse(json);
  if (typeof event?.session_id !== "string" || !event.session_id) throw fault("BAD_INPUT");
  return event;
}
