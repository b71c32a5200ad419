// Runs one tool call: checks it, finds its chat, and adds what every reply has.

import { badArguments, Refusal } from "../../base/refusal.ts";
import { bestEffort } from "../../base/retry.ts";
import { visible } from "../../core/items/text.ts";
import { validate } from "../../core/items/validate.ts";
import { type ItemChange, tellOf } from "../../core/render/changes.ts";
import { PASS_ON, SYNC_REQUEST } from "../../core/render/wording.ts";
import { type Chat, openChat } from "../../operations/chat/chat.ts";
import {
  type Copied,
  copyBeforeSync,
  describeCopy,
  taskInView,
} from "../../operations/chat/fork.ts";
import { itemChanges, logCall } from "../../operations/chat/log-call.ts";
import { revisionOf } from "../../operations/chat/periods.ts";
import { latest } from "../../operations/items/write-list.ts";
import { openStore } from "../../operations/maintenance/data-folder.ts";
import { readSettings } from "../../operations/maintenance/settings.ts";
import { noteServerFailure } from "../../operations/maintenance/traces.ts";
import { hookWarning } from "../caller/authority.ts";
import type { Client } from "../caller/client.ts";
import { type Caller, identify } from "../caller/identify.ts";
import { close } from "../tools/close.ts";
import { forget } from "../tools/forget.ts";
import { pause } from "../tools/pause.ts";
import { record } from "../tools/record.ts";
import { show } from "../tools/show.ts";
import { start } from "../tools/start.ts";
import { sync } from "../tools/sync.ts";
import type { Answer, Tool } from "../tools/tool.ts";
import { toJsonSchema } from "./json-schema.ts";
import { isJsonObject, type JsonObject } from "./rpc.ts";

export const TOOLS: Tool[] = [start, record, show, sync, close, pause, forget];

/** Codex asks for approval only of a tool that is marked destructive or open to the world. */
export function listTools(): JsonObject[] {
  return TOOLS.map(({ name, description, input, effect }) => ({
    name,
    description,
    inputSchema: toJsonSchema(input),
    annotations: {
      readOnlyHint: effect === "reads",
      destructiveHint: effect === "erases",
      openWorldHint: false,
    },
  }));
}

/** Models often send null for a field that they mean to leave out. */
function withoutNulls(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutNulls);
  if (!isJsonObject(value)) return value;
  const given = Object.entries(value).filter(([, field]) => field !== null);
  return Object.fromEntries(given.map(([name, field]) => [name, withoutNulls(field)]));
}

/** The model gets nothing that the user cannot see. */
const spelledOut = (fields: JsonObject): JsonObject =>
  JSON.parse(JSON.stringify(fields), (_, value) =>
    typeof value === "string" ? visible(value) : value,
  );

const asText = (lines: string[]): JsonObject[] => [
  { type: "text", text: visible(lines.join("\n")) },
];

/**
 * The revision that marks this point of the chat. None is given while a sync is owed: the model
 * would pass it on as the newest, and the removed turns would stand.
 */
function revisionFor(before: Chat, chat: Chat, { effects }: Answer): number | undefined {
  if (chat.memory.sync === "pending") return undefined;
  const task = taskInView(chat);
  if (!task) {
    const last = chat.state.periods?.at(-1);
    return last?.revision === before.state.periods?.at(-1)?.revision ? undefined : last?.revision;
  }
  const written = effects?.written ?? [];
  const own = written.every(({ after }) => after.id === task) ? latest(written, task) : undefined;
  return own?.revision || revisionOf(chat.data, chat.here.project, task) || undefined;
}

function noteCopy({ chat, copy }: Copied): string[] {
  if (!copy) return [];
  logCall(chat, chat, { changed: { [`copied ${copy.from} to`]: [copy.to] } });
  return describeCopy(copy);
}

/** A second call in a turn tells of the first one's changes too, so the user reads one line. */
function changesOfTurn(
  { latestTurn }: Client,
  { turn }: Caller,
  changes: ItemChange[],
): ItemChange[] {
  if (!changes.length) return [];
  const earlier = turn && turn === latestTurn.id ? latestTurn.changes : [];
  return Object.assign(latestTurn, { id: turn, changes: [...earlier, ...changes] }).changes;
}

async function run(tool: Tool, params: JsonObject, client: Client): Promise<Answer> {
  const given = params.arguments ?? {};
  if (!isJsonObject(given)) throw badArguments(`${tool.name} takes an object of named arguments.`);
  const args = validate(tool.input, withoutNulls(given), tool.name) as { token?: string };
  const store = openStore(client.data);
  const caller = identify(store, params._meta, args.token, client.connection);
  if (tool.parentOnly && caller.isSubagent) {
    const advice = "Leave that to the main agent.";
    throw new Refusal("subagent", `A subagent cannot call ${tool.name}.`, advice);
  }
  const opened = openChat(store, caller.origin);
  const copied = tool.choosesTask?.(args) ? { chat: opened, warnings: [] } : copyBeforeSync(opened);
  const onCopy = [...noteCopy(copied), ...copied.warnings];

  const answer = await tool.run(args, { client, caller, chat: copied.chat }).catch((error) => {
    const isOwed =
      error instanceof Refusal && tool !== sync && copied.chat.memory.sync === "pending";
    throw isOwed ? new Refusal(error.code, error.message, ...onCopy, SYNC_REQUEST) : error;
  });
  const { chat = copied.chat, effects, warnings = [] } = answer;
  if (effects && caller.hasHooks) logCall(copied.chat, chat, effects, caller.isSubagent);
  const onSync = chat.memory.sync === "pending" && !caller.isSubagent ? [SYNC_REQUEST] : [];
  const changes =
    effects && tool.effect === "writes" && !caller.isSubagent ? itemChanges(effects) : [];
  if (tool === forget) client.latestTurn.changes = [];
  const isQuiet = bestEffort(() => readSettings(chat.data).notices) === "off";
  const onHelpers = changes.length && chat.memory.hasHelpers ? [PASS_ON] : [];
  return {
    fields: {
      ...answer.fields,
      revision: bestEffort(() => revisionFor(copied.chat, chat, answer)),
      tell: isQuiet ? undefined : tellOf(changesOfTurn(client, caller, changes)),
    },
    lines: answer.lines,
    guide: [...(answer.guide ?? []), ...onHelpers],
    warnings: [...warnings, ...onCopy, ...onSync, ...hookWarning(copied.chat, caller)],
  };
}

/** A refusal is a result with `isError`, so that the model reads what to do next. */
export async function callTool(
  tool: Tool,
  params: JsonObject,
  client: Client,
): Promise<JsonObject> {
  // Messages name a tool as Codex's model must call it. Other clients know it by its own name.
  const forModel = (message: string): string =>
    client.connection ? message.replaceAll(" mcp__intent_loop__intent_", " intent_") : message;
  try {
    const { fields, lines, ...answer } = await run(tool, params, client);
    const warnings = (answer.warnings ?? []).map(forModel);
    const guide = (answer.guide ?? []).map(forModel);
    const notes = warnings.map((warning) => `Note: ${warning}`);
    // Some clients show the model only the text, so that has the revision too.
    const onRevision = fields.revision ? [`Intent Loop revision ${fields.revision}`] : [];
    return {
      content: asText([...lines, ...guide, ...notes, ...onRevision]),
      structuredContent: spelledOut({
        ...fields,
        guide: guide.join(" ") || undefined,
        warnings: warnings.length ? warnings : undefined,
      }),
    };
  } catch (error) {
    if (!(error instanceof Refusal)) {
      noteServerFailure(client.data, error);
      throw error;
    }
    const message = forModel(error.message);
    return {
      isError: true,
      content: asText([message]),
      structuredContent: { error: { code: error.code, message } },
    };
  }
}
