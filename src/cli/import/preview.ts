// What an import would do, said before it asks.
import { plural } from "../../base/words.ts";
import { isLive } from "../../core/history/state.ts";
import { amendmentsToMove, applyDifference } from "../../core/items/apply-file.ts";
import { warningOnCommand } from "../../core/items/commands.ts";
import { commandsToTake, differingCommands } from "../../core/items/file-commands.ts";
import { maskingWarnings, textsOf } from "../../core/items/input.ts";
import { type Actor, canBeDone, howItEnded } from "../../core/items/list.ts";
import type { Item, ItemList } from "../../core/items/schema.ts";
import { marksOf, OWN, type Source } from "../../core/items/sources.ts";
import { fold, shorten } from "../../core/items/text.ts";
import { mask } from "../../core/mask/mask.ts";
import { wording } from "../../core/render/present.ts";
import { unshownIn } from "../../core/render/summarize.ts";
import { type Style, say, sayAll } from "../terminal.ts";
import type { Batch } from "./plan.ts";
import type { LeftOut } from "./statements.ts";

const QUOTED = { lines: 200, characters: 1000 };

export const ON_COMMANDS =
  "Commands are left out. If you trust them to run in `intent-loop check`, add --with-commands.";

export const named = (item: Item): string => `${item.id} ${wording(item)}`;

function revivalWarning(old: Item, list: ItemList): string {
  const successor = list.items.find((item) => item.id === old.replacedBy && isLive(item));
  const beside = successor ? `, and ${successor.id} would hold beside it` : "";
  return `      This brings back ${old.id}, which was ${howItEnded(old)}${beside}.`;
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

function sayItems(heading: string, items: Item[], style: Style): void {
  if (items.length) say(heading, style);
  sayAll(items.map((item) => `  ${named(item)}`));
}

/** What happens to items that the file does not name: found by making the change on a copy. */
function previewSideEffects({ list, difference }: Batch, after: ItemList): void {
  const moving = amendmentsToMove(list, difference);
  sayItems("These amendments move to the new wording:", moving, "bold");
  const told = new Set([
    ...moving,
    ...difference.gone,
    ...difference.added.map(({ replaces }) => replaces),
    ...difference.ticked.map(({ item }) => item),
  ]);
  const outcomes = new Map(after.items.map((item) => [item.id, item]));
  const changing = (test: (before: Item, then: Item) => boolean): Item[] =>
    list.items.filter((item) => test(item, outcomes.get(item.id) as Item));
  const ending = changing((item, then) => !told.has(item) && isLive(item) && !isLive(then));
  sayItems("These amendments end with the item that they amend:", ending, "red");
  const reopening = changing(
    (item, then) => !told.has(item) && item.status === "done" && then.status === "open",
  );
  sayItems("These are amended, so they are no longer done:", reopening, "bold");
}

/** Where the list goes on differing from the file. */
function previewStaying({ list, difference }: Batch, source: Source): void {
  const { endedHere, released, otherWording, kept } = difference;
  const ended = "These are still in the file, but were ended here. They stay ended:";
  sayItems(ended, [...endedHere.values()], "bold");
  const behind = "This version of the file is behind, as no change took these out. They stay:";
  sayItems(behind, difference.ahead, "bold");
  for (const item of released) {
    const others = item.sources?.filter((mark) => !marksOf(source).includes(mark)) ?? [];
    const path = list.files?.find(({ id }) => others.includes(id))?.path ?? "another file";
    const reason = others.includes(OWN) ? "you had it before the file did" : `${path} has it`;
    say(`No longer in this file, but it stays, since ${reason}: ${named(item)}`);
  }
  for (const statement of otherWording) {
    const stored = named(kept.get(statement) as Item);
    say(`The file has "${wording(statement.item)}", but this stays as it is: ${stored}`);
  }
}

/** Every command is shown before it is taken, and every one that is not taken is named. */
function previewCommands({ difference }: Batch, source: Source): void {
  const differing = differingCommands(difference);
  const taken = new Set(commandsToTake(difference, source).map(({ statement }) => statement));
  for (const { statement, item } of differing) {
    const { command } = statement;
    const takes = taken.has(statement);
    say(
      `For ${item && difference.kept.has(statement) ? named(item) : wording(statement.item)}`,
      "bold",
    );
    if (command)
      say(
        `  ${takes ? "The command to set" : "Left out, the file's command"}: ${command}`,
        takes ? "red" : undefined,
      );
    const fate = command ? "In place of" : "The command to take away";
    if (item?.command)
      say(`  ${takes ? fate : "Your command still applies"}: ${mask(item.command)}`);
    sayAll(takes && command ? warningOnCommand(command) : [], "red");
  }
  if (!source.withCommands && differing.some(({ statement }) => statement.command))
    say(ON_COMMANDS, "dim");
}

function previewRoom(list: ItemList): void {
  const ids = new Set(unshownIn(list));
  const unshown = list.items.filter(({ id }) => ids.has(id));
  const heading = `A snapshot has no room for ${plural(ids.size, "item")}. The model is told only their count:`;
  sayItems(heading, unshown, "red");
  if (ids.size) say("Fixed rules that are this many do better in AGENTS.md.", "dim");
}

export function previewBatch(batch: Batch, source: Source, actor: Actor): void {
  const { name, list, difference } = batch;
  const after = applyDifference(list, difference, source, actor);
  previewAdditions(batch);
  const stays = `These came from this file and are no longer in it. They stay in force in ${name}, unless you add --sync:`;
  if (source.mirrors) sayItems(`To drop from ${name}:`, difference.gone, "bold");
  else sayItems(stays, difference.gone, "red");
  sayAll(difference.ticked.map(({ item, status }) => `To mark as ${status}: ${named(item)}`));
  sayItems("To confirm, as the file has them:", difference.confirmed, "bold");
  previewSideEffects(batch, after);
  previewStaying(batch, source);
  previewCommands(batch, source);
  if (difference.added.length) previewRoom(after);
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
