// What the tools that record have in common.
import { isLive, lastChange } from "../../core/history/state.ts";
import { type ItemId, idsOf, isRule } from "../../core/items/ids.ts";
import type { Update } from "../../core/items/input.ts";
import { isConfirmedRule } from "../../core/items/list.ts";
import { type ItemRequest, needsTask } from "../../core/items/request.ts";
import type { Item } from "../../core/items/schema.ts";
import { ownId, UNTITLED } from "../../core/items/task.ts";
import { present, type ShownItem } from "../../core/render/present.ts";
import { type Chat, isSideChat } from "../../operations/chat/chat.ts";
import {
  type ChatOutcome,
  findRepeat,
  recordInChat,
  startInChat,
} from "../../operations/chat/write-in-chat.ts";
import type { Opening } from "../../operations/items/open-and-close.ts";
import { findTask } from "../../operations/items/read-list.ts";
import { idFollower } from "../../operations/items/resolve-request.ts";
import { authorityOf, withAuthority } from "../caller/authority.ts";
import { howToRun } from "../caller/client.ts";
import { seekConsent } from "../caller/consent.ts";
import { type Call, requireTask } from "./tool.ts";

const COMMANDS = { open: "reopen", done: "accept", accepted: "accept", dropped: "drop" };

/** Turns an id that the model knows into that of its item now: in a fork's copy, or after a move. */
export function idTranslator(chat: Chat): (id: ItemId) => ItemId {
  const task = chat.state.forked && chat.task ? findTask(chat.here, chat.task) : undefined;
  const follow = idFollower(chat.here);
  return (id) => follow(ownId(task, id));
}

interface Written extends ChatOutcome {
  /** A command for the user, which does what they did not say yes to. */
  confirm?: string;
}

/** Says what did not reach the rules for want of a yes, and how the user can still have it. */
function withAdvice({ client }: Call, outcome: ChatOutcome, declined: Update[]): Written {
  const { project } = outcome.chat.here;
  const pending = [...new Set(idsOf(outcome.items.filter((it) => it.pending && isLive(it))))];
  const advice = declined.map(({ id, status = "open" }) => ({
    state: `The user did not say yes, so the rule ${id} stands as it was. To change that,`,
    words: [COMMANDS[status], id],
  }));
  if (pending.length) {
    const state = `Neither proved nor confirmed, so ${pending.join(", ")} is pending and holds in this task only. For every chat,`;
    advice.unshift({ state, words: ["confirm", ...pending] });
  }
  const warnings = advice.map(
    ({ state, words }) => `${state} ${howToRun(client, project, ...words)}`,
  );
  const confirm = advice[0] && client.command(project, ...advice[0].words);
  return { ...outcome, confirm, warnings: [...outcome.warnings, ...warnings] };
}

/** Carries out a request in the task that `opening` names, or else in the chat's own. */
export function carryOut(
  call: Call,
  given: ItemRequest,
  message: string | undefined,
  opening?: Opening,
): Promise<Written> {
  const authority = authorityOf(call.chat, call.caller);
  const onlyAdds = authority.level === "adds";
  const task = opening ? (opening.id ?? findRepeat(call.chat, opening.title)) : call.chat.task;
  const check = (request: ItemRequest): void => {
    if (!opening && needsTask(request)) requireTask(call.chat);
  };
  return withAuthority(authority, given, async (asked) => {
    const { chat, request, declined } = await seekConsent(call, {
      request: asked,
      task,
      message,
      check,
    });
    // A rule that got no yes is kept in the chat's task, so one is started if need be.
    const lacksTask = !opening && !chat.task && needsTask(request);
    if (lacksTask && (call.caller.isSubagent || isSideChat(chat))) requireTask(chat);
    const opens = lacksTask ? { title: UNTITLED, titleByAgent: true } : opening;
    const outcome = opens
      ? startInChat(chat, opens, request, onlyAdds)
      : recordInChat(chat, request, onlyAdds);
    return withAdvice(call, outcome, declined);
  });
}

/** An item in the reply to a write. `update` is what the call asked of it, if anything. */
export function showWritten(item: Item, update?: Update): ShownItem {
  const note = update?.note && !update.check ? lastChange(item)?.note : undefined;
  const confirmed = isRule(item.id) || item.pending ? isConfirmedRule(item) : undefined;
  return { ...present(item), note, confirmed };
}
