// One self-contained HTML page. It has no script, and its policy forbids any request.

import { basename } from "../../base/builtins.ts";
import { plural } from "../../base/words.ts";
import { isLive } from "../../core/history/state.ts";
import { type Checks, checkResults } from "../../core/items/checks.ts";
import { isRule } from "../../core/items/ids.ts";
import { isInForce, isWork } from "../../core/items/list.ts";
import type { Item, ItemList, Task } from "../../core/items/schema.ts";
import { forkNote } from "../../core/items/task.ts";
import { minute } from "../../core/items/text.ts";
import { familiesOf, inOrder } from "../../core/render/lines.ts";
import { present, remarksOn } from "../../core/render/present.ts";
import type { Contents } from "../../operations/items/read-list.ts";
import { IDLE_DAYS } from "../../operations/project/activity.ts";
import { Work } from "../check/work.ts";
import type { Workspace } from "../workspace.ts";
import { checksBelow, folding, html, label, type Markup, words } from "./html.ts";
import { whatNeedsTheUser } from "./needs.ts";
import { STYLE } from "./style.ts";
import { timeline } from "./timeline.ts";

export const SIGNATURE = '<!doctype html>\n<html lang="en" data-report="intent-loop">';

const ROWS_SHOWN = 10;

/** The rules are never folded, as every chat is given them all. */
function itemList(heading: string, items: Item[], checks?: Map<string, Checks>): Markup {
  const most = items.some(({ id }) => isRule(id)) ? items.length : ROWS_SHOWN;
  const row = (item: Item): Markup => {
    const shown = present(item, { checks });
    return html`<li class="${item.amends ? "amendment" : ""}">${label(item)} <span class="remark">${remarksOn(shown).join(" · ")}</span>
${words(item)}${checksBelow(shown)}</li>`;
  };
  return html`<h3>${heading}</h3>${items.length ? folding("ul", items.map(row), most) : html`<p>Nothing.</p>`}`;
}

function columns(list: ItemList, heading: string, checks?: Map<string, Checks>): Markup {
  const families = inOrder(familiesOf(list.items.filter(isInForce)), list.items);
  const inForce = families.flatMap(({ item, amendments }) => [item, ...amendments]);
  const others = list.items.filter((item) => isLive(item) && !isInForce(item));
  return html`<div class="columns"><div>${itemList(heading, inForce, checks)}
${others.length > 0 && itemList("Not confirmed by the user", others)}</div><div>${timeline(list)}</div></div>`;
}

function progress(task: Task, rules: ItemList, checks: Map<string, Checks>): Markup {
  const work = task.items.filter(
    (item) =>
      item.basis === "user" && isWork(item.kind) && (isLive(item) || item.status === "accepted"),
  );
  const countOf = (status: string): number => work.filter((item) => item.status === status).length;
  const { broken, unchecked, stale } = checkResults(task, rules, checks);
  const bar = html`<progress max="${work.length}" value="${countOf("accepted") + countOf("done")}"></progress> `;
  const onWork = `Goals and criteria: ${countOf("accepted")} accepted, ${countOf("done")} done, ${countOf("open")} open. `;
  return html`<p>${work.length > 0 && html`${bar}${onWork}`}${`${broken.length} found broken, ${unchecked.length} not checked${stale.length ? `, ${stale.length} stale` : ""}.`}</p>`;
}

function taskSection(task: Task, rules: ItemList, work: Work, isFolded: boolean): Markup {
  const checks = work.checksOf(task, rules);
  const title = html`<span dir="auto">${task.title}</span> <span class="id">${task.id}${forkNote(task)}, ${task.status}</span>`;
  const heading = task.status === "closed" ? "In force when it was closed" : "In force";
  const body = columns(task, heading, checks);
  return html`<section class="task"><h2>${title}</h2>${progress(task, rules, checks)}${isFolded ? html`<details><summary>Items</summary>${body}</details>` : body}</section>`;
}

export function renderReport(contents: Contents, workspace: Workspace): string {
  const [activity, work, name] = [
    workspace.activity(),
    new Work(workspace),
    basename(workspace.folder),
  ];
  const { rules, tasks, problems } = contents;
  const lastUsed = new Map(tasks.map((task) => [task, activity.usedAt(task)]));
  const newestFirst = tasks
    .toReversed()
    .sort((a, b) => (lastUsed.get(b) ?? 0) - (lastUsed.get(a) ?? 0));
  const open = newestFirst.filter(({ status }) => status === "open");
  const active = open.filter((task) => !activity.isIdle(task));
  const idle = open.filter((task) => activity.isIdle(task));
  const closed = newestFirst.filter(({ status }) => status === "closed");
  const counts = `${plural(rules.items.filter(isInForce).length, "project rule")}, ${plural(open.length, "open task")}, ${closed.length} closed`;
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const isEmpty = !rules.items.length && !tasks.length && !problems.length;
  const page = html`
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>Intent Loop: ${name}</title>
<style>${{ markup: STYLE }}</style>
<h1>What was asked for in ${name}</h1>
<p>${counts}. Written by Intent Loop on ${minute(Date.now())}. Times are local (${zone}).</p>
${problems.map((problem) => html`<p class="problem">Left out: ${problem}</p>`)}
${rules.items.length > 0 && html`<section><h2>Project rules</h2>${columns(rules, "In force", work.checksOf(active[0], rules))}</section>`}
${isEmpty ? html`<p>Nothing is recorded yet. To begin, ask Codex to track a task.</p>` : whatNeedsTheUser(rules, newestFirst, work)}
${active.map((task) => taskSection(task, rules, work, false))}
${idle.length > 0 && html`<h3>Idle for ${IDLE_DAYS} days. To close them all: <code>intent-loop close --idle</code></h3>`}
${[...idle, ...closed].map((task) => taskSection(task, rules, work, true))}
${[...work.caveats].map((caveat) => html`<p>${caveat}</p>`)}
</html>
`;
  return SIGNATURE + page.markup;
}
