// An item is stored without the heading or lead-in above it. This stops an import where that would change its meaning.
import { clean } from "../../intent/text.ts";
import { badLine } from "./decode.ts";
import type { Entry } from "./list.ts";

const QUOTED_CHARACTERS = 60;

/** "Things to avoid" over "Force-push": alone, the item would say the opposite. */
const NEGATION =
  /\b(?:never|avoid|forbidden|prohibited|banned|don['’]?ts?|do not|must not|not to|not allowed|out of scope|non-goals|anti-?patterns|rejected|ruled out|deprecated)\b/i;
const CONDITION = /^(?:only|when|whenever|before|after|if|unless|during|except)\b.*:$/i;
const SAYS_NO_ITSELF = /^(?:never|no|avoid|don['’]?t|do not)\b/i;

const plain = (text: string): string => text.slice(-200).replace(/[*_]/g, "").trim();

/** `isRuledOut` is true for an item that is labelled or imported as ruled out, which carries the negation itself. */
export function requireStandalone({ text, headings, lead }: Entry, isRuledOut: boolean): void {
  const canInvert = !isRuledOut && !SAYS_NO_ITSELF.test(plain(text.slice(0, 20)));
  const leadText = plain(lead?.text ?? "");
  const introduces = leadText.endsWith(":") || leadText.split(" ").length <= 2;
  const negating = [...headings, ...(lead && introduces ? [lead] : [])].find((line) => NEGATION.test(plain(line.text)));
  const qualifies = lead?.type === "bullet" ? leadText.endsWith(":") : CONDITION.test(leadText);
  const culprit = (canInvert && negating) || (qualifies && lead !== negating && lead);
  if (!culprit) return;
  const quoted = JSON.stringify([...clean(culprit.text.slice(0, 1000))].slice(0, QUOTED_CHARACTERS).join(""));
  const advice = culprit === negating ? 'Start each with "Ruled out:", or make it a whole statement.' : "Make each a whole statement.";
  throw badLine(culprit.number, `leads into the items below it (${quoted}), which would lose their meaning alone. ${advice}`);
}
