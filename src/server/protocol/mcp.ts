// The Model Context Protocol methods that this server speaks.
import { bestEffort } from "../../base/retry.ts";
import { maintain } from "../../operations/maintenance/migrate.ts";
import { readSettings } from "../../operations/maintenance/settings.ts";
import type { Client } from "../caller/client.ts";
import { callTool, listTools, TOOLS } from "./call-tool.ts";
import { instructions } from "./instructions.ts";
import {
  type Ask,
  asObject,
  type Handler,
  isJsonObject,
  type JsonObject,
  rpcError,
} from "./rpc.ts";

/** Newest first. 2025-03-26 is left out because it demands batches. */
const PROTOCOLS = ["2025-11-25", "2025-06-18", "2024-11-05"];

const UNKNOWN_METHOD = "Unknown method. Use initialize, ping, tools/list or tools/call.";
const UNKNOWN_TOOL = `Unknown tool. Use one of: ${TOOLS.map(({ name }) => name).join(", ")}.`;

function checkbox(title: string, description?: string): JsonObject {
  return { type: "boolean", title, description, default: false };
}

/**
 * Each boolean is required because Codex, with full access, accepts a form without required fields
 * by itself. It starts at false so that a stray Enter is not a yes.
 */
async function elicit(
  ask: Ask,
  question: string,
  changes: Map<string, string>,
  label: string,
): Promise<string[]> {
  const ids = [...changes.keys()];
  const properties =
    ids.length === 1
      ? { confirm: checkbox(label) }
      : Object.fromEntries(ids.map((id) => [id, checkbox(`${id}. ${label}`, changes.get(id))]));
  const requestedSchema = { type: "object", properties, required: Object.keys(properties) };
  const message = [question, ...changes.values()].join("\n");
  const answer = asObject(await ask("elicitation/create", { message, requestedSchema }));
  const content = answer.action === "accept" ? asObject(answer.content) : {};
  // A client that answers with one `confirm` answers for all.
  return ids.filter((id) => (content[id] ?? content.confirm) === true);
}

function offersForms(capabilities: unknown): boolean {
  const { elicitation } = asObject(capabilities);
  return isJsonObject(elicitation) && ("form" in elicitation || !("url" in elicitation));
}

export function createHandler(client: Omit<Client, "askUser">): Handler {
  let canElicit = false;

  const initialize = ({ protocolVersion, capabilities }: JsonObject): JsonObject => {
    canElicit = offersForms(capabilities);
    // Housekeeping waits until the reply is out.
    setTimeout(() => maintain(client.data), 0);
    return {
      protocolVersion: PROTOCOLS.find((version) => version === protocolVersion) ?? PROTOCOLS[0],
      // Declaring the experimental capability makes Codex send the chat's folder with each call.
      capabilities: { tools: {}, experimental: { "codex/sandbox-state-meta": {} } },
      serverInfo: { name: "intent_loop", title: "Intent Loop", version: VERSION },
      instructions: instructions(bestEffort(() => readSettings(client.data).track) ?? "asked"),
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
