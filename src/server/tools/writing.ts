// What the tools that record have in common.

import { lastChange } from "../../core/history/state.ts";
import { isRule } from "../../core/items/ids.ts";
import { type ItemRequest, idsNamedIn } from "../../core/items/request.ts";
import type { Item } from "../../core/items/schema.ts";
import { ownId } from "../../core/items/task.ts";
import { present, type ShownItem } from "../../core/render/present.ts";
import { type Chat, holderOf } from "../../operations/chat/chat.ts";
import type { CallEffects } from "../../operations/chat/log-call.ts";
import type { Outcome } from "../../operations/items/apply-request.ts";
import { findTask } from "../../operations/items/read-list.ts";
import type { Authorized } from "../caller/authority.ts";
import { seekConsent } from "../caller/consent.ts";
import type { Call } from "./tool.ts";

/** In a fork, turns the ids that the model knows from the parent into those of the copy. */
export function idTranslator(chat: Chat): (id: string) => string {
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

export interface Finished {
  chat: Chat;
  /** An item as it is now, after the user's answer. */
  show(item: Item): ShownItem;
  confirm?: string;
  warnings: string[];
  effects: CallEffects;
}

/**
 * Asks the user about the rules that a request has left pending, and gathers what is to be said.
 */
export async function finish(
  { client }: Call,
  request: ItemRequest,
  authorized: Authorized<Outcome & { chat: Chat }>,
): Promise<Finished> {
  const { result, speaksForUser } = authorized;
  const { chat } = result;
  const named = [
    ...result.items.map(({ id }) => id),
    ...idsNamedIn({ ...request, updates: request.updates.filter(({ status }) => status) }),
  ];
  const consent = await seekConsent(client, chat, named, speaksForUser);
  const show = (written: Item): ShownItem => {
    const item = consent.rules?.items.find(({ id }) => id === written.id) ?? written;
    const shown = present(item, { holder: holderOf(chat) });
    const isNoted = request.updates.some(({ id, note, check }) => id === item.id && note && !check);
    const note = isNoted ? (item.proposals?.at(-1) ?? lastChange(item))?.note : undefined;
    return {
      ...shown,
      note,
      confirmed:
        isRule(item.id) && named.includes(item.id) ? !item.heldBy && !shown.pending : undefined,
    };
  };
  const notKept = request.updates.filter(
    ({ id, note, check }) =>
      note && !check && show(result.updated.find((item) => item.id === id) as Item).note !== note,
  );
  const onNotes = notKept.map(
    ({ id }) => `The note on ${id} was not stored, as nothing about it changed.`,
  );
  return {
    chat,
    show,
    confirm: consent.command,
    warnings: [...authorized.warnings, ...result.warnings, ...onNotes, ...consent.warnings],
    effects: { written: [...result.written, ...consent.written] },
  };
}
