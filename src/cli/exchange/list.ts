// Reads statements from a list. Where a line could mean two things, it stops and names the line.
import { type Line, readLines } from "./blocks.ts";
import { badLine } from "./decode.ts";

export interface Entry {
  line: number;
  text: string;
  why?: string;
  ticked?: boolean;
  /** The headings above it, outermost first. */
  headings: Line[];
  /** The line of prose, or the parent item, that leads into it. */
  lead?: Line;
}

const WHY = /^(?:\*\*)?why:(?:\*\*)?\s+/i;

/** Without bullets, every line is a statement. */
function promoteLines(lines: Line[]): Line[] {
  const base = lines.find(({ type }) => type === "text")?.depth ?? 0;
  return lines.map((line, at) => {
    const previous = lines[at - 1];
    if (line.type !== "text" || line.text.endsWith(":") || (previous?.type === "text" && line.depth > base && !previous.text.endsWith(":")))
      return line;
    if (previous?.type === "text" && /^\p{Ll}/u.test(line.text) && /^\p{Lu}.*[^.!?:]$/u.test(previous.text)) {
      throw badLine(line.number, 'may continue the line above, or be a new item. Start each item with "- ".');
    }
    return { ...line, type: "bullet", depth: 0 };
  });
}

/** The statements, and the numbers of the lines that hold something else. */
export function readList(source: string): { entries: Entry[]; skipped: number[] } {
  const read = readLines(source);
  const hasBullets = read.some(({ type }) => type === "bullet");
  const entries: Entry[] = [];
  const skipped: number[] = [];
  let [headings, parents]: [Line[], Line[]] = [[], []];
  /** The entry that a following line may continue, and the field that it would go to. */
  let open: { entry: Entry; field: "text" | "why"; depth: number } | undefined;
  let [previous, lead]: (Line | undefined)[] = [];

  const startItem = (line: Line): void => {
    if (open && line.depth > open.depth && WHY.test(line.text)) {
      open.entry.why = line.text.replace(WHY, "");
      open.field = "why";
      return;
    }
    while (parents.length && (parents.at(-1) as Line).depth + 1 >= line.depth) parents.pop();
    const entry = { line: line.number, text: line.text, ticked: line.ticked, headings, lead: parents.at(-1) ?? lead };
    parents.push(line);
    open = { entry, field: "text", depth: line.depth };
    entries.push(entry);
  };

  const continues = (line: Line): boolean => {
    if (!open || line.depth > open.depth) return !!open;
    if (!hasBullets || previous?.type === "gap" || previous?.type === "aside") return false;
    if (!/^(?:\p{Lu}\p{Ll}|[-*]\S)|:$/u.test(line.text)) return true;
    throw badLine(
      line.number,
      'may continue the item above, or start something new. Indent it, start it with "- ", or put a blank line before it.',
    );
  };

  for (const line of hasBullets ? read : promoteLines(read)) {
    if (line.type === "bullet") startItem(line);
    else if (line.type === "aside") skipped.push(line.number);
    else if (line.type === "text" && open && continues(line)) open.entry[open.field] += ` ${line.text}`;
    else if (line.type !== "gap") {
      if (line.type === "heading") headings = [...headings.filter(({ depth }) => depth < line.depth), line];
      else skipped.push(line.number);
      [open, lead, parents] = [undefined, line.type === "text" ? line : undefined, []];
    }
    previous = line;
  }
  return { entries: entries.filter(({ text }) => text.trim()), skipped };
}
