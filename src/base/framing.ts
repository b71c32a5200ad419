// Newline-delimited JSON, split on bytes: node:readline would also split at U+2028.

export const MESSAGE_LIMIT = { bytes: 1024 * 1024, depth: 32 };
const EDGE_BYTES = 128;
const NEWLINE = 10;

/** A parsed message, or why a line is not one, with its `id` if that shows without parsing. */
export type Frame =
  { message: unknown } | { problem: "syntax" | "size" | "depth"; id: string | number | null };

function nestsTooDeep(json: string): boolean {
  let depth = 0;
  let quoted = false;
  for (let at = 0; at < json.length && depth <= MESSAGE_LIMIT.depth; at++) {
    const char = json[at];
    if (char === "\\") at++;
    else if (char === '"') quoted = !quoted;
    else if (!quoted && (char === "{" || char === "[")) depth++;
    else if (!quoted && (char === "}" || char === "]")) depth--;
  }
  return depth > MESSAGE_LIMIT.depth;
}

/** Clients put the id first or last. With it they fail at once instead of awaiting a reply. */
function idAtEdge(start: string, end: string): string | number | null {
  const id = '"id": ?(0|-?[1-9]\\d{0,14}|"[\\w.:-]{1,64}")';
  const match =
    start.match(`^\\{(?:"jsonrpc": ?"2\\.0", ?)?${id},`) ??
    end.match(`, ?${id}(?:, ?"jsonrpc": ?"2\\.0")?\\}\\s*$`);
  return match ? JSON.parse(match[1] as string) : null;
}

/** Gives a function to feed chunks to, then `null`. It holds at most one message's limit. */
export function createFramer(onFrame: (frame: Frame) => void): (chunk: Uint8Array | null) => void {
  const decoder = new TextDecoder();
  let line = "";
  let tail = "";
  let bytes = 0;

  const append = (part: Uint8Array): void => {
    const text = decoder.decode(part, { stream: true });
    bytes += part.length;
    tail = (tail + text).slice(-EDGE_BYTES);
    if (bytes <= MESSAGE_LIMIT.bytes || !line) line += text;
  };

  const parse = (json: string): Frame => {
    const problem = bytes > MESSAGE_LIMIT.bytes ? "size" : nestsTooDeep(json) ? "depth" : undefined;
    if (problem) return { problem, id: idAtEdge(json.slice(0, EDGE_BYTES), tail) };
    try {
      return { message: JSON.parse(json) };
    } catch {
      return { problem: "syntax", id: null };
    }
  };

  const endLine = (): void => {
    const json = line + decoder.decode();
    const frame = json.trim() || bytes > MESSAGE_LIMIT.bytes ? parse(json) : undefined;
    line = "";
    tail = "";
    bytes = 0;
    if (frame) onFrame(frame);
  };

  return (chunk) => {
    if (!chunk) return endLine();
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      append(chunk.subarray(start, end));
      endLine();
      start = end + 1;
    }
    append(chunk.subarray(start));
  };
}
