// When two items say the same thing.
import { memoize } from "../../base/memoize.ts";
import type { Item } from "./schema.ts";

export type Statement = Pick<Item, "text" | "kind" | "context" | "amends" | "unmasked">;

/** A full stop after a space closes no sentence: think of `git add .` */
const CLOSING_PUNCTUATION = /(?<=[^\s.])(?:[.!?;,…。！？]| (?=[!?]))+$/u;

/** One letter can be spelled in two ways in Unicode. This is the spelling that is compared. */
export const comparable = (text: string = ""): string => text.normalize("NFC");

/** A text without what makes no other statement of it: letter case and closing punctuation. */
export const sentenceOf = (text?: string): string =>
  comparable(text).toLowerCase().replace(CLOSING_PUNCTUATION, "");

/** A model may file the same words as a constraint on one day, and as a preference on the next. */
export const keyOf = memoize(({ kind, text, context }: Statement): string =>
  [kind === "preference" ? "constraint" : kind, sentenceOf(context), sentenceOf(text)].join("\n"),
);

/** Words that differed before masking are not the same. */
export const isSameStatement = (stored: Statement, other: Statement): boolean =>
  stored.amends === other.amends &&
  keyOf(stored) === keyOf(other) &&
  (!other.unmasked || stored.unmasked === other.unmasked);

type Wording = Pick<Item, "text" | "kind" | "context" | "why">;

/** Whether two wordings agree to the letter, their reasons included. */
export const isSameWording = (one: Wording, other: Wording): boolean =>
  (["text", "kind", "context", "why"] as const).every(
    (field) => comparable(one[field]) === comparable(other[field]),
  );
