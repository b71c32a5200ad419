// One self-contained HTML page. It has no script, and its policy forbids any request.
import { present, remarksOn } from "../../intent/present.ts";
import { KIND_LABELS } from "../../intent/render.ts";
import type { Change, Item, Sheet } from "../../intent/schema.ts";
import { isInForce, isLive } from "../../intent/sheet.ts";
import { minute, plural, visible } from "../../intent/text.ts";
import type { Contents } from "../contents.ts";
import { STYLE } from "./style.ts";

export const SIGNATURE = '<!doctype html>\n<html lang="en" data-report="intent-loop">';

/** Markup that is already safe. Anything else that goes into `html` is escaped. */
interface Markup {
  markup: string;
}
type Part = string | Markup | Markup[] | undefined | false;

function toMarkup(part: Part): string {
  if (Array.isArray(part)) return part.map(toMarkup).join("\n");
  if (typeof part === "object") return part.markup;
  return visible(part || "").replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);
}

const html = (fixed: TemplateStringsArray, ...parts: Part[]): Markup => ({
  markup: fixed.map((text, at) => text + toMarkup(parts[at])).join(""),
});

const VERBS: Record<Change["change"], string> = {
  recorded: "recorded",
  promoted: "made the user's",
  confirmed: "confirmed for every chat",
  open: "reopened",
  done: "marked done",
  accepted: "accepted",
  replaced: "replaced",
  dropped: "dropped",
};

function itemList(heading: string, items: Item[]): Markup {
  const rows = items.map(
    (item) => html`<li><span class="id">${item.id}</span> <span class="kind">${KIND_LABELS[item.kind]}</span>
<span class="remark">${remarksOn(present(item)).join(" · ")}</span>
<span class="words" dir="auto">${item.text}</span>${item.why && html`<small>Why: ${item.why}</small>`}</li>`,
  );
  return html`<h3>${heading}</h3>${rows.length ? html`<ul>${rows}</ul>` : html`<p>Nothing.</p>`}`;
}

function timeline({ items }: Sheet, find: (id?: string) => Item | undefined): Markup {
  const events = items.flatMap((item) => item.history.map((change) => ({ item, ...change }))).sort((a, b) => a.at - b.at);
  const rows = events.map(({ item, at, change, basis, note }) => {
    const isEnded = change === "replaced" || change === "dropped";
    const successor = change === "replaced" && item.replacedBy;
    const source = { user: "", agent: " by the agent", evidence: " from evidence" }[basis];
    const wording = successor && find(successor)?.text;
    return html`<li><time>${minute(at)}</time> <span class="id">${item.id}</span> <span class="kind">${VERBS[change]}${source}${successor && ` by ${successor}`}</span>
<span class="words" dir="auto">${isEnded ? html`<del>${item.text}</del>` : item.text}${wording && ` → ${wording}`}</span>${note && html`<small>${note}</small>`}</li>`;
  });
  return html`<h3>Timeline (UTC)</h3><ol>${rows}</ol>`;
}

export function renderReport({ rules, tasks, problems }: Contents, name: string, now: number): string {
  const byId = new Map([rules, ...tasks].flatMap(({ items }) => items.map((item) => [item.id, item] as const)));
  const section = (title: Markup, sheet: Sheet, isClosed: boolean): Markup => {
    const others = sheet.items.filter((item) => isLive(item) && !isInForce(item));
    return html`<section><h2>${title}</h2><div class="columns">
<div>${itemList(isClosed ? "In force when it was closed" : "In force", sheet.items.filter(isInForce))}
${others.length > 0 && itemList("Not confirmed by the user", others)}</div>
<div>${timeline(sheet, (id) => byId.get(id ?? ""))}</div></div></section>`;
  };
  const [open, closed] = [tasks.filter(({ status }) => status === "open"), tasks.filter(({ status }) => status === "closed")];
  const sections = [...open.reverse(), ...closed.reverse()].map((task) =>
    section(html`${task.title} <span class="id">${task.id}, ${task.status}</span>`, task, task.status === "closed"),
  );
  const counts = `${plural(rules.items.filter(isInForce).length, "project rule")}, ${plural(open.length, "open task")}, ${closed.length} closed`;
  const page = html`
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>Intent Loop: ${name}</title>
<style>${{ markup: STYLE }}</style>
<h1>What was asked for in ${name}</h1>
<p>${counts}. Written by Intent Loop on ${minute(now)} UTC.</p>
${problems.map((problem) => html`<p class="problem">Left out: ${problem}</p>`)}
${rules.items.length > 0 && section(html`Project rules`, rules, false)}
${sections}
${!byId.size && !tasks.length && !problems.length && html`<p>Nothing is recorded yet. To begin, ask Codex to track a task.</p>`}
</html>
`;
  return SIGNATURE + page.markup;
}
