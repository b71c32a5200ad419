// The context of an imported statement, made from whatever governs it.
import { characterCount } from "../../base/words.ts";
import { LIMITS } from "../../core/items/schema.ts";
import { fold } from "../../core/items/text.ts";
import { mask } from "../../core/mask/mask.ts";

/** Every statement repeats the work on its context, so a huge part is cut at once. */
const MOST_READ = 2000;

/** Agents read such a file, or a dot-folder's files, only for the folder that it is in. */
const IN_A_SUBFOLDER = /^([^./].*?\/)(?:\.|(?:AGENTS|CLAUDE|GEMINI)[.\w]*\.md$)/i;

export function folderScope(path: string = ""): string | undefined {
  const folder = path.match(IN_A_SUBFOLDER)?.[1];
  return folder && `Only in ${folder}`;
}

/** A lead-in may say "never" at its start or at its end, so it loses its middle. */
function withoutMiddle(text: string, most: number): string {
  if (text.length <= most) return text;
  const half = Math.floor((most - 1) / 2);
  return `${text.slice(0, half)}…${text.slice(-half)}`;
}

/** The parts, outermost first. If they are too long together, the longest are shortened. */
export function joinContext(given: (string | false | undefined)[]): string | undefined {
  const parts = given.flatMap((part) => (part ? withoutMiddle(part, MOST_READ) : []));
  const whole = parts.join(" > ");
  if (characterCount(mask(fold(whole))) <= LIMITS.context) return whole || undefined;
  // Masking comes first, since it would not know a credential that was cut.
  const masked = parts.map((part) => mask(fold(part)));
  const cutTo = (most: number): string =>
    masked.map((part) => withoutMiddle(part, most)).join(" > ");
  let most = LIMITS.context;
  while (most > 10 && characterCount(cutTo(most)) > LIMITS.context) most = Math.floor(most * 0.9);
  return withoutMiddle(cutTo(most), LIMITS.context);
}
