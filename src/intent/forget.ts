import { holds } from "./confirm.ts";
import type { Item, Sheet } from "./schema.ts";
import { isLive, isRule } from "./sheet.ts";
import { passOnProposals, withProposals } from "./status.ts";

/** An item, and the ended items of its sheet that say the same. */
export function withEndedTwins(sheet: Sheet, id: string): Item[] {
  const text = sheet.items.find((item) => item.id === id)?.text;
  return sheet.items.filter((item) => item.id === id || (item.text === text && !isLive(item)));
}

/** Removes items with their reasons, notes and history. Their ids are not given out again. */
export function without<S extends Sheet>(sheet: S, gone: Item[]): S {
  const ids = new Set(gone.map(({ id }) => id));
  const rest = { ...sheet, items: sheet.items.filter(({ id }) => !ids.has(id)) };
  return gone.filter((item) => isRule(item.id) && item.heldBy).reduce((current, { id }) => passOnProposals(current, id), rest);
}

/** Takes a forgotten task out of the rules: its pending changes, and the pending rules that no other task holds. */
export function withoutHolder(rules: Sheet, holder: string): { rules: Sheet; gone: Item[] } {
  const gone = rules.items.filter((rule) => rule.heldBy?.every((each) => each === holder));
  if (!rules.items.some((rule) => holds(rule, holder))) return { rules, gone };
  const release = (rule: Item): Item => ({
    ...withProposals(
      rule,
      rule.proposals?.filter((proposal) => proposal.holder !== holder),
    ),
    heldBy: rule.heldBy?.filter((each) => each !== holder),
  });
  return { rules: without({ ...rules, items: rules.items.map(release) }, gone), gone };
}

/** Every piece of text that an item holds. */
export function wordsOf(item: Item): string[] {
  const notes = [...item.history, ...(item.proposals ?? [])].map(({ note }) => note);
  return [item.text, item.why, ...notes].filter((field) => field !== undefined);
}
