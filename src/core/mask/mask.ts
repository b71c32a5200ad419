// Replaces credentials and keeps the sentence around them. It expects folded white space, and
// takes linear time: each value is judged on a bounded stretch of text.

import { KEY, LOGIN, PASSWORD, pattern, SECRET } from "./cues.ts";
import { followsPasswordIs, isCredential } from "./judge.ts";
import { MASK, maskByStructure } from "./patterns.ts";
import { isOpaque } from "./shapes.ts";
import { maskTagged } from "./tagged.ts";

export { MASK };

const CHARACTERS = { before: 90, after: 40, judged: 200 };

const ANY_CUE = pattern(`${PASSWORD}|${LOGIN}|${SECRET}|${KEY}|pass | -[apPuUw] |\\w{20}`);

/** A value starts a word, or follows one of the signs that join a name to its value. */
const START = /(?<=^|[^!-~]|[=:/(,;>])(?=[!-~“„«「])/g;
const QUOTED = /^(?:"([^"]+)"|'([^']+)'|`([^`]+)`|[“„]([^”“]+)[”“]|«([^»]+)»|「([^」]+)」)/;
const BARE = /[!#-&(-+\--:<-_a-~]+/y;
/**
 * A bare value that holds a sign is a name and its value, or a pair. Each part is judged by itself.
 */
const HAS_PARTS = /^[\w.@?/-]*[A-Za-z](?:=[^=]|:[^/])|^[a-z][\w.@-]{1,30}\/[^/]+$/;

interface Found {
  start: number;
  end: number;
}

/** The value at a position, without its quotes or the punctuation that ends its sentence. */
function valueAt(text: string, at: number): { start: number; value: string; isQuoted: boolean } {
  const ahead = text.slice(at, at + CHARACTERS.judged);
  const quoted = ahead.match(QUOTED)?.slice(1).find(Boolean);
  if (quoted) return { start: at + 1, value: quoted, isQuoted: true };
  BARE.lastIndex = 0;
  let value = BARE.exec(ahead)?.[0] ?? "";
  while (/[.:)}]$/.test(value)) value = value.slice(0, -1);
  return { start: at, value, isQuoted: false };
}

/** Where a bare value ends that was too long to be judged whole. */
function endOfLong(text: string, start: number): number {
  BARE.lastIndex = start;
  return start + (BARE.exec(text)?.[0].length ?? 0);
}

function findCredentials(text: string): Found[] {
  const found: Found[] = [];
  if (!ANY_CUE.test(text)) return found;
  for (const { index } of text.matchAll(START)) {
    if (index < (found.at(-1)?.end ?? 0)) continue;
    const before = text.slice(Math.max(0, index - CHARACTERS.before), index);
    const { start, value, isQuoted } = valueAt(text, index);
    const isAssigned = /[=:] ?$/.test(before);
    const isWord = /^[A-Za-z]*$/.test(value);
    const isProse = isWord ? !followsPasswordIs(before) : HAS_PARTS.test(value) && !isOpaque(value);
    if (value.length < 3 || (isProse && !isQuoted && !isAssigned)) continue;
    const end = start + value.length;
    const after = text.slice(end + (isQuoted ? 1 : 0), end + CHARACTERS.after);
    if (!isCredential({ value, isQuoted, before, after })) continue;
    found.push({ start, end: value.length === CHARACTERS.judged ? endOfLong(text, start) : end });
  }
  return found;
}

export function mask(given: string): string {
  const text = maskTagged(maskByStructure(given));
  let result = "";
  let copied = 0;
  for (const { start, end } of findCredentials(text)) {
    result += text.slice(copied, start) + MASK;
    copied = end;
  }
  return result + text.slice(copied);
}
