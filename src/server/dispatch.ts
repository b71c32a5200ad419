import { check } from "../intent/check.ts";
import { Refusal } from "../intent/refusal.ts";
import { visible } from "../intent/text.ts";
import { openVault } from "../store/vault.ts";
import { type Host, openCall } from "./call.ts";
import { type Connection, identify } from "./identify.ts";
import { toJsonSchema } from "./json-schema.ts";
import { hookWarning } from "./provenance.ts";
import { type Fields, isFields } from "./rpc.ts";
import { noteSeen } from "./seen.ts";
import { close } from "./tools/close.ts";
import { forget } from "./tools/forget.ts";
import { pause } from "./tools/pause.ts";
import { record } from "./tools/record.ts";
import { show } from "./tools/show.ts";
import { start } from "./tools/start.ts";
import type { Tool } from "./tools/tool.ts";
import { update } from "./tools/update.ts";

export const TOOLS: Tool[] = [start, record, update, show, close, pause, forget];

/** Codex asks for approval only of a tool that is marked destructive or open to the world. */
export function listTools(): Fields[] {
  return TOOLS.map(({ name, description, input, effect }) => ({
    name,
    description,
    inputSchema: toJsonSchema(input),
    annotations: { readOnlyHint: effect === "reads", destructiveHint: effect === "erases", openWorldHint: false },
  }));
}

/** Models often send null for a field that they mean to leave out. */
function withoutNulls(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutNulls);
  if (!isFields(value)) return value;
  return Object.fromEntries(Object.entries(value).flatMap(([name, field]) => (field === null ? [] : [[name, withoutNulls(field)]])));
}

const asText = (lines: string[]): Fields[] => [{ type: "text", text: visible(lines.join("\n")) }];

/** Runs one `tools/call`. A refusal is a result with `isError`, so that the model reads what to do next. */
export async function callTool(tool: Tool, params: Fields, host: Host, connection?: Connection): Promise<Fields> {
  try {
    const given = params.arguments ?? {};
    if (!isFields(given)) throw new Refusal("bad_arguments", `${tool.name} takes an object of named arguments. Nothing was changed.`);
    const args = check(tool.input, withoutNulls(given), tool.name) as { token?: string };
    const caller = identify(openVault(host.data), params._meta, args.token, connection);
    if (tool.parentOnly && caller.isSubagent)
      throw new Refusal("subagent", `A subagent cannot call ${tool.name}. Leave that to the main agent.`);
    const call = openCall(host, caller);
    const { fields, lines } = await tool.run(args, call);
    noteSeen(call);
    const warnings = [...call.warnings, hookWarning(call)].filter((warning) => warning !== undefined);
    return {
      content: asText([...lines, ...warnings.map((warning) => `Note: ${warning}`)]),
      structuredContent: { ...fields, warnings: warnings.length ? warnings : undefined },
    };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { isError: true, content: asText([error.message]), structuredContent: { error: { code: error.code, message: error.message } } };
  }
}
