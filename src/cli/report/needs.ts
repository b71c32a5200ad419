// The report's first part: what waits for the user, each with the command that settles it.
import { checkResults, type Results } from "../../core/items/checks.ts";
import { isInForce, isWork } from "../../core/items/list.ts";
import type { Item, ItemList, Task } from "../../core/items/schema.ts";
import { present } from "../../core/render/present.ts";
import type { Work } from "../check/work.ts";
import { checksBelow, folding, html, label, type Markup, words } from "./html.ts";

const ROWS_SHOWN = 4;

const command = (text: string): Markup => html`<code>intent-loop ${text}</code>`;
const row = (item: Item, advice: Markup): Markup =>
  html`<li>${label(item)}${words(item)}<small>${advice}</small></li>`;

function checkRows(task: Task, rules: ItemList, work: Work): Record<keyof Results, Markup[]> {
  const checks = work.checksOf(task, rules);
  const { broken, unchecked, stale } = checkResults(task, rules, checks);
  const rowsOf = (ids: string[], adviceOn: (item: Item) => Markup): Markup[] =>
    [...task.items, ...rules.items]
      .filter(({ id }) => ids.includes(id))
      .map(
        (item) =>
          html`<li>${label(item)}${words(item)}${checksBelow(present(item, { checks }))}<small>${adviceOn(item)}</small></li>`,
      );
  const howToFix = ({ id }: Item): Markup =>
    html`Ask Codex to fix it in ${task.id}, or lift it: ${command(`drop ${id}`)}`;
  const howToCheck = (item: Item): Markup =>
    item.command
      ? command(`check --task ${task.id}`)
      : html`In Codex: <code>$intent-loop:intent does ${task.id} meet what I asked?</code>`;
  const outdated = stale.filter((id) => !broken.includes(id) && !unchecked.includes(id));
  return {
    broken: rowsOf(broken, howToFix),
    unchecked: rowsOf(unchecked, howToCheck),
    stale: rowsOf(outdated, howToCheck),
  };
}

export function whatNeedsTheUser(rules: ItemList, tasks: Task[], work: Work): Markup {
  const open = tasks.filter(({ status }) => status === "open");
  const items = [...open.flatMap((task) => task.items), ...rules.items];
  const rowsOf = (isWanted: (item: Item) => boolean, advice: (id: string) => Markup): Markup[] =>
    items.filter(isWanted).map((item) => row(item, advice(item.id)));
  const checked = open.map((task) => checkRows(task, rules, work));
  const groups = Object.entries({
    "Found broken": checked.flatMap(({ broken }) => broken),
    "Not checked": checked.flatMap(({ unchecked }) => unchecked),
    "Checked, but stale": checked.flatMap(({ stale }) => stale),
    "Awaiting your acceptance": rowsOf(
      ({ status, kind, basis }) => status === "done" && isWork(kind) && basis === "user",
      (id) => html`${command(`accept ${id}`)} or ${command(`reopen ${id}`)}`,
    ),
    "Pending: meant as rules": rowsOf(
      (item) => !!item.pending && isInForce(item),
      (id) =>
        html`For every chat: ${command(`confirm ${id}`)} or to lift it: ${command(`drop ${id}`)}`,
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
