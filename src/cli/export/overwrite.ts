// Keeps `export --into` from undoing what someone else has done to the block.

import { orRefusal, Refusal } from "../../base/refusal.ts";
import { idsOf } from "../../core/items/ids.ts";
import type { ItemList } from "../../core/items/schema.ts";
import { noteOn } from "../../core/items/sources.ts";
import { wording } from "../../core/render/present.ts";
import type { Options } from "../command.ts";
import { readBlock } from "../import/document.ts";
import { named } from "../import/preview.ts";
import type { LeftOut } from "../import/statements.ts";
import { say, sayAll } from "../terminal.ts";
import type { Workspace } from "../workspace.ts";
import { blockOf } from "./block.ts";
import { type Comparison, compare, listsSharing } from "./compare.ts";
import { RULES_HEADING } from "./markdown.ts";
import { sourceOf } from "./source.ts";

const OWN_HEADING = new RegExp(`^## (?:${RULES_HEADING}|Task: .*)$`);

const isOwnHeading = (line: string): boolean => OWN_HEADING.test(line.trimEnd());

/** An export writes a heading with nothing under it, but nothing else that an import leaves out. */
const isForeign = ({ text }: LeftOut): boolean =>
  text.split("\n").some((line) => !isOwnHeading(line));

function examine(
  workspace: Workspace,
  file: string,
  options: Options,
): (Comparison & { unread: LeftOut[] }) | undefined {
  const { rules, tasks } = workspace.contents();
  const sharing = listsSharing(workspace, [rules, ...tasks], file);
  const source = sourceOf(workspace, file);
  const block = readBlock(file, (sharing[0] && noteOn(sharing[0], source)) ?? source.file);
  if (!block) return undefined;
  const unread = block.leftOut.filter(isForeign);
  return { ...compare(workspace, sharing, file, block, options), unread };
}

/**
 * Refuses if the block has changes that the store has not taken in, unless `--force` is given.
 * Gives the statements that the block will lose when it holds only the `written` lists.
 */
export function checkOverwrite(
  workspace: Workspace,
  file: string,
  written: ItemList[],
  options: Options,
): string[] {
  const found = orRefusal(() => examine(workspace, file, options));
  if (found instanceof Refusal && !options.force) {
    const advice = `Put that right in ${file}, or add --force to overwrite its block unread.`;
    throw new Refusal(found.code, found.message, advice);
  }
  if (!found || found instanceof Refusal) return [];
  const { batches, added, gone, ticked, newCommands, unread, sync } = found;
  const changes = [
    ...added.map(({ line, item }) => `Line ${line} is new: ${wording(item)}`),
    ...gone.map((item) => `Taken out of the file: ${named(item)}`),
    ...ticked.map((item) => `Its box has changed: ${named(item)}`),
    ...newCommands.map((item) => `It has another check command: ${named(item)}`),
  ];
  if ((changes.length || unread.length) && !options.force) {
    say(`In the block of ${file}:`, "bold");
    sayAll(changes.map((change) => `  ${change}`));
    sayAll(unread.map(({ lines }) => `  Line ${lines[0]} cannot become an item.`));
    throw new Refusal(
      "mismatch",
      `${file} has changes that were not taken in here, so it was left as it is.`,
      changes.length ? `Run \`${sync}\`, then export again.` : "",
      unread.length ? "Move what cannot become an item out of the block." : "",
      "Or add --force to overwrite them.",
    );
  }
  const writtenIds = new Set(idsOf(written.flatMap(({ items }) => items)));
  const leaving = batches.flatMap(({ difference: { endedHere, kept, otherWording } }) => [
    ...endedHere.keys(),
    ...[...kept].flatMap(([it, { id }]) => (otherWording.has(it) || !writtenIds.has(id) ? it : [])),
  ]);
  return [...leaving, ...added].map(({ item }) => wording(item));
}

/** A pull request's text must not take the place of exported items. */
export function requireNoExport(file: string): void {
  const block = blockOf(file);
  if (!new TextDecoder().decode(block?.bytes).split("\n").some(isOwnHeading)) return;
  throw new Refusal(
    "exists",
    `The block of ${file} holds exported items, and was left as it is.`,
    "Choose another file, or add --force to lose them.",
  );
}
