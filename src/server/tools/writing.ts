// What the tools that record have in common.

import { lastChange } from "../../core/history/state.ts";
import { type ItemId, idsOf, isRule } from "../../core/items/ids.ts";
import { type ItemRequest, idsNamedIn } from "../../core/items/request.ts";
import type { Item } from "../../core/items/schema.ts";
import { ownId } from "../../core/items/task.ts";
import { present, type ShownItem } from "../../core/render/present.ts";
import { type Chat, holderOf } from "../../operations/chat/chat.ts";
import type { CallEffects } from "../../operations/chat/log-call.ts";
import type { ChatOutcome } from "../../operations/chat/write-in-chat.ts";
import { findTask } from "../../operations/items/read-list.ts";
import type { Authorized } from "../caller/authority.ts";
import { seekConsent } from "../caller/consent.ts";
import type { Call } from "./tool.ts";

/** In a fork, turns the ids that the model knows from the parent into those of the copy. */
export function idTranslator(chat: Chat): (id: ItemId) => ItemId {
  const task = chat.state.forked && chat.task ? findTask(chat.here, chat.task) : undefined;
  return (id) => ownId(task, id);
}

export function withOwnIds(chat: Chat, { items, updates }: ItemRequest): ItemRequest {
  const own = idTranslator(chat);
  return {
    items: items.map((item) => ({
      ...item,
      replaces: item.replaces?.map(own),
      amends: item.amends && own(item.amends),
    })),
    updates: updates.map((update) => ({ ...update, id: own(update.id) })),
  };
}

interface Finished {
  chat: Chat;
  /** An item as it is now, after the user's answer. */
  show(item: Item): ShownItem;
  confirm?: string;
  warnings: string[];
  effects: CallEffects;
}

/** Asks the user about the rules that a request left pending, and gathers what is to be said. */
export async function finish(
  { client }: Call,
  request: ItemRequest,
  authorized: Authorized<ChatOutcome>,
): Promise<Finished> {
  const { result, speaksForUser } = authorized;
  const { chat } = result;
  const updates = request.updates.filter(({ status }) => status);
  const named = [...idsOf(result.items), ...idsNamedIn({ ...request, updates })];
  const consent = await seekConsent(client, chat, named, speaksForUser);
  const noted = request.updates.filter(({ note, check }) => note && !check);
  const show = (written: Item): ShownItem => {
    const item = consent.rules?.items.find(({ id }) => id === written.id) ?? written;
    const shown = present(item, { holder: holderOf(chat) });
    const isNoted = idsOf(noted).includes(item.id);
    const note = isNoted ? (item.proposals?.at(-1) ?? lastChange(item))?.note : undefined;
    const isAsked = isRule(item.id) && named.includes(item.id);
    return { ...shown, note, confirmed: isAsked ? !item.heldBy && !shown.pending : undefined };
  };
  const onNotes = noted
    .filter(
      ({ id, note }) => show(result.updated.find((item) => item.id === id) as Item).note !== note,
    )
    .map(({ id }) => `The note on ${id} was not stored, as nothing about it changed.`);
  return {
    chat,
    show,
    confirm: consent.command,
    warnings: [...authorized.warnings, ...result.warnings, ...onNotes, ...consent.warnings],
    effects: { written: [...result.written, ...consent.written] },
  };
}
