// A list while it is being edited. Finding or changing an item takes the same time however long the
// list is, so a large import costs no more for each item than a small one.
import { following, isLive } from "../history/state.ts";
import type { ItemId } from "./ids.ts";
import { addToGroup, nextRevision, noSuchItem, withItems } from "./list.ts";
import type { Item, ItemList } from "./schema.ts";
import { isSameStatement, keyOf, type Statement } from "./statement.ts";

export class Draft {
  /** The list before any edit. */
  readonly list: ItemList;
  /** The revision that the edits will be stored at. */
  readonly rev: number;
  next: number;
  readonly #items = new Map<ItemId | undefined, Item>();
  readonly #byStatement = new Map<string, ItemId[]>();
  readonly #byBase = new Map<string, ItemId[]>();

  constructor(list: ItemList) {
    this.list = list;
    this.rev = nextRevision(list);
    this.next = list.next;
    for (const item of list.items) this.put(item);
  }

  get size(): number {
    return this.#items.size;
  }

  get items(): Item[] {
    return [...this.#items.values()];
  }

  get(id: ItemId | undefined): Item | undefined {
    return this.#items.get(id);
  }

  /** @throws If the list has no such item. */
  find(id: ItemId): Item {
    return this.get(id) ?? noSuchItem(id);
  }

  /** Adds an item, or stores a change to one. Its words, and what it amends, never change. */
  put(item: Item): void {
    if (!this.#items.has(item.id)) {
      addToGroup(this.#byStatement, keyOf(item), item.id);
      if (item.amends) addToGroup(this.#byBase, item.amends, item.id);
    }
    this.#items.set(item.id, item);
  }

  /** The items that have a statement's words, ended or not, whatever they amend. */
  saying(statement: Statement): Item[] {
    return (this.#byStatement.get(keyOf(statement)) ?? []).map((id) => this.find(id));
  }

  /** The live items, other than itself, that say the same as an item. */
  twinsOf(item: Statement & { id?: ItemId }): Item[] {
    const isTwin = (other: Item): boolean => other.id !== item.id && isSameStatement(other, item);
    return this.saying(item).filter((other) => isLive(other) && isTwin(other));
  }

  /** An item's amendments, and theirs in turn. Each comes after the item that it amends. */
  amendmentsOf(id: ItemId): Item[] {
    const ids = [id];
    for (const base of ids) ids.push(...(this.#byBase.get(base) ?? []));
    return ids.slice(1).map((each) => this.find(each));
  }

  /** Has an item's amendments end or return with it. */
  updateAmendmentsOf(id: ItemId): void {
    for (const item of this.amendmentsOf(id))
      this.put(following(item, this.find(item.amends as ItemId), this.rev));
  }
}

/** A list after some edits. It is the same list if they changed nothing, so nothing is written. */
export function edited<L extends ItemList>(list: L, edit: (draft: Draft) => unknown): L {
  const draft = new Draft(list);
  edit(draft);
  const changed = withItems(list, draft.items);
  return changed === list ? list : { ...changed, next: draft.next };
}
