// Asking the user, through a form that the client shows.
import { type Ask, asObject, isJsonObject, type JsonObject } from "./rpc.ts";

function checkbox(title: string, description?: string): JsonObject {
  return { type: "boolean", title, description, default: false };
}

/**
 * Each boolean is required because Codex, with full access, accepts a form without required fields
 * by itself. It starts at false so that a stray Enter is not a yes.
 */
export async function elicit(
  ask: Ask,
  question: string,
  changes: Map<string, string>,
  label: string,
): Promise<Map<string, boolean>> {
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
  const answers = ids.map((id) => [id, content[id] ?? content.confirm] as [string, boolean]);
  return new Map(answers.filter(([, isYes]) => typeof isYes === "boolean"));
}

export function offersForms(capabilities: unknown): boolean {
  const { elicitation } = asObject(capabilities);
  return isJsonObject(elicitation) && ("form" in elicitation || !("url" in elicitation));
}
