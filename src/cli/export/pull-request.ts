// The text of a pull request: what was asked for, and how each point was checked.

import type { Judged } from "../../core/items/checks.ts";
import { isInForce, isWork } from "../../core/items/list.ts";
import type { Exception, Item, ItemList, Task } from "../../core/items/schema.ts";
import { checkHeading, showCheck } from "../../core/render/present.ts";
import type { Work } from "../check/work.ts";
import { escapeForGitHub } from "./escape.ts";
import { bullets, type Style } from "./markdown.ts";

export function toPullRequest(task: Task, rules: ItemList, work: Work): string {
  const checks = work.checksOf(task, rules);
  const checkLine = (check: Judged): string =>
    `- ${checkHeading(showCheck(check))}: **${check.result}**. ${escapeForGitHub(check.note)}`;
  const exceptionLines = ({ replaces = [], amends }: Exception): string[] =>
    rules.items
      .filter((rule) => isInForce(rule) && (rule.id === amends || replaces.includes(rule.id)))
      .map(({ text }) => `- An exception to the rule: ${escapeForGitHub(text)}`);
  const style: Style = {
    escape: escapeForGitHub,
    // The agent's word ticks no box.
    box: ({ kind, status }) => (!isWork(kind) ? "" : status === "accepted" ? "[x] " : "[ ] "),
    notes({ id, status, exception }) {
      const { run, claim } = checks.get(id) ?? {};
      const done = status === "done" ? ["- Marked done, and not yet accepted"] : [];
      const exceptions = exception ? exceptionLines(exception) : [];
      return [...exceptions, ...done, ...[run, claim].filter((check) => !!check).map(checkLine)];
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
  return [
    `## ${escapeForGitHub(task.title)}\n`,
    ...parts,
    // Git's own words may name the user's folders, so they stay out.
    ...[...work.caveats].map((caveat) => `${caveat.split(":")[0]}\n`),
  ].join("\n");
}
