// A scripted stand-in for the model, on loopback. It is also the proxy, so that Codex reaches
// nothing else.
import { createServer } from "node:http";

let serial = 0;

export const say = (text) => ({
  type: "message",
  role: "assistant",
  id: `m${++serial}`,
  content: [{ type: "output_text", text }],
});

export function call(name, args, namespace = "mcp__intent_loop") {
  return {
    type: "function_call",
    id: `f${++serial}`,
    call_id: `c${serial}`,
    namespace,
    name,
    arguments: JSON.stringify(args),
  };
}

/** A script for Codex's `exec` tool, which is how a real model calls the other tools. */
export function script(input) {
  return {
    type: "custom_tool_call",
    id: `x${++serial}`,
    call_id: `c${serial}`,
    name: "exec",
    input,
  };
}

/** Reports so many tokens with this step that Codex compacts before its next request. */
export const overflowing = (step) => ({ ...step, tokens: 5_000_000 });

const textOf = (item) =>
  Array.isArray(item.content) ? item.content.map((part) => part.text ?? "").join("\n") : "";

function describe(body, headers) {
  const meta = JSON.parse(headers["x-codex-turn-metadata"] ?? "{}");
  const messages = (role) => body.input.filter((item) => item.role === role).map(textOf);
  return {
    body,
    kind: meta.request_kind === "compaction" ? "compaction" : body.text?.format ? "title" : "turn",
    isSubagent: !!headers["x-openai-subagent"] || meta.thread_source === "subagent",
    all: JSON.stringify(body),
    developer: messages("developer").join("\n"),
    notes: messages("developer").filter((text) => /^(Intent Loop|Open Intent Loop)/.test(text)),
    user: messages("user").join("\n"),
    outputs: body.input
      .filter((item) => item.type?.endsWith("_call_output"))
      .map((item) => JSON.stringify(item.output)),
  };
}

/**
 * Each request of the main agent takes the next of `steps`, which may be a function of the request.
 * When they run out, the model says "Done." `model.answer` may take a request over.
 */
export async function startModel() {
  const model = { steps: [], requests: [], answer: () => undefined };
  const scripted = (seen) => {
    const fixed = { compaction: "Summary: work is in progress.", title: '{"title":"Chat"}' }[
      seen.kind
    ];
    const step = fixed ? say(fixed) : (!seen.isSubagent && model.steps.shift()) || say("Done.");
    return typeof step === "function" ? step(seen) : step;
  };
  const server = createServer(async (request, response) => {
    const chunks = await request.toArray();
    if (request.method !== "POST" || request.url !== "/v1/responses")
      return response.writeHead(404).end();
    const seen = describe(JSON.parse(Buffer.concat(chunks)), request.headers);
    model.requests.push(seen);
    const { tokens = 100, ...item } = (await model.answer(seen)) ?? (await scripted(seen));
    const id = `r${++serial}`;
    const usage = { input_tokens: tokens, output_tokens: 1, total_tokens: tokens + 1 };
    const events = [
      { type: "response.created", response: { id } },
      { type: "response.output_item.done", item },
      { type: "response.completed", response: { id, usage } },
    ];
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(
      events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(""),
    );
  });
  server.on("connect", (_, socket) =>
    socket.on("error", () => {}).end("HTTP/1.1 403 Forbidden\r\n\r\n"),
  );
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  server.unref();
  return Object.assign(model, { url: `http://127.0.0.1:${server.address().port}` });
}
