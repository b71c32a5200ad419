// The proof that a rule is in the user's words. The prompt hook keeps a hash of each prompt. The
// model repeats the message, and if that has the same hash, the rule must lie within it.
import { hmac } from "../../base/hash.ts";
import { isLive, lastChange } from "../history/state.ts";
import { type NewItem, textsOf } from "../items/input.ts";
import type { Item, ItemList } from "../items/schema.ts";
import { sentenceOf } from "../items/statement.ts";
import { fold } from "../items/text.ts";

/** What the hook kept of a prompt that the user sent in this chat. */
export interface Prompt {
  hash?: string;
  at: number;
}

export interface Evidence {
  key: string;
  prompts: Prompt[];
  /** The lists in which the user may have lifted something since a prompt. */
  lists: ItemList[];
  /** When the chat was last rewound. */
  cutAt?: number;
}

/** Codex puts these around a picture for the model. The hook does not see them. */
const IMAGE_TAG = /<\/?image(?: [^<>]*)?>/g;

/** As in the hook, white space does not count. */
const squeeze = (text: string): string => text.replace(/\s/g, "");

function overlap(message: string, one: string, other: string): boolean {
  const [first, second] = [one, other].map((words) => squeeze(sentenceOf(words))) as [
    string,
    string,
  ];
  const [from, otherFrom] = [message.indexOf(first), message.indexOf(second)];
  return otherFrom >= 0 && from < otherFrom + second.length && otherFrom < from + first.length;
}

/** An old message must not bring back what the user has lifted, rewound or erased since. */
function wasWithdrawn(item: NewItem, message: string, sentAt: number, facts: Evidence): boolean {
  const whole = squeeze(sentenceOf(fold(message)));
  const endedAt = (old: Item): number =>
    lastChange(old)?.at ?? Math.min(old.history.at(-1)?.at ?? 0, facts.cutAt ?? Infinity);
  const isLifted = (old: Item): boolean =>
    !isLive(old) && endedAt(old) > sentAt && !lastChange(old)?.moved;
  // Masking may have changed the words of a stored item, so they are compared directly as well.
  const sharesWords = ({ text }: Item): boolean =>
    text === item.text || overlap(whole, (item.typed ?? item).text, text);
  return facts.lists.some(
    ({ items, erasedAt = 0 }) => erasedAt > sentAt || items.filter(isLifted).some(sharesWords),
  );
}

/**
 * Whether all the words of an item, before masking, lie within one prompt of the user's. That is
 * `message`, or else the item's own text. A wrong `message` proves nothing, and is no error.
 */
export function isProved(item: NewItem, message: string | undefined, facts: Evidence): boolean {
  const typed = item.typed ?? item;
  const proves = (candidate: string): boolean => {
    const hash = hmac(facts.key, squeeze(candidate));
    const prompt = facts.prompts.findLast((each) => each.hash === hash);
    if (!prompt) return false;
    const sent = squeeze(fold(candidate));
    const liesWithin = textsOf(typed).every((words = "") => sent.includes(squeeze(words)));
    return liesWithin && !wasWithdrawn(item, candidate, prompt.at, facts);
  };
  return [...(message ? [message, message.replace(IMAGE_TAG, "")] : []), typed.text].some(proves);
}
