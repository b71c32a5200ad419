// What an import would do, said before it asks.
import { plural } from "../../base/words.ts";
import { isLive } from "../../core/history/state.ts";
import { maskingWarnings, textsOf } from "../../core/items/input.ts";
import { type Actor, canBeDone } from "../../core/items/list.ts";
import { applyDifference, type Source } from "../../core/items/match-file.ts";
import type { Item, ItemList } from "../../core/items/schema.ts";
import { fold, shorten } from "../../core/items/text.ts";
import { mask } from "../../core/mask/mask.ts";
import { wording } from "../../core/render/present.ts";
import { renderItems, SPELLED_OUT } from "../../core/render/summarize.ts";
import { say, sayAll } from "../terminal.ts";
import type { Batch } from "./plan.ts";
import type { LeftOut } from "./statements.ts";

const QUOTED = { lines: 200, characters: 1000 };

const named = (item: Item): string => `${item.id} ${wording(item)}`;

function revivalWarning(old: Item, list: ItemList): string {
  const successor = list.items.find((item) => item.id === old.replacedBy && isLive(item));
  const beside = successor ? `, and ${successor.id} would hold beside it` : "";
  return `      This brings back ${old.id}, which was ${old.replacedBy ? `replaced by ${old.replacedBy}` : old.status}${beside}.`;
}

function previewAdditions({ name, list, difference }: Batch): void {
  if (difference.added.length) say(`To add to ${name}:`, "bold");
  for (const [at, { statement, replaces, revives }] of difference.added.entries()) {
    const { item, ticked, base } = statement;
    if (item.context && item.context !== difference.added[at - 1]?.statement.item.context)
      say(`  In the context "${item.context}":`, "dim");
    const tick = canBeDone(item.kind)
      ? " [done]"
      : " [ticked, but added as in force; --kind goal would mark it done]";
    say(
      `${item.context ? "    " : "  "}${base ? "amendment, " : ""}${wording({ ...item, context: undefined })}${ticked ? tick : ""}`,
    );
    if (replaces) say(`      in place of ${named(replaces)}`, "dim");
    if (revives) say(revivalWarning(revives, list), "red");
  }
}

function previewRoom({ list, difference }: Batch, source: Source, actor: Actor): void {
  if (!difference.added.length) return;
  const { items } = applyDifference(list, difference, source, actor);
  const { summary } = renderItems(items, SPELLED_OUT.rules);
  const fitting = summary.lines.length;
  if (fitting >= summary.total) return;
  say(
    `A snapshot holds at most ${fitting} of these ${summary.total} items. The model is told only the count of the rest.`,
    "red",
  );
  say("Fixed rules that are this many do better in AGENTS.md.", "dim");
}

export function previewBatch(batch: Batch, source: Source, actor: Actor): void {
  const { name, difference } = batch;
  previewAdditions(batch);
  if (difference.gone.length) {
    const stays = `These came from this file and are no longer in it. They stay in force in ${name}, unless you add --sync:`;
    say(source.mirrors ? `To drop from ${name}:` : stays, source.mirrors ? "bold" : "red");
    sayAll(difference.gone.map((item) => `  ${named(item)}`));
  }
  sayAll(difference.ticked.map(({ item, status }) => `To mark as ${status}: ${named(item)}`));
  previewRoom(batch, source, actor);
  const fresh = difference.added.map(({ statement }) => statement.item);
  for (const warning of maskingWarnings(fresh.filter(({ exact }) => !exact).flatMap(textsOf)))
    say(warning.replace(" was stored", " would be stored"), "dim");
}

export function previewLeftOut(leftOut: LeftOut[]): void {
  if (leftOut.length) say("Left out:", "bold");
  for (const { text, lines, reason } of leftOut) {
    const where = lines.length > 1 ? `Lines ${lines[0]}-${lines.at(-1)}` : `Line ${lines[0]}`;
    const quoted = (reason ? [text] : text.split("\n")).map((line) =>
      shorten(mask(fold(line.slice(0, 4000))), QUOTED.characters),
    );
    say(`  ${where}${reason ? `, as ${reason}` : ""}:`, reason ? "red" : "dim");
    for (const line of quoted.slice(0, QUOTED.lines)) say(`    ${line}`, "dim");
    if (quoted.length > QUOTED.lines)
      say(`    and ${plural(quoted.length - QUOTED.lines, "more line")}`, "dim");
  }
}
