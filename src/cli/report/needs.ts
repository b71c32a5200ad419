// The report's first part: what waits for the user, each with the command that settles it.
import { checkResults, currentChecks } from "../../core/items/checks.ts";
import { isWork } from "../../core/items/list.ts";
import type { Item, ItemList, Task } from "../../core/items/schema.ts";
import { describeCheck } from "../../core/render/present.ts";
import { awaitsUser, pendingChangeOf, pendingChanges } from "../../core/rules/pending.ts";
import { allStanding } from "../../core/standing/standing.ts";
import { folding, html, label, type Markup, someIds, words } from "./html.ts";

const ROWS_SHOWN = 4;

const command = (text: string): Markup => html`<code>intent-loop ${text}</code>`;
const row = (item: Item, advice: Markup): Markup =>
  html`<li>${label(item)}${words(item)}<small>${advice}</small></li>`;

function brokenRows(task: Task, rules: ItemList): Markup[] {
  const checks = currentChecks(task, rules);
  const { broken } = checkResults(task, rules);
  return [...task.items, ...rules.items]
    .filter(({ id }) => broken.includes(id))
    .map((item) => {
      const check = checks.get(item.id);
      const evidence = html`<span class="problem">${check && describeCheck(check)}</span>`;
      const advice = html`Ask Codex to fix it in ${task.id}, or lift it: ${command(`drop ${item.id}`)}`;
      return row(item, html`${evidence}<br>${advice}`);
    });
}

function uncheckedRows(task: Task, rules: ItemList): Markup[] {
  const { unchecked } = checkResults(task, rules);
  if (!unchecked.length) return [];
  const request = html`<code>$intent-loop:intent does ${task.id} meet what I asked?</code>`;
  return [
    html`<li><span class="id">${task.id}</span> <span dir="auto">${task.title}</span><small>${someIds(unchecked)}</small><small>In Codex: ${request}</small></li>`,
  ];
}

function pendingRows(rule: Item): Markup[] {
  const confirm = (flags: string): Markup =>
    html`For every chat: ${command(`confirm ${rule.id}${flags}`)}`;
  if (!pendingChangeOf(rule))
    return [row(rule, html`${confirm("")} or not: ${command(`drop ${rule.id}`)}`)];
  return pendingChanges(rule).map(({ change, holder }) => {
    const what = change === "open" ? "Reopened" : `Now ${change}`;
    return row(rule, html`${what} in one task. ${confirm(` --for ${holder}`)}`);
  });
}

export function whatNeedsTheUser(rules: ItemList, tasks: Task[]): Markup {
  const open = tasks.filter(({ status }) => status === "open");
  const items = [...open.flatMap((task) => task.items), ...rules.items];
  const rowsOf = (isWanted: (item: Item) => boolean, advice: (id: string) => Markup): Markup[] =>
    items.filter(isWanted).map((item) => row(item, advice(item.id)));
  const groups = Object.entries({
    "Found broken": open.flatMap((task) => brokenRows(task, rules)),
    "Not checked": open.flatMap((task) => uncheckedRows(task, rules)),
    "Awaiting your acceptance": rowsOf(
      ({ status, kind, basis }) => status === "done" && isWork(kind) && basis === "user",
      (id) => html`${command(`accept ${id}`)} or ${command(`reopen ${id}`)}`,
    ),
    "Pending rules": rules.items.filter((rule) => awaitsUser(rule)).flatMap(pendingRows),
    "Standing: said about the repository": allStanding(tasks, []).map(({ item }) =>
      row(
        item,
        html`As a rule: ${command(`promote ${item.id}`)} or to lift it: ${command(`drop ${item.id}`)}`,
      ),
    ),
    "The agent's guesses": rowsOf(
      ({ status, kind, basis }) => status === "open" && kind !== "question" && basis === "agent",
      (id) => html`${command(`confirm ${id}`)} or ${command(`drop ${id}`)}`,
    ),
    "Open questions": rowsOf(
      ({ status, kind }) => status === "open" && kind === "question",
      (id) => html`${command(`replace ${id} --kind constraint "YOUR ANSWER"`)}`,
    ),
  }).filter(([, rows]) => rows.length);
  const parts = groups.map(
    ([heading, rows]) =>
      html`<div><h3>${heading} (${rows.length})</h3>${folding("ul", rows, ROWS_SHOWN)}</div>`,
  );
  return html`<section id="needs"><h2>What needs you</h2>${parts.length ? html`<div class="columns">${parts}</div>` : html`<p>Nothing.</p>`}</section>`;
}
