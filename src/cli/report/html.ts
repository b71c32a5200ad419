// HTML in which text cannot become markup.

import { firstFew } from "../../base/words.ts";
import type { Item } from "../../core/items/schema.ts";
import { visible } from "../../core/items/text.ts";
import { KIND_LABELS } from "../../core/render/lines.ts";
import { checkLines, type ShownItem } from "../../core/render/present.ts";

/** Markup that is already safe. Anything else that goes into `html` is escaped. */
export interface Markup {
  markup: string;
}
type Part = string | number | Markup | Markup[] | undefined | false;

function toMarkup(part: Part): string {
  if (Array.isArray(part)) return part.map(toMarkup).join("\n");
  if (typeof part === "object") return part.markup;
  if (typeof part === "number") return `${part}`;
  return visible(part || "").replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);
}

export const html = (fixed: TemplateStringsArray, ...parts: Part[]): Markup => ({
  markup: fixed.map((text, at) => text + toMarkup(parts[at])).join(""),
});

export const label = ({ id, kind }: Item): Markup =>
  html`<span class="id">${id}</span> <span class="kind">${KIND_LABELS[kind]}</span>`;

export function words({ context, text, why }: Item): Markup {
  return html`${context && html`<small dir="auto">Context: ${context}</small>`}<span class="words" dir="auto">${text}</span>${why && html`<small dir="auto">Why: ${why}</small>`}`;
}

const IDS_NAMED = 12;

export const someIds = (ids: string[]): string => firstFew(ids, IDS_NAMED);

/** A list of which the first rows show, and the rest unfold. */
export function folding(tag: "ul" | "ol", rows: Markup[], most: number): Markup {
  const list = (some: Markup[]): Markup => html`<${tag}>${some}</${tag}>`;
  const rest = rows.slice(most);
  return html`${list(rows.slice(0, most))}${rest.length > 0 && html`<details><summary>${rest.length} more</summary>${list(rest)}</details>`}`;
}

export const checksBelow = (item: ShownItem): Markup[] =>
  checkLines(item).map(
    ({ line, isBroken }) =>
      html`<small class="${isBroken ? "problem" : ""}" dir="auto">${line}</small>`,
  );
