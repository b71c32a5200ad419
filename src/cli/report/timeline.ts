// What changed, newest first. A live item's words are in the list beside it, so it has only its id.
import { isLive } from "../../core/history/state.ts";
import type { HistoryEntry, Item, ItemList } from "../../core/items/schema.ts";
import { minute } from "../../core/items/text.ts";
import { folding, html, type Markup, someIds } from "./html.ts";

const ROWS_SHOWN = 8;

const VERBS: Record<HistoryEntry["change"], string> = {
  recorded: "recorded",
  restated: "said again",
  promoted: "made the user's",
  confirmed: "confirmed",
  undone: "taken back by a rewind",
  open: "reopened",
  done: "marked done",
  accepted: "accepted",
  replaced: "replaced",
  dropped: "dropped",
};

interface Event {
  items: Item[];
  change: HistoryEntry;
  /** The entry with which an item left the list, so its words are given here. */
  isEnd: boolean;
}

/** Like changes that were made together are one event. */
function eventsOf({ items }: ItemList): Event[] {
  const events = new Map<unknown, Event>();
  for (const item of items) {
    for (const change of item.history) {
      const isEnd = !isLive(item) && change === item.history.at(-1);
      const key =
        isEnd || change.note
          ? change
          : `${minute(change.at)} ${change.change} ${change.basis} ${change.by}`;
      if (!events.has(key)) events.set(key, { items: [], change, isEnd });
      events.get(key)?.items.push(item);
    }
  }
  return [...events.values()].reverse().sort((a, b) => b.change.at - a.change.at);
}

function eventRow({ items, change, isEnd }: Event): Markup {
  const [item] = items as [Item];
  const ids = someIds(items.map(({ id }) => id));
  const successor = change.change === "replaced" && (change.by ?? item.replacedBy);
  const source = { user: "", agent: " by the agent", evidence: " from evidence" }[change.basis];
  const ended = change.change === "accepted" ? item.text : html`<del>${item.text}</del>`;
  return html`<li><time>${minute(change.at)}</time> <span class="kind">${VERBS[change.change]}${source}${successor && ` by ${successor}`}</span>
<span class="id">${ids}</span>${isEnd && html`<span class="words" dir="auto">${ended}</span>`}${change.note && html`<small dir="auto">${change.note}</small>`}</li>`;
}

export function timeline(list: ItemList): Markup {
  return html`<h3>Timeline</h3>${folding("ol", eventsOf(list).map(eventRow), ROWS_SHOWN)}`;
}
