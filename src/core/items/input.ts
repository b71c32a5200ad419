// What a model or a person sends in: checked, folded and masked on its way.
import * as v from "valibot";
import { characterCount } from "../../base/words.ts";
import { MASK, mask } from "../mask/mask.ts";
import type { ItemId } from "./ids.ts";
import { Basis, CheckResult, type Exception, ItemIdSchema, Kind, LIMITS } from "./schema.ts";
import { fold } from "./text.ts";

type Hide = (text: string) => string;

const tooLong = (most: number): string =>
  `must be at most ${most} characters; shorten it or split it into separate statements`;

/** A text field that is folded, and within its limit once `hide` has masked it. */
function foldedText(most: number, least: number, hide: Hide): v.GenericSchema<string> {
  return v.pipe(
    v.string(),
    v.maxLength(LIMITS.raw, tooLong(most)),
    v.metadata({ maxLength: most }),
    v.transform(fold),
    v.minLength(least, "must not be empty"),
    v.check((text) => characterCount(hide(text)) <= most, tooLong(most)),
  );
}

/** A text field that is folded, masked and limited. */
export function cleanText(most: number, least: number = 1): v.GenericSchema<string> {
  return v.pipe(foldedText(most, least, mask), v.transform(mask));
}

export const exactText = (most: number): v.GenericSchema<string> =>
  foldedText(most, 1, (text) => text);

export const listOf = <T extends v.GenericSchema>(entry: T, most: number, noun: string) =>
  v.pipe(v.array(entry), v.maxLength(most, `must hold at most ${most} ${noun}`));

function itemFields(hide: Hide) {
  return v.strictObject({
    text: foldedText(LIMITS.text, 1, hide),
    kind: Kind,
    basis: Basis,
    scope: v.optional(v.picklist(["task", "project"])),
    standing: v.optional(v.boolean()),
    context: v.optional(foldedText(LIMITS.context, 0, hide)),
    why: v.optional(foldedText(LIMITS.why, 0, hide)),
    replaces: v.optional(listOf(ItemIdSchema, LIMITS.replaces, "ids")),
    amends: v.optional(ItemIdSchema),
  });
}

/** What lets a change into the rules: proof that the user typed its words, or their yes. */
export type Warrant = "proof" | "yes";

/** An item that is to be recorded. No caller's input has the fields that are added here. */
export interface NewItem extends v.InferOutput<ReturnType<typeof itemFields>> {
  /** Its words before masking. They are never stored. */
  typed?: Pick<NewItem, "text" | "why" | "context">;
  exact?: boolean;
  imported?: boolean;
  /** When its words were said, if that was before they were recorded here. */
  saidAt?: number;
  /** That of an item which it corrects or was made from. */
  command?: string;
  /** With one it goes into the rules, and with none into a task. */
  warrant?: Warrant;
  /** The live rule that has its words already. */
  repeats?: ItemId;
  pending?: boolean;
  exception?: Exception;
}

export function maskItem(item: NewItem): NewItem {
  const { text, why, context } = item;
  const masked = { text: mask(text), why: why && mask(why), context: context && mask(context) };
  return { ...item, ...masked, typed: { text, why, context } };
}

export const NewItem = v.pipe(itemFields(mask), v.transform(maskItem));

/** Only the person at the command line can overrule masking. */
export const ExactItem = v.pipe(
  itemFields((text) => text),
  v.transform((item): NewItem => ({ ...item, exact: true })),
);

export const Update = v.strictObject({
  id: ItemIdSchema,
  status: v.optional(v.picklist(["open", "done", "accepted", "dropped"])),
  basis: v.optional(Basis),
  check: v.optional(CheckResult),
  note: v.optional(cleanText(LIMITS.text, 0)),
});

/** `isSkipped`: its status is not set, as the user gave no yes or the same call replaces the item. */
export type Update = v.InferOutput<typeof Update> & { warrant?: Warrant; isSkipped?: boolean };

export const textsOf = (
  item: Pick<NewItem, "text" | "why" | "context">,
): (string | undefined)[] => [item.text, item.why, item.context];

/** Says so if masking has changed any of some stored texts. */
export const maskingWarnings = (texts: (string | undefined)[]): string[] =>
  texts.some((text) => text?.includes(MASK))
    ? [`A credential was stored as ${MASK}. Its value will not be restored.`]
    : [];
