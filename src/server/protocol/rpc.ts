// JSON-RPC 2.0 over a stream of lines, in both directions.
import { createFramer, type Frame, MESSAGE_LIMIT } from "../../base/framing.ts";

const RPC_ERROR = {
  parse: -32700,
  request: -32600,
  method: -32601,
  params: -32602,
  internal: -32603,
};
/** The replies to a batch are held in memory until the last is ready. */
const BATCH_LIMIT = 100;

export type JsonObject = Record<string, unknown>;
type Id = string | number;

/**
 * Sends a request to the client on behalf of one of its own. Gives undefined if that fails, is
 * cancelled or the client leaves.
 */
export type Ask = (method: string, params: JsonObject) => Promise<unknown>;
type Reply = { result: unknown } | { error: { code: number; message: string } };
type Response = Reply & { id: Id | null };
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
  'Send one object with jsonrpc "2.0", a method, and a string or number id.',
);
const BAD_BATCH = rpcError("request", `Send from 1 to ${BATCH_LIMIT} messages in a batch.`);
const FAILED = rpcError("internal", "Intent Loop failed unexpectedly. Run `intent-loop doctor`.");

const withVersion = (message: JsonObject): JsonObject => ({ jsonrpc: "2.0", ...message });

/** Writes a line to the client. False if the client has gone. */
export type Sender = (line: string) => boolean;
/** Takes the client's bytes, and null at their end. False once it wants no more. */
export type Receiver = (chunk: Uint8Array | null) => boolean;

/** Serves until the client's bytes end, or a line cannot be sent. */
export function serve(handle: Handler, sendLine: Sender): Receiver {
  const questions = new Map<Id, { caller: Id; answer: (result?: unknown) => void }>();
  /** The requests being worked on. One that the client cancels leaves it, and gets no reply. */
  const running = new Set<{ caller: Id }>();
  let asked = 0;
  let connected = true;

  const writeLine = (value: unknown): void => {
    if (!sendLine(`${JSON.stringify(value)}\n`)) connected = false;
  };
  const send = (message: JsonObject): void => writeLine(withVersion(message));

  const settle = (id: Id, result?: unknown): void => {
    questions.get(id)?.answer(result);
    questions.delete(id);
  };

  const respond = async (
    caller: Id,
    method: string,
    params: JsonObject,
  ): Promise<Response | undefined> => {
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
    return running.delete(request) ? { id: caller, ...reply } : undefined;
  };

  const cancel = (caller: unknown): void => {
    for (const request of running) if (request.caller === caller) running.delete(request);
    for (const [id, question] of questions) {
      if (question.caller !== caller) continue;
      send({ method: "notifications/cancelled", params: { requestId: id } });
      settle(id);
    }
  };

  /** Gives the response that a message is owed, if any. */
  const receive = async (message: JsonObject): Promise<Response | undefined> => {
    const { id, method } = message;
    const params = message.params ?? {};
    if (method === undefined && ("result" in message || "error" in message)) {
      settle(id as Id, message.result);
      return undefined;
    }
    if (message.jsonrpc !== "2.0" || typeof method !== "string")
      return { id: isId(id) ? id : null, ...MALFORMED };
    if (isId(id) && isJsonObject(params)) return respond(id, method, params);
    if (isId(id)) return { id, ...rpcError("params", "params must be an object.") };
    if (id !== undefined) return { id: null, ...MALFORMED };
    if (method === "notifications/cancelled" && isJsonObject(params)) cancel(params.requestId);
    return undefined;
  };

  const receiveBatch = async (batch: unknown[]): Promise<void> => {
    if (!batch.length || batch.length > BATCH_LIMIT) return send({ id: null, ...BAD_BATCH });
    const responses = await Promise.all(batch.map(asObject).map(receive));
    const owed = responses.filter((response) => response !== undefined);
    if (owed.length) writeLine(owed.map(withVersion));
  };

  const onFrame = async (frame: Frame): Promise<void> => {
    if ("problem" in frame) return send({ id: frame.id, ...FRAME_ERRORS[frame.problem] });
    if (Array.isArray(frame.message)) return receiveBatch(frame.message);
    const response = await receive(asObject(frame.message));
    if (response) send(response);
  };

  const feed = createFramer(onFrame);
  return (chunk) => {
    if (!chunk) connected = false;
    feed(connected ? chunk : null);
    if (!connected) for (const id of questions.keys()) settle(id);
    return connected;
  };
}
