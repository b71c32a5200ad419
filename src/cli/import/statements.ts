// Turns a document into the items that `import` offers, and says what it leaves out.

import { orRefusal, Refusal } from "../../base/refusal.ts";
import { ExactItem, NewItem } from "../../core/items/input.ts";
import { canBeDone } from "../../core/items/list.ts";
import { type Kind, LIMITS } from "../../core/items/schema.ts";
import type { FileStatement } from "../../core/items/sources.ts";
import { fold } from "../../core/items/text.ts";
import { validate } from "../../core/items/validate.ts";
import { KIND_LABELS, kindLabelled } from "../../core/render/lines.ts";
import { COMMAND_LABEL, commandIn } from "../export/command-line.ts";
import { unescapeMarkdown } from "../export/escape.ts";
import { PASSING_LABEL, RULES_HEADING } from "../export/markdown.ts";
import { folderScope, joinContext } from "./context.ts";
import { badLine } from "./decode.ts";
import { readFrontMatter } from "./front-matter.ts";
import { type Entry, type Governor, type Passage, readOutline } from "./outline.ts";
import { endsInColon, INCLUDE, tidy } from "./tidy.ts";

const TASK_HEADING = /^Task: (.+)$/;
const labelled = (name: string): RegExp =>
  new RegExp(`^(?:\\*\\*)?${name}(?::\\*\\*|\\*\\*:|:)\\s+`, "i");
const KIND_LABEL = labelled(`(amendment, )?(${Object.values(KIND_LABELS).join("|")})`);
const WHY_LABEL = labelled("why");
const PASSING = new RegExp(`^${PASSING_LABEL}: (\\d{4}-\\d\\d-\\d\\d)$`);
const TICKED = "Ticked off in its file";
const CONTEXT_LABEL = /^\*\*Context:\*\* /;

/** Where an export's heading puts a statement. `nth` tells apart tasks that share a title. */
export type Section = { rules: true } | { title: string; nth: number };

export interface Placed extends FileStatement {
  line: number;
  commandLine?: number;
  section?: Section;
}

export interface Reading {
  /** That of a statement with no label. The default is a constraint. */
  kind?: Kind;
  exact?: boolean;
  /** From the top of the checkout, if the file is in one. */
  path?: string;
  /** The text is that of an export's block, where what is under no task's heading is a rule. */
  isBlock?: boolean;
}

/** Lines that become no part of any item. */
export interface LeftOut extends Passage {
  reason?: string;
}

export interface Document {
  statements: Placed[];
  leftOut: LeftOut[];
}

function sectionsOf(headings: Passage[]): Map<number | undefined, Section> {
  const sections = new Map<number | undefined, Section>();
  const counts = new Map<string, number>();
  for (const { text, lines } of headings) {
    const title = text.match(TASK_HEADING)?.[1];
    if (text === RULES_HEADING) sections.set(lines[0], { rules: true });
    if (!title) continue;
    sections.set(lines[0], { title: unescapeMarkdown(title), nth: counts.get(title) ?? 0 });
    counts.set(title, (counts.get(title) ?? 0) + 1);
  }
  return sections;
}

const numbered = ({ number }: Passage, text: string): string =>
  number ? `${number} ${text}` : text;

/** A heading's emphasis is only its look. */
const governorText = ({ text }: Governor): string =>
  unescapeMarkdown(fold(text)).replace(/^\*\*([^*]+)\*\*(:?)$/, "$1$2");

const contextPart = (governor: Governor): string =>
  CONTEXT_LABEL.test(governor.text)
    ? unescapeMarkdown(governor.text.replace(CONTEXT_LABEL, ""))
    : numbered(governor, governorText(governor));

const labelOf = ({ text, isRow }: Entry): RegExpMatchArray | null =>
  isRow ? null : text.match(KIND_LABEL);

/** An export's own item may end in a colon. Any other sentence that does is incomplete by itself. */
function onlyIntroduces(entry: Entry): boolean {
  if (labelOf(entry)) return entry.isLabel && !entry.text.startsWith("**");
  return entry.isLabel || (endsInColon(entry.text) && !entry.isRow);
}

function reasonFor({ message }: Refusal): string {
  return message.includes(": why ")
    ? `its reason is over ${LIMITS.why} characters`
    : `it is over ${LIMITS.text} characters`;
}

/** Rulers, blank lines and closing tags say nothing. */
const saysNothing = (line: string): boolean =>
  !/[\p{L}\p{N}]/u.test(line) || /^\s*<\/[\w:-]+>\s*$/.test(line);

/** Each run of lines that nothing has used. */
function unusedRuns(lines: string[], used: Set<number>): LeftOut[] {
  const runs: LeftOut[] = [];
  for (const [at, text] of lines.entries()) {
    if (used.has(at + 1) || saysNothing(text)) continue;
    const last = runs.at(-1);
    const included = text.match(INCLUDE)?.[1];
    const reason = `it only points to another file, so import ${included} too`;
    if (included) runs.push({ text, lines: [at + 1], reason });
    else if (last?.lines.at(-1) !== at || last.reason) runs.push({ text, lines: [at + 1] });
    else {
      last.text += `\n${text}`;
      last.lines.push(at + 1);
    }
  }
  return runs;
}

/** `lines` are a whole file's, with those that are not to be read left blank. */
export function readStatements(lines: string[], reading: Reading): Document {
  const { kind = "constraint", exact, isBlock } = reading;
  const front = readFrontMatter(lines);
  const rows = lines.map((text, at) => ({ text, line: at + 1 }));
  const { entries, headings } = readOutline(tidy(rows.slice(front.length)));
  const sections = sectionsOf(headings);
  const parentLine = (entry: Entry): number | undefined =>
    entry.governors.findLast(({ role }) => role === "parent")?.lines[0];
  // An export puts an item's reason, date and command in bullets below it.
  const below = (label: RegExp): Map<number | undefined, Entry> =>
    new Map(
      entries
        .filter(({ text, governors }) => label.test(text) && governors.at(-1)?.role === "parent")
        .map((entry) => [parentLine(entry), entry]),
    );
  const [reasons, dates, commands] = [below(WHY_LABEL), below(PASSING), below(COMMAND_LABEL)];
  const isCommand = (entry: Entry): boolean =>
    COMMAND_LABEL.test(entry.text) && entry.governors.at(-1)?.role === "parent";
  const parents = new Set(entries.map(parentLine));
  const byLine = new Map<number | undefined, Placed>();
  const used = new Set<number>();
  const tooLong: LeftOut[] = [];

  const isStatement = (entry: Entry): boolean => {
    const isContext = CONTEXT_LABEL.test(entry.text) && parents.has(entry.lines[0]);
    if (onlyIntroduces(entry) && !commands.has(entry.lines[0])) return false;
    return (
      !isContext &&
      !isCommand(entry) &&
      [reasons, dates].every((it) => it.get(parentLine(entry)) !== entry)
    );
  };
  const statements = entries.filter(isStatement);
  const excess = statements[LIMITS.items]?.lines[0];
  if (excess)
    throw badLine(
      excess,
      `starts item ${LIMITS.items + 1}; a file may hold at most ${LIMITS.items}. Split the file.`,
    );

  const commandAt = (entry?: Entry): string | undefined => {
    if (!entry) return undefined;
    const command = orRefusal(() => commandIn(entry.lines.map((at) => lines[at - 1] as string)));
    if (command instanceof Refusal) return undefined;
    for (const number of entry.lines) used.add(number);
    return command;
  };

  for (const entry of statements) {
    const line = entry.lines[0] as number;
    const label = labelOf(entry);
    // Above an export's heading, and above the item that an amendment changes, nothing governs.
    const sectionAt = entry.governors.findLastIndex((governor) => sections.has(governor.lines[0]));
    const baseAt = label?.[1]
      ? entry.governors.findLastIndex(
          (governor) => governor.role === "parent" && KIND_LABEL.test(governor.text),
        )
      : -1;
    const isExported = !!label && sectionAt >= 0;
    const governors = entry.governors.filter(
      (_, at) => at > baseAt && (isExported ? at > sectionAt : at !== sectionAt),
    );
    const base = byLine.get(entry.governors[baseAt]?.lines[0]);
    const [reason, date] = [reasons.get(line), dates.get(line)];
    const itsKind = kindLabelled(label?.[2] ?? "") ?? kind;
    // Only work can be marked done. On anything else, the tick is kept in words.
    const tick = entry.ticked && !canBeDone(itsKind) ? TICKED : "";
    const scopes = baseAt < 0 ? [!isExported && folderScope(reading.path), front.scope] : [];
    const context = joinContext([...scopes, ...governors.map(contextPart), tick]);
    const text = unescapeMarkdown(entry.text.slice(label?.[0].length));
    const fields = {
      text: numbered(entry, text),
      kind: itsKind,
      basis: "user",
      why: reason && unescapeMarkdown(reason.text.replace(WHY_LABEL, "")),
      context,
    };
    if (!/\S/.test(fold(text)) || (baseAt >= 0 && !base)) continue;
    const item = orRefusal(() => validate(exact ? ExactItem : NewItem, fields, "It"));
    for (const number of entry.lines) used.add(number);
    if (item instanceof Refusal) {
      tooLong.push({ text: entry.text, lines: entry.lines, reason: reasonFor(item) });
      continue;
    }
    for (const passage of [...entry.governors, reason, date])
      for (const number of passage?.lines ?? []) used.add(number);
    const saidAt = date && (Date.parse(`${date.text.match(PASSING)?.[1]}T12:00`) || Date.now());
    const section =
      sections.get(entry.governors[sectionAt]?.lines[0]) ??
      (isBlock && !label ? { rules: true } : undefined);
    const command = commandAt(commands.get(line));
    byLine.set(line, {
      item: { ...item, saidAt: saidAt && Math.max(1, saidAt) },
      base,
      ticked: entry.ticked,
      command,
      commandLine: command ? commands.get(line)?.lines[0] : undefined,
      line,
      section,
    });
  }
  for (const [at, line] of lines.slice(0, front.length).entries()) {
    const value = line.replace(/^[\w-]+:|^\s*- |["'[\]]/g, "").trim();
    if (front.scope?.includes(value)) used.add(at + 1);
  }
  return { statements: [...byLine.values()], leftOut: [...tooLong, ...unusedRuns(lines, used)] };
}
