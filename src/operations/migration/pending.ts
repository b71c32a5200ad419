// A rule that had no yes used to be stored among the rules, and held only for its holders. So did a
// change to a rule. Each holder's task now gets its own pending item.
import { isLive, survives, withEntry, withHistory } from "../../core/history/state.ts";
import { edited } from "../../core/items/draft.ts";
import { type ItemId, isRule } from "../../core/items/ids.ts";
import type { HistoryEntry, Item, ItemList, Task } from "../../core/items/schema.ts";
import type { OldEntry, OldItem, OldRules } from "./old-schema.ts";

/** Opens the note with which an ending that had no yes stays in a rule's history. */
export const UNCONFIRMED_ENDING = "Never confirmed, so the rule holds: it was to be";

/** Each holder's last change to a rule since its status was set for everyone, if it differs. */
function changesTo(rule: OldItem): OldEntry[] {
  const setsStatus = (entry: OldEntry): boolean =>
    survives(entry) && !["restated", "confirmed"].includes(entry.change);
  const since = rule.history.findLast(setsStatus)?.rev ?? 0;
  const recent = rule.proposals?.filter(({ rev }) => rev >= since) ?? [];
  const last = new Map(recent.map((change) => [change.holder, change])).values();
  return [...last].filter(({ change, by }) => change !== rule.status || by !== rule.replacedBy);
}

/** Those for whom a rule held, or had held, when it did not for everyone. */
const ownHolders = (rule: OldItem): string[] =>
  rule.heldBy ??
  changesTo(rule).flatMap(({ change, holder = [] }) =>
    change === "open" && !isLive(rule) ? holder : [],
  );

export const holdersOf = ({ items }: OldRules): string[] => [...new Set(items.flatMap(ownHolders))];

/** A task with its own items for what was pending in it. `moved` learns the first id of each. */
function withOwnItems(task: Task, holder: string, old: OldRules, moved: Map<ItemId, ItemId>): Task {
  const held = old.items.filter((rule) => ownHolders(rule).includes(holder));
  const ids = new Map(held.map(({ id }, at) => [id, `${task.id}.${task.next + at}`]));
  const own = (id: ItemId): ItemId => ids.get(id) ?? id;
  const changeTo = (rule: OldItem): OldEntry | undefined =>
    changesTo(rule).find((change) => change.holder === holder);
  // In the task, an entry has the revision that its chat was told, so a rewind still finds it.
  const inTask = ({ at, rev, change, basis, note, by }: OldEntry): HistoryEntry => {
    const told = old.writes?.find((write) => write.rev === rev)?.told ?? 0;
    return { at, rev: Math.min(told, task.revision), change, basis, note, by: by && own(by) };
  };
  const correctedBy = (id: ItemId): Partial<HistoryEntry> => {
    const rules = old.items.filter((rule) => !rule.heldBy && changeTo(rule)?.by === id);
    return rules.length ? { pending: true, exception: { replaces: rules.map((it) => it.id) } } : {};
  };
  const copy = (rule: OldItem): Item => {
    const { id, text, kind, basis, context, why, unmasked, exact, command } = rule;
    const [first, change] = [rule.history[0] as OldEntry, changeTo(rule)];
    const said = rule.heldBy
      ? (rule.history.find((it) => survives(it) && it.holder === holder) ?? first)
      : (change as OldEntry);
    const amends = rule.amends && own(rule.amends);
    const ofRule = amends && isRule(amends) ? { amends } : undefined;
    const { exception } = correctedBy(id);
    const recorded: HistoryEntry = {
      ...inTask({ ...said, change: "recorded", basis }),
      ...{ why, pending: true, exception: (exception ?? ofRule) && { ...exception, ...ofRule } },
      replaces: rule.replaces?.map(own).filter((each) => !isRule(each)),
    };
    const last = change ?? {
      ...(rule.history.findLast(survives) ?? first),
      change: rule.status,
      by: rule.replacedBy,
    };
    const item = { id: own(id), text, kind, basis, context, unmasked, exact, command };
    const history = last.change === "open" ? [recorded] : [recorded, { ...inTask(last), basis }];
    return withHistory(
      { ...item, amends: ofRule ? undefined : amends, status: "open", history },
      history,
    );
  };
  const relink = (item: Item): Item => {
    const history = item.history.map(
      (entry): HistoryEntry => ({ ...entry, by: entry.by && own(entry.by) }),
    );
    return withHistory(
      item,
      history.with(0, { ...(history[0] as HistoryEntry), ...correctedBy(item.id) }),
    );
  };
  for (const { id } of held.filter((rule) => rule.heldBy && !moved.has(rule.id)))
    moved.set(id, own(id));
  const [checks, runs] = [task.checks, task.runs].map((all) =>
    all?.map((check) =>
      ids.has(check.id) ? { ...check, id: own(check.id), rulesRev: undefined } : check,
    ),
  );
  const items = [...task.items.map(relink), ...held.map(copy)];
  return { ...task, next: task.next + held.length, items, checks, runs };
}

/** Changes `tasks`, which are found by holder, and gives the rules. */
export function movePending(old: OldRules, rules: ItemList, tasks: Map<string, Task>): ItemList {
  const moved = new Map<ItemId, ItemId>();
  const withChanges = old.items.flatMap(changesTo).flatMap(({ holder = [] }) => holder);
  for (const holder of new Set([...holdersOf(old), ...withChanges])) {
    const task = tasks.get(holder);
    if (task) tasks.set(holder, withOwnItems(task, holder, old, moved));
  }
  return edited(rules, (draft) => {
    const add = (id: ItemId, entry: Omit<HistoryEntry, "rev">): void =>
      draft.put(withEntry(draft.find(id), { ...entry, rev: rules.revision }));
    for (const rule of old.items) {
      const [at, by] = [rule.history.at(-1)?.at ?? 0, moved.get(rule.id)];
      // The old id stays, and leads to the item that has its words.
      if (rule.heldBy)
        add(rule.id, { at, change: "replaced", basis: "user", by, moved: true, pending: true });
      else
        for (const ending of changesTo(rule).filter((it) => !it.by && it.change !== "open")) {
          const note = `${UNCONFIRMED_ENDING} ${ending.change}. ${ending.note ?? ""}`.trim();
          add(rule.id, { at: ending.at, change: "restated", basis: "agent", note });
        }
    }
  });
}
