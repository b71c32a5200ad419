// The Model Context Protocol methods that this server speaks.
import { bestEffort } from "../../base/retry.ts";
import { maintain } from "../../operations/maintenance/migrate.ts";
import { readSettings } from "../../operations/maintenance/settings.ts";
import type { Client } from "../caller/client.ts";
import type { Connection } from "../caller/identify.ts";
import { callTool, listTools, TOOLS } from "./call-tool.ts";
import { instructions } from "./instructions.ts";
import {
  type Ask,
  type Handler,
  isJsonObject,
  type JsonObject,
  RPC_ERROR,
  rpcError,
} from "./rpc.ts";

/** Newest first. 2025-03-26 is left out because it demands batches. */
const PROTOCOLS = ["2025-11-25", "2025-06-18", "2024-11-05"];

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
  const field = (id: string): [string, JsonObject] =>
    ids.length === 1
      ? ["confirm", { type: "boolean", title: label, default: false }]
      : [
          id,
          {
            type: "boolean",
            title: `${id}. ${label}`,
            description: changes.get(id),
            default: false,
          },
        ];
  const properties = Object.fromEntries(ids.map(field));
  const requestedSchema = { type: "object", properties, required: Object.keys(properties) };
  const answer = await ask("elicitation/create", {
    message: [question, ...changes.values()].join("\n"),
    requestedSchema,
  });
  const content =
    isJsonObject(answer) && answer.action === "accept" && isJsonObject(answer.content)
      ? answer.content
      : {};
  // A client that answers with one `confirm` answers for all.
  return ids.filter((id) => (content[id] ?? content.confirm) === true);
}

function offersForms(capabilities: unknown): boolean {
  const elicitation = isJsonObject(capabilities) && capabilities.elicitation;
  return isJsonObject(elicitation) && ("form" in elicitation || !("url" in elicitation));
}

export function createHandler(client: Omit<Client, "askUser">, connection?: Connection): Handler {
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
    if (method !== "tools/call")
      return rpcError(
        RPC_ERROR.method,
        "Unknown method. Use initialize, ping, tools/list or tools/call.",
      );
    const tool = TOOLS.find(({ name }) => name === params.name);
    if (!tool)
      return rpcError(
        RPC_ERROR.params,
        `Unknown tool. Use one of: ${TOOLS.map(({ name }) => name).join(", ")}.`,
      );
    const askUser: Client["askUser"] = async (...question) =>
      canElicit ? elicit(ask, ...question) : [];
    return { result: await callTool(tool, params, { ...client, askUser }, connection) };
  };
}
