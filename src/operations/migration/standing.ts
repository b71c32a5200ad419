// A standing item was stored in a task, and read by every chat. It is now a rule said in passing.
import { isLive, lastChange, withEntry, withHistory } from "../../core/history/state.ts";
import { type Draft, edited } from "../../core/items/draft.ts";
import { type ItemId, serialOf } from "../../core/items/ids.ts";
import { isInForce } from "../../core/items/list.ts";
import type { Authorship, Check, Item, ItemList, Task } from "../../core/items/schema.ts";
import type { OldItem, OldTask } from "./old-schema.ts";

const isStanding = (item: OldItem): boolean =>
  !!item.standing && isInForce(item) && !item.amends && item.asRule !== "declined";

/** Adds an item to the rules with its history, or as one more saying of the rule that has its words. */
function addRule(rules: Draft, item: Item, revOf: (rev: number) => number): ItemId {
  const [twin] = isLive(item) ? rules.twinsOf(item) : [];
  const history = item.history.map((entry) => ({
    ...entry,
    rev: revOf(entry.rev),
    undone: entry.undone && revOf(entry.undone),
    pending: undefined,
    exception: undefined,
    passing: entry.change === "recorded" || undefined,
  }));
  if (twin) {
    const { at = 0, rev = 0 } = lastChange({ ...item, history }) ?? {};
    const saidAgain = withEntry(twin, { at, rev, change: "restated", basis: "user" });
    rules.put({ ...saidAgain, command: twin.command ?? item.command });
    return twin.id;
  }
  const id = `p${rules.next++}`;
  rules.put(withHistory({ ...item, id, sources: undefined, fileCommands: undefined }, history));
  return id;
}

/** Changes `tasks`, which are found by id, and gives the rules. */
export function moveStanding(old: OldTask[], rules: ItemList, tasks: Map<string, Task>): ItemList {
  const writes: Authorship[] = [...(rules.writes ?? [])];
  let { revision } = rules;

  const moveOutOf = (task: Task, ids: ItemId[], list: Draft): Task => {
    // Each write to the task becomes a write to the rules, so that its chat's rewind still undoes it.
    const revs = new Map<number, number>();
    const revOf = (rev: number): number => {
      if (revs.has(rev)) return revs.get(rev) as number;
      const write = task.writes?.find((each) => each.rev === rev);
      revs.set(rev, ++revision);
      if (write) writes.push({ ...write, rev: revision, chatRevision: write.chatRevision ?? rev });
      return revision;
    };
    const ruleOf = new Map<ItemId | undefined, ItemId>();
    const rest = edited(task, (draft) => {
      for (const id of ids) {
        const family = [
          draft.find(id),
          ...draft.amendmentsOf(id).filter((it) => it.basis === "user"),
        ];
        // A fork's copy reached other chats only once the fork had amended it.
        const isCopy = family
          .filter(isLive)
          .every((it) => serialOf(it.id) < (task.copiedUpTo ?? 0));
        if (isCopy && !list.twinsOf(draft.find(id)).length) continue;
        for (const item of isCopy ? family.slice(0, 1) : family) {
          const by = addRule(list, { ...item, amends: ruleOf.get(item.amends) }, revOf);
          const moving = { at: item.history.at(-1)?.at ?? 0, rev: 0, by, moved: true };
          draft.put(withEntry(item, { ...moving, change: "replaced", basis: "user" }));
          ruleOf.set(item.id, by);
        }
        draft.updateAmendmentsOf(id);
      }
    });
    const follow = (check: Check): Check => ({ ...check, id: ruleOf.get(check.id) ?? check.id });
    return { ...rest, checks: task.checks?.map(follow), runs: task.runs?.map(follow) };
  };

  const moved = edited(rules, (draft) => {
    for (const { id, items } of old) {
      const ids = items.filter(isStanding).map((item) => item.id);
      if (ids.length) tasks.set(id, moveOutOf(tasks.get(id) as Task, ids, draft));
    }
  });
  return { ...moved, revision, writes: writes.length ? writes : undefined };
}
