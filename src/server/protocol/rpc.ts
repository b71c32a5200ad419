// JSON-RPC 2.0 over stdin and stdout, in both directions.
import { read } from "../../base/builtins.ts";
import { createFramer, type Frame, MESSAGE_LIMIT } from "../../base/framing.ts";
import { writeAll } from "../../base/output.ts";

const RPC_ERROR = {
  parse: -32700,
  request: -32600,
  method: -32601,
  params: -32602,
  internal: -32603,
};
const POLL_MS = 10;

export type JsonObject = Record<string, unknown>;
type Id = string | number;

/**
 * Sends a request to the client on behalf of one of its own. Gives undefined if that fails, is
 * cancelled or the client leaves.
 */
export type Ask = (method: string, params: JsonObject) => Promise<unknown>;
type Reply = { result: unknown } | { error: { code: number; message: string } };
export type Handler = (method: string, params: JsonObject, ask: Ask) => Promise<Reply>;

export const isJsonObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);
const isId = (value: unknown): value is Id => typeof value === "string" || Number.isFinite(value);
export const asObject = (value: unknown): JsonObject => (isJsonObject(value) ? value : {});

export function rpcError(kind: keyof typeof RPC_ERROR, message: string): Reply {
  return { error: { code: RPC_ERROR[kind], message } };
}

const FRAME_ERRORS = {
  syntax: rpcError("parse", "Not valid JSON. Send one JSON-RPC message per line."),
  size: rpcError(
    "request",
    `The message is over ${MESSAGE_LIMIT.bytes} bytes. Send less in one call.`,
  ),
  depth: rpcError(
    "request",
    `The message nests deeper than ${MESSAGE_LIMIT.depth} levels. Send flatter arguments.`,
  ),
};
const MALFORMED = rpcError(
  "request",
  'Send one object with jsonrpc "2.0", a method, and a string or number id. No batches.',
);
const FAILED = rpcError("internal", "Intent Loop failed unexpectedly. Run `intent-loop doctor`.");

/** Serves until stdin closes or stdout breaks. */
export function serve(handle: Handler): void {
  const questions = new Map<Id, { caller: Id; answer: (result?: unknown) => void }>();
  /** The requests being worked on. One that the client cancels leaves it, and gets no reply. */
  const running = new Set<{ caller: Id }>();
  let asked = 0;
  let connected = true;

  const send = (message: JsonObject): void => {
    if (!writeAll(1, `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`)) connected = false;
  };

  const settle = (id: Id, result?: unknown): void => {
    questions.get(id)?.answer(result);
    questions.delete(id);
  };

  const respond = async (caller: Id, method: string, params: JsonObject): Promise<void> => {
    const ask: Ask = (question, fields) =>
      new Promise((answer) => {
        if (!connected) return answer(undefined);
        const id = `ask-${++asked}`;
        questions.set(id, { caller, answer });
        send({ id, method: question, params: fields });
      });
    const request = { caller };
    running.add(request);
    const reply = await handle(method, params, ask).catch(() => FAILED);
    if (running.delete(request)) send({ id: caller, ...reply });
  };

  const cancel = (caller: unknown): void => {
    for (const request of running) if (request.caller === caller) running.delete(request);
    for (const [id, question] of questions) {
      if (question.caller !== caller) continue;
      send({ method: "notifications/cancelled", params: { requestId: id } });
      settle(id);
    }
  };

  const receive = (message: JsonObject): void => {
    const { id, method } = message;
    const params = message.params ?? {};
    if (method === undefined && ("result" in message || "error" in message))
      settle(id as Id, message.result);
    else if (message.jsonrpc !== "2.0" || typeof method !== "string")
      send({ id: isId(id) ? id : null, ...MALFORMED });
    else if (isId(id) && isJsonObject(params)) void respond(id, method, params);
    else if (isId(id)) send({ id, ...rpcError("params", "params must be an object.") });
    else if (id !== undefined) send({ id: null, ...MALFORMED });
    else if (method === "notifications/cancelled" && isJsonObject(params)) cancel(params.requestId);
  };

  const onFrame = (frame: Frame): void => {
    if ("problem" in frame) send({ id: frame.id, ...FRAME_ERRORS[frame.problem] });
    else receive(asObject(frame.message));
  };

  // Plain reads, because setting up process.stdin costs a quarter of Node's start-up.
  const feed = createFramer(onFrame);
  const buffer = new Uint8Array(65536);
  const pump = (): void =>
    read(0, buffer, 0, buffer.length, null, (error, length) => {
      if (error?.code === "EAGAIN") return void setTimeout(pump, POLL_MS);
      if (error || length === 0) connected = false;
      feed(connected ? buffer.subarray(0, length) : null);
      if (connected) return pump();
      for (const id of questions.keys()) settle(id);
    });
  pump();
}
