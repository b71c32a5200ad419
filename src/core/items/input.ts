// What a model or a person sends in: checked, folded and masked on its way.
import * as v from "valibot";
import { characterCount } from "../../base/words.ts";
import { MASK, mask, mayHoldSecret } from "../mask/mask.ts";
import { Basis, CheckResult, ItemIdSchema, Kind, LIMITS } from "./schema.ts";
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

/** An item that is to be recorded. */
export interface NewItem extends v.InferOutput<ReturnType<typeof itemFields>> {
  /** Its words before masking, if that changed them. They are never stored. */
  original?: string;
  exact?: boolean;
  imported?: boolean;
  /** That of an item which it corrects or was made from. No caller's input has this field. */
  command?: string;
}

export function maskItem(item: NewItem): NewItem {
  const [text, context] = [mask(item.text), item.context && mask(item.context)];
  const isChanged = text !== item.text || context !== item.context;
  const original = isChanged ? JSON.stringify([item.context, item.text]) : undefined;
  return { ...item, text, context, why: item.why && mask(item.why), original };
}

export const NewItem = v.pipe(itemFields(mask), v.transform(maskItem));

/** Only the person at the command line can overrule masking. */
export const ExactItem = v.pipe(
  itemFields((text) => text),
  v.transform((item): NewItem => ({ ...item, exact: true })),
);

export const UPDATE_FIELDS = {
  id: ItemIdSchema,
  status: v.optional(v.picklist(["open", "done", "accepted", "dropped"])),
  basis: v.optional(Basis),
  check: v.optional(CheckResult),
  note: v.optional(cleanText(LIMITS.text, 0)),
};
export const Update = v.strictObject(UPDATE_FIELDS);
export type Update = v.InferOutput<typeof Update>;

export const textsOf = (
  item: Pick<NewItem, "text" | "why" | "context">,
): (string | undefined)[] => [item.text, item.why, item.context];

/** Says what masking did to some stored texts, and where it was unsure. */
export function maskingWarnings(texts: (string | undefined)[]): string[] {
  const given = texts.filter((text) => text !== undefined);
  const warnings = [];
  if (given.some((text) => text.includes(MASK))) {
    warnings.push(`A credential was stored as ${MASK}. Its value will not be restored.`);
  }
  if (given.some(mayHoldSecret)) {
    warnings.push(
      "Something that may be a credential was stored as it is. If it is one, forget the item.",
    );
  }
  return warnings;
}
