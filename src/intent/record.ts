import { confirm, promote } from "./confirm.ts";
import { Refusal } from "./refusal.ts";
import { type Draft, type Item, LIMITS, type Sheet } from "./schema.ts";
import { type Actor, asHeld, findItem, isLive, isRule, isShared, saysTheSame, sheetOf, withItem } from "./sheet.ts";
import { changeStatus } from "./status.ts";

/** The live item that a draft repeats. Naming it in `replaces`, with another reason, is a correction and not a repeat. */
function findTwin(sheet: Sheet, draft: Draft, holder?: string): Item | undefined {
  const corrects = (item: Item): boolean => !!draft.why && draft.why !== item.why && !!draft.replaces?.includes(item.id);
  const twins = sheet.items.filter((item) => saysTheSame(item, draft) && !corrects(item));
  return twins.find((item) => isLive(asHeld(item, holder))) ?? twins.find(isLive);
}

function create<S extends Sheet>(sheet: S, { text, kind, basis, why }: Draft, { at, holder }: Actor): [S, string] {
  if (sheet.items.length >= LIMITS.items) {
    const [what, advice] = isRule(sheet.id)
      ? ["The project's rules hold", "Forget some"]
      : [`${sheet.id} holds`, "Start a new task, or forget some"];
    throw new Refusal("too_many_items", `${what} at most ${LIMITS.items} items, ended ones included. ${advice}. Nothing was saved.`);
  }
  const id = isRule(sheet.id) ? `p${sheet.next}` : `${sheet.id}.${sheet.next}`;
  const heldBy = isRule(id) && holder ? [holder] : undefined;
  const item: Item = { id, text, kind, basis, status: "open", why: why || undefined, heldBy, history: [{ at, change: "recorded", basis }] };
  return [{ ...sheet, next: sheet.next + 1, items: [...sheet.items, item] }, id];
}

/** What saying an item again adds to it: the user's authority, a missing reason, or another holder. */
function restate<S extends Sheet>(sheet: S, twin: Item, draft: Draft, actor: Actor): S {
  const { holder } = actor;
  if (twin.basis === "user" && draft.basis !== "user") return sheet;
  let item = twin;
  if (draft.basis === "user" && twin.basis !== "user")
    item = { ...promote(twin, actor.at), heldBy: twin.heldBy && [], proposals: undefined };
  // A confirmed rule reaches every chat, so it takes no new words without the user's yes.
  if (draft.why && !item.why && (holder === undefined || !isShared(item, holder))) item = { ...item, why: draft.why };
  if (item.heldBy && holder && !item.heldBy.includes(holder)) item = { ...item, heldBy: [...item.heldBy, holder] };
  const restated = item === twin ? sheet : withItem(sheet, item);
  if (item.heldBy && !holder) return confirm(restated, item.id, actor);
  return draft.basis === "user" ? changeStatus(restated, { id: item.id, status: "open", basis: "user" }, actor) : restated;
}

/**
 * Ends the items of this sheet that a draft, recorded as `by`, replaces. One that was dropped or accepted stays so,
 * and so does one that another item of the same call (`siblings`) has replaced.
 */
export function retire<S extends Sheet>(sheet: S, draft: Draft, by: string, siblings: string[], actor: Actor): S {
  const targets = (draft.replaces ?? []).filter((id) => id !== by && sheetOf(id) === sheet.id);
  return targets.reduce((current, id) => {
    const item = findItem(current, id, actor.holder);
    const isSettled = (!isLive(item) && item.status !== "replaced") || siblings.includes(asHeld(item, actor.holder).replacedBy ?? "");
    const moved = (sheetOf(by) !== sheet.id && saysTheSame(item, draft)) || undefined;
    return isSettled ? current : changeStatus(current, { id, status: "replaced", basis: draft.basis, by, moved }, actor);
  }, sheet);
}

/** A call may restate an item and also replace it. Repeating that call must not bring the item back. */
function findReplaced(sheet: Sheet, draft: Draft, drafts: Draft[], holder?: string): Item | undefined {
  const ids = drafts.flatMap((other) => (other.text !== draft.text && other.replaces) || []);
  const isIt = (item: Item): boolean => ids.includes(item.id) && saysTheSame(item, draft);
  return ids.length ? sheet.items.find((item) => isIt(item) && asHeld(item, holder).status === "replaced") : undefined;
}

/** Adds drafts to a sheet, all or none, and gives each one's id. A repeat returns the same sheet, so retries are safe. */
export function record<S extends Sheet>(sheet: S, drafts: Draft[], actor: Actor): { sheet: S; ids: string[] } {
  const ids: string[] = [];
  const place = (current: S, draft: Draft): [S, string] => {
    const replaced = findReplaced(current, draft, drafts, actor.holder);
    if (replaced) return [current, replaced.id];
    const twin = findTwin(current, draft, actor.holder);
    return twin ? [restate(current, twin, draft, actor), twin.id] : create(current, draft, actor);
  };
  let current = sheet;
  for (const draft of drafts) {
    const [added, id] = place(current, draft);
    const item = findItem(added, id);
    const replaces = [...new Set([...(item.replaces ?? []), ...(draft.replaces ?? [])])].filter((other) => other !== id);
    current = retire(
      replaces.length > (item.replaces?.length ?? 0) ? withItem(added, { ...item, replaces }) : added,
      draft,
      id,
      ids,
      actor,
    );
    ids.push(id);
  }
  return { sheet: current, ids };
}
