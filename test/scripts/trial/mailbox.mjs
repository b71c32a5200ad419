// The trial's side of the relay: writes each request out as text, and waits for its answer.
import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { until } from "../../support/runtimes.mjs";

export const PATIENCE_SECONDS = 3 * 3600;

const textOf = (content) =>
  Array.isArray(content) ? content.map((part) => part.text ?? "").join("\n") : content;

function describeTool({ type, name, description, parameters, tools }) {
  if (type === "namespace")
    return [`# Namespace ${name}`, description, ...tools.map(describeTool)].join("\n");
  return [`## Tool ${name}`, description, parameters && JSON.stringify(parameters)]
    .filter(Boolean)
    .join("\n");
}

function describe(item) {
  if (item.tools) return `[tools]\n${item.tools.map(describeTool).join("\n\n")}`;
  if (item.type === "message") return `[${item.role}]\n${textOf(item.content)}`;
  if (item.type.endsWith("_output")) return `[tool result]\n${textOf(item.output)}`;
  return `[your call of ${item.name}]\n${item.input ?? item.arguments}`;
}

/** With `onHandover`, whoever answers is replaced whenever Codex replaces the history. */
export function openMailbox(folder, onHandover) {
  const file = (name) => join(folder, name);
  let shown = [];
  return async function ask({ body }) {
    const parts = [...(body.tools ? [{ tools: body.tools }] : []), ...body.input].map(describe);
    // The tools are left out of the comparison: a request for a summary has none.
    const history = parts.filter((part) => !part.startsWith("[tools]"));
    const continues = shown.length > 0 && shown.every((part, at) => part === history[at]);
    const isReplaced = shown.length > 0 && !continues;
    const notice =
      isReplaced && !onHandover
        ? ["(Codex has replaced the whole conversation with what follows.)"]
        : [];
    if (isReplaced && onHandover) {
      writeFileSync(file("handover"), "");
      onHandover();
    }
    writeFileSync(
      file("request.tmp"),
      (continues ? history.slice(shown.length) : [...notice, ...parts]).join("\n\n"),
    );
    renameSync(file("request.tmp"), file("request.txt"));
    shown = history;
    await until(() => existsSync(file("answer.json")), "an answer", PATIENCE_SECONDS);
    const answer = JSON.parse(readFileSync(file("answer.json"), "utf8"));
    for (const name of ["request.txt", "handover", "answer.json"])
      rmSync(file(name), { force: true });
    return answer;
  };
}
