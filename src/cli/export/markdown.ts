// The Markdown that `export` writes. `import` reads it back unchanged.

import { Refusal } from "../../base/refusal.ts";
import { saidAt } from "../../core/history/state.ts";
import { holdsCredential } from "../../core/items/commands.ts";
import { groupBy, isInForce, isWork } from "../../core/items/list.ts";
import type { Item, ItemList, Task } from "../../core/items/schema.ts";
import { day } from "../../core/items/text.ts";
import { KIND_LABELS } from "../../core/render/lines.ts";
import { commandLineOf } from "./command-line.ts";
import { escapeMarkdown } from "./escape.ts";

export const RULES_HEADING = "Project rules";

export const PASSING_LABEL = "Said in passing";

export interface Style {
  escape(text: string): string;
  /** An item's checkbox, if it has one. */
  box(item: Item): string;
  /** More lines below an item. */
  notes?(item: Item): string[];
}

const indented = (lines: string[]): string[] => lines.map((line) => `  ${line}`);

function labelOf({ kind }: Item, isAmendment: boolean): string {
  const label = isAmendment ? `amendment, ${KIND_LABELS[kind]}` : KIND_LABELS[kind];
  return label.charAt(0).toUpperCase() + label.slice(1);
}

/** Each item with its amendments below it. Neighbours that share a context stand under it. */
export function bullets(items: Item[], style: Style): string[] {
  const ids = new Set<string | undefined>(items.map(({ id }) => id));
  const amendments = groupBy(items, ({ amends }) => amends);
  const render = (siblings: Item[]): string[] =>
    siblings.flatMap((item, at) => {
      const below = [
        ...(item.why ? [`- Why: ${style.escape(item.why)}`] : []),
        ...(style.notes?.(item) ?? []),
        ...render(amendments.get(item.id) ?? []),
      ];
      const label = labelOf(item, ids.has(item.amends));
      const lines = [
        `- ${style.box(item)}**${label}:** ${style.escape(item.text)}`,
        ...indented(below),
      ];
      if (!item.context) return lines;
      if (item.context === siblings[at - 1]?.context) return indented(lines);
      return [`- **Context:** ${style.escape(item.context)}`, ...indented(lines)];
    });
  return render(items.filter(({ amends }) => !ids.has(amends)));
}

/** @throws If the command holds a credential. Masked, it would no longer run. */
function commandLinesOf({ id, command }: Item): string[] {
  if (!holdsCredential(command)) return command ? [commandLineOf(command)] : [];
  throw new Refusal(
    "credential",
    `The command of ${id} seems to hold a credential, so nothing was exported.`,
    `Take it from an environment variable instead: intent-loop check --set ${id} '… "$TOKEN" …'`,
  );
}

const FOR_IMPORT: Style = {
  escape: escapeMarkdown,
  notes: (item) => [
    ...(item.passing ? [`- ${PASSING_LABEL}: ${day(saidAt(item) ?? Date.now())}`] : []),
    ...commandLinesOf(item),
  ],
  box: ({ kind, status }) => (status === "done" ? "[x] " : isWork(kind) ? "[ ] " : ""),
};

/**
 * Only what is in force on the user's word: no guesses, and nothing ended. A task
 * keeps its heading even with no items if another has the same title, since their order tells them
 * apart.
 */
export function toMarkdown(rules: ItemList, tasks: Task[]): string {
  const section = (heading: string, { items }: ItemList, isKept: boolean): string[] => {
    const lines = bullets(items.filter(isInForce), FOR_IMPORT);
    if (lines.length) return [`## ${heading}\n\n${lines.join("\n")}\n`];
    return isKept ? [`## ${heading}\n`] : [];
  };
  const byTitle = groupBy(tasks, ({ title }) => title);
  const ofTasks = tasks.flatMap((task) =>
    section(`Task: ${escapeMarkdown(task.title)}`, task, byTitle.get(task.title)?.length !== 1),
  );
  return [...section(RULES_HEADING, rules, false), ...ofTasks].join("\n");
}
