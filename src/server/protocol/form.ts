// Asking the user, through a form that the client shows. Codex's TUI shows the message and one field
// at a time, and cuts off what does not fit from the bottom, where the choices are.
import type { Question } from "../caller/client.ts";
import { type Ask, asObject, isJsonObject, type JsonObject } from "./rpc.ts";

/** So many columns of text leave room for the question and both choices at 80 by 24. */
const COLUMNS_IN_A_PART = 480;

/** A long text is asked about in parts. A character outside Latin scripts may take two columns. */
function partsOf(text: string): string[] {
  const most = /[^\p{sc=Latin}\p{ASCII}]/u.test(text) ? COLUMNS_IN_A_PART / 2 : COLUMNS_IN_A_PART;
  const parts = text.match(new RegExp(`.{1,${most}}`, "gsu")) ?? [];
  if (parts.length === 1) return parts;
  return parts.map((part, at) => `(Part ${at + 1} of ${parts.length}) ${part}`);
}

/**
 * Each boolean is required because Codex, with full access, accepts a form without required fields
 * by itself. It starts at false so that a stray Enter is not a yes.
 */
export async function elicit(
  ask: Ask,
  { text, choices }: Question,
  changes: string[],
): Promise<(boolean | undefined)[]> {
  const parts = changes.flatMap((change, of) => partsOf(change).map((part) => ({ of, part })));
  const isSingle = parts.length === 1;
  // A client may order the fields by their names.
  const fields = parts.map((each, at) => ({
    ...each,
    name: isSingle ? "confirm" : `${at + 1}`.padStart(4, "0"),
  }));
  const checkbox = (part: string): JsonObject => ({
    type: "boolean",
    title: choices,
    description: isSingle ? undefined : part,
    default: false,
  });
  const properties = Object.fromEntries(fields.map(({ name, part }) => [name, checkbox(part)]));
  const requestedSchema = { type: "object", properties, required: Object.keys(properties) };
  const message = isSingle ? `${text}\n${changes[0]}` : text;
  const answer = asObject(await ask("elicitation/create", { message, requestedSchema }));
  const content = answer.action === "accept" ? asObject(answer.content) : {};
  return changes.map((_, at) => {
    // A client that answers with one `confirm` answers for all.
    const given = fields
      .filter(({ of }) => of === at)
      .map(({ name }) => content[name] ?? content.confirm);
    return given.includes(false) ? false : given.every((each) => each === true) || undefined;
  });
}

export function offersForms(capabilities: unknown): boolean {
  const { elicitation } = asObject(capabilities);
  return isJsonObject(elicitation) && ("form" in elicitation || !("url" in elicitation));
}
