// The text of a pull request: what was asked for, and what the agent says of each point.
import { currentChecks } from "../../core/items/checks.ts";
import { isInForce, isWork } from "../../core/items/list.ts";
import type { Item, ItemList, Task } from "../../core/items/schema.ts";
import { minute } from "../../core/items/text.ts";
import { escapeMarkdown } from "./escape.ts";
import { bullets, type Style } from "./markdown.ts";

export function toPullRequest(task: Task, rules: ItemList): string {
  const checks = currentChecks(task, rules);
  const style: Style = {
    // The agent's word ticks no box.
    box: ({ kind, status }) => (!isWork(kind) ? "" : status === "accepted" ? "[x] " : "[ ] "),
    notes({ id, status }) {
      const check = checks.get(id);
      const done = status === "done" ? ["- Marked done, and not yet accepted"] : [];
      if (!check) return done;
      const verdict = `**${check.result}**. ${escapeMarkdown(check.note)}`;
      return [...done, `- The agent's check, ${minute(check.at)}: ${verdict}`];
    },
  };
  const byId = new Map<string | undefined, Item>(task.items.map((item) => [item.id, item]));
  const isAboutWork = (item: Item): boolean =>
    byId.has(item.amends) ? isAboutWork(byId.get(item.amends) as Item) : isWork(item.kind);
  const isAccepted = (item: Item): boolean => item.basis === "user" && item.status === "accepted";
  const sections = {
    "Goals and criteria": task.items.filter(
      (item) => isAboutWork(item) && (isInForce(item) || isAccepted(item)),
    ),
    Constraints: task.items.filter(
      (item) => !isAboutWork(item) && isInForce(item) && item.kind !== "question",
    ),
    "Project rules": rules.items.filter(isInForce),
  };
  const parts = Object.entries(sections)
    .filter(([, items]) => items.length)
    .map(([heading, items]) => `### ${heading}\n\n${bullets(items, style).join("\n")}\n`);
  return [`## ${escapeMarkdown(task.title)}\n`, ...parts].join("\n");
}
