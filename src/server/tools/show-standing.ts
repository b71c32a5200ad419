// What `intent_show({standing: true})` answers.
import { type ItemId, idsOf, listIdOf } from "../../core/items/ids.ts";
import { describe, itemMatches, present } from "../../core/render/present.ts";
import { withAmendments } from "../../core/standing/standing.ts";
import { taskInView } from "../../operations/chat/fork.ts";
import { readStanding } from "../../operations/standing/read-standing.ts";
import { FORM_ROWS } from "./offer-rules.ts";
import { brief, cursorOf, firstPage } from "./page.ts";
import type { Answer, Call } from "./tool.ts";

const HOW_THEY_HOLD =
  "The user said these about this repository, in other tasks. They hold here too: if a request conflicts with one, ask first. Pass them on to any subagent. If the user lifts one, drop it with mcp__intent_loop__intent_record.";
const NONE = "No standing item of another task holds now, whatever you read earlier.";

const howToOffer = (ids: ItemId[]): string =>
  `With the last tool call of this turn's work, offer to make them rules: mcp__intent_loop__intent_record(${JSON.stringify({ promote: ids })})`;

export function showStanding({ chat, caller }: Call, query?: string, last?: ItemId): Answer {
  const { said, problems } = readStanding(chat.here, taskInView(chat));
  const all = said
    .flatMap(({ task, item }) => withAmendments(task, item).map((each) => ({ task, item: each })))
    .filter(({ item }) => itemMatches(query, item));
  const found = all.slice(all.findIndex(({ item }) => item.id === last) + 1);
  const items = firstPage(found, ({ item, task }) => ({ ...present(item), task: brief(task) }));
  const next = cursorOf(found.length > items.length ? items.at(-1)?.id : undefined);
  const unasked = idsOf(said.map(({ item }) => item).filter(({ asRule }) => !asRule));
  const offers = unasked.length > 0 && !next && !query && !caller.isSubagent;
  const guide = said.length ? [HOW_THEY_HOLD] : [NONE];
  if (offers) guide.push(howToOffer(unasked.slice(0, FORM_ROWS)));
  return {
    fields: { items, next },
    lines: items.map((item) => `${describe(item)} (said in ${listIdOf(item.id)})`),
    guide,
    warnings: problems,
  };
}
