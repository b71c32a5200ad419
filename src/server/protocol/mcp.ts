// The Model Context Protocol methods that this server speaks.
import { bestEffort } from "../../base/retry.ts";
import { maintain } from "../../operations/maintenance/data-folder.ts";
import { readSettings } from "../../operations/maintenance/settings.ts";
import type { Client } from "../caller/client.ts";
import { SANDBOX_STATE } from "../caller/identify.ts";
import { callTool, listTools, TOOLS } from "./call-tool.ts";
import { elicit, offersForms } from "./form.ts";
import { instructions } from "./instructions.ts";
import { type Handler, type JsonObject, rpcError } from "./rpc.ts";

/** Newest first. */
const PROTOCOLS = ["2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"];
const EXPERIMENTAL = Object.fromEntries(SANDBOX_STATE.map((name) => [name, {}]));

const UNKNOWN_METHOD = "Unknown method. Use initialize, ping, tools/list or tools/call.";
const UNKNOWN_TOOL = `Unknown tool. Use one of: ${TOOLS.map(({ name }) => name).join(", ")}.`;

export function createHandler(client: Omit<Client, "askUser">): Handler {
  let canElicit = false;

  const initialize = ({ protocolVersion, capabilities }: JsonObject): JsonObject => {
    canElicit = offersForms(capabilities);
    // Housekeeping waits until the reply is out.
    setTimeout(() => maintain(client.data), 0);
    const track = bestEffort(() => readSettings(client.data).track);
    return {
      protocolVersion: PROTOCOLS.find((version) => version === protocolVersion) ?? PROTOCOLS[0],
      capabilities: { tools: {}, experimental: EXPERIMENTAL },
      serverInfo: { name: "intent_loop", title: "Intent Loop", version: VERSION },
      instructions: instructions(track ?? "asked"),
    };
  };

  return async (method, params, ask) => {
    if (method === "initialize") return { result: initialize(params) };
    if (method === "ping") return { result: {} };
    if (method === "tools/list") return { result: { tools: listTools() } };
    // Codex opens with server/discover, and falls back to initialize on this error.
    if (method !== "tools/call") return rpcError("method", UNKNOWN_METHOD);
    const tool = TOOLS.find(({ name }) => name === params.name);
    if (!tool) return rpcError("params", UNKNOWN_TOOL);
    const askUser: Client["askUser"] = async (...question) =>
      canElicit ? elicit(ask, ...question) : [];
    return { result: await callTool(tool, params, { ...client, askUser }) };
  };
}
