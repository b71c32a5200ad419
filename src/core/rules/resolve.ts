// Works out what a request means beside the stored items: which of its items ask to be rules, which
// are exceptions to rules, and which only say a rule again.
import { isLive } from "../history/state.ts";
import { commandOf } from "../items/commands.ts";
import type { Draft } from "../items/draft.ts";
import { type ItemId, idsOf, isRule } from "../items/ids.ts";
import type { NewItem, Update } from "../items/input.ts";
import { type Actor, isInForce } from "../items/list.ts";
import { findTwin, requireAmendable, statementOf } from "../items/record.ts";
import { checkRequest, type ItemRequest, idsNamedBy } from "../items/request.ts";
import { type Item, LIMITS } from "../items/schema.ts";
import { shorten } from "../items/text.ts";

/** The rules, and the task that the request is made in. */
export interface Lists {
  rules: Draft;
  task?: Draft;
}

/** An item as its task keeps it. The rules that it corrects stay, and it wins over them there. */
export function inTask(item: NewItem): NewItem {
  if (!idsNamedBy(item).some(isRule)) return item;
  const [ofRules, ofTask] = [isRule, (id: ItemId) => !isRule(id)].map((test) =>
    item.replaces?.some(test) ? item.replaces.filter(test) : undefined,
  );
  const exception = { replaces: ofRules, amends: item.amends };
  return { ...item, replaces: ofTask, amends: undefined, exception };
}

/** With `standing: false`, a correction of a rule is meant for the task alone. */
function asException(item: NewItem, rules: Draft, actor: Actor): NewItem {
  for (const id of idsNamedBy(item).filter(isRule)) requireAmendable(rules.find(id), item, actor);
  const amended = rules.get(item.amends)?.text;
  return inTask({
    ...item,
    context: item.context ?? (amended && shorten(amended, LIMITS.context)),
  });
}

/** A new rule takes the place of the same words in the task, and corrects what they corrected. */
function asRule(item: NewItem, { rules, task }: Lists, actor: Actor): NewItem {
  const statement = { ...statementOf(item, actor.key), amends: undefined };
  const mayMove = ({ id }: Item): boolean => !task?.amendmentsOf(id).some(isLive);
  const twins = (!actor.onlyAdds && task?.twinsOf(statement).filter(mayMove)) || [];
  const named = [...(item.replaces ?? []), ...idsOf(twins)];
  const exception = named.map((id) => task?.get(id)?.exception).find(Boolean);
  const isLiveRule = (id?: ItemId): boolean => isLive(rules.get(id) ?? {});
  const replaces = [...new Set([...named, ...(exception?.replaces?.filter(isLiveRule) ?? [])])];
  const amends = item.amends ?? (isLiveRule(exception?.amends) ? exception?.amends : undefined);
  return { ...item, standing: true, replaces: replaces.length ? replaces : undefined, amends };
}

function place(item: NewItem, lists: Lists, actor: Actor): NewItem {
  const namesRule = idsNamedBy(item).some(isRule);
  if (item.standing === false && item.scope !== "project")
    return { ...(namesRule ? asException(item, lists.rules, actor) : item), pending: false };
  // An amendment stays with the item that it amends.
  const amendsOwn = !!item.amends && !isRule(item.amends);
  if (namesRule || item.scope === "project" || (item.standing && !amendsOwn))
    return asRule(item, lists, actor);
  const { pending, exception } = lists.task?.get(item.replaces?.[0]) ?? {};
  return { ...item, standing: undefined, pending, exception };
}

/** The live rule that an item says again, unless the item would also change the rules. */
function repeatedRule(item: NewItem, rules: Draft, ending: ItemId[], key: string): ItemId[] {
  const twin = findTwin(rules, item, ending, key);
  if (!twin || ending.includes(twin.id)) return [];
  const endsAnother = item.replaces?.some((id) => id !== twin.id && isLive(rules.get(id) ?? {}));
  return endsAnother ? [] : [twin.id];
}

/** The rule that a task's item has become in another chat. To lift the one is to lift the other. */
function ruleSaying(id: ItemId, { rules, task }: Lists): ItemId[] {
  const own = task?.get(id);
  return own && isInForce(own) ? idsOf(rules.twinsOf(own)) : [];
}

/** A correction of such an item corrects the rule too. */
function withRulesNamed(item: NewItem, lists: Lists, actor: Actor): NewItem {
  if (!item.replaces || item.amends || item.basis !== "user" || actor.onlyAdds) return item;
  const ids = item.replaces.flatMap((id) => [...ruleSaying(id, lists), id]);
  return { ...item, replaces: [...new Set(ids)] };
}

const ends = ({ status }: Update): boolean => status === "dropped" || status === "accepted";

/**
 * In the result, `standing` is true exactly for the items that ask to be rules. Whether they may be
 * is decided next, in consent.ts.
 */
export function resolve(request: ItemRequest, lists: Lists, actor: Actor): ItemRequest {
  checkRequest(request);
  const { rules, task } = lists;
  const replaced = request.items.flatMap(({ replaces = [] }) => replaces);
  const updates = request.updates.map((update): Update => {
    // Dropping what the same call replaces says nothing more.
    if (update.status === "dropped" && replaced.includes(update.id))
      return { ...update, isSkipped: true };
    const [id = update.id] = ends(update) ? ruleSaying(update.id, lists) : [];
    return { ...update, id };
  });
  const ending = idsOf(updates.filter((update) => ends(update) && !update.isSkipped));
  const items = request.items.map((given): NewItem => {
    const item = place(withRulesNamed(given, lists, actor), lists, actor);
    const corrected = (item.replaces ?? []).map((id) => task?.get(id));
    const [repeats] =
      item.amends && !isRule(item.amends) ? [] : repeatedRule(item, rules, ending, actor.key);
    return { ...item, repeats, command: commandOf(corrected) };
  });
  return { items, updates };
}
