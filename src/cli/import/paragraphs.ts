// Where one Markdown paragraph is several statements to a person. A cut in the middle of a sentence
// could turn a ban into an order, so in doubt the lines stay together.

import type { Block, Row } from "./commonmark.ts";
import { endsInColon, endsSentence, looksLikeData } from "./tidy.ts";

/** A line without a full stop may have been wrapped if it is at least this long. */
const WRAPPED_FROM = { unpunctuated: 70, amongSentences: 45 };

/** So much of a statement is enough to tell whether it is a title or has a label. */
const OPENING_LENGTH = 500;

const isEmphasised = (text: string): boolean =>
  /^(?:\P{L}{1,3} )?(\*\*|__)(?:(?!\1).)+\1[:：]?$/u.test(text);

/** A bold line that stands in for a heading. */
export const isTitle = (text: string): boolean => isEmphasised(text) && !endsSentence(text);

const hasLabel = (line: string): boolean => /^\*\*[^*]+(?:[:：]\*\*|\*\*[:：])/.test(line);
const isComplete = (line: string): boolean => endsSentence(line) || endsInColon(line);
const hasSentenceInside = (line: string): boolean => /[.!?;] \S|[。！？]./.test(line);

interface Punctuation {
  allComplete: boolean;
  isProse: boolean;
  hasFullStops: boolean;
}

/** In a file without bullets: whether a line of this paragraph starts a statement of its own. */
function isNextStatement(previous: string, line: string, style: Punctuation): boolean {
  if (style.allComplete) return true;
  if (style.isProse || previous.endsWith(",")) return false;
  if (isComplete(previous)) return true;
  if (style.hasFullStops)
    return previous.length < WRAPPED_FROM.amongSentences && /^\p{Lu}\p{Ll}/u.test(line);
  return (
    previous.length < WRAPPED_FROM.unpunctuated &&
    !(/^\p{Ll}/u.test(line) && /^\p{Lu}/u.test(previous))
  );
}

function isAtLabel(previous: string, line: string, opening: string): boolean {
  if (isTitle(opening)) return !/^\p{Ll}/u.test(line);
  const isLabel = isTitle(line) || hasLabel(line) || endsInColon(line);
  return isLabel && (endsSentence(previous) || (hasLabel(opening) && hasLabel(line)));
}

/** Settings, or a tree of folders, which would lose their shape on one line. */
function isData(lines: string[], indents: number[]): boolean {
  if (lines.length < 2) return false;
  const depths = new Set(indents).size;
  const isTree =
    lines.some((line) => /^[│├└]/.test(line)) ||
    (depths > 1 && lines.every((line) => /^\S*\/\S*(?: +#|$)/.test(line)));
  return isTree || lines.every(looksLikeData) || (depths > 2 && !lines.some(endsSentence));
}

/** Splits a paragraph at its labels, and with `byLine` at each statement. */
export function splitParagraph(block: Block, rows: Row[], byLine: boolean): Block[] {
  const lines = block.text.split("\n").map((line) => line.trim());
  const indents = rows
    .slice(...block.rows)
    .map(({ text }) => text.length - text.trimStart().length);
  if (isData(lines, indents)) return [{ ...block, type: "data" }];
  const style = {
    allComplete: lines.slice(0, -1).every(isComplete),
    isProse: lines.some(hasSentenceInside),
    hasFullStops: lines.some(endsSentence),
  };
  const parts: Block[] = [];
  let opening = "";
  for (const [at, line] of lines.entries()) {
    const previous = lines[at - 1] ?? "";
    const part = parts.at(-1);
    const end = block.rows[0] + at + 1;
    const isIndentedUnder =
      !!part &&
      (indents[at] ?? 0) > (indents[part.rows[0] - block.rows[0]] ?? 0) &&
      !endsInColon(previous);
    const startsPart =
      !part ||
      isAtLabel(previous, line, opening) ||
      (byLine && !isIndentedUnder && isNextStatement(previous, line, style));
    opening = startsPart ? line : `${opening} ${line}`.slice(0, OPENING_LENGTH);
    if (startsPart) parts.push({ ...block, text: line, rows: [end - 1, end] });
    else Object.assign(part, { text: `${part.text} ${line}`, rows: [part.rows[0], end] });
  }
  return parts;
}
