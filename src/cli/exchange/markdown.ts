// The Markdown that `export` writes, and the items that `import` takes from it or from any list.
import { check } from "../../intent/check.ts";
import { Refusal } from "../../intent/refusal.ts";
import { KIND_LABELS, kindLabelled } from "../../intent/render.ts";
import { Draft, type Item, type Kind, LIMITS, type Sheet, type Task } from "../../intent/schema.ts";
import { canBeDone, isInForce } from "../../intent/sheet.ts";
import { clean } from "../../intent/text.ts";
import { requireStandalone } from "./context.ts";
import { badLine } from "./decode.ts";
import { type Entry, readList } from "./list.ts";

const RULES_HEADING = "Project rules";
const TASK_HEADING = /^Task: (.+)$/;
const LABEL = new RegExp(`^(?:\\*\\*)?(${Object.values(KIND_LABELS).join("|")})(?::\\*\\*|\\*\\*:|:)\\s+`, "i");

function toBullet({ kind, status, text, why }: Item): string {
  const box = canBeDone(kind) ? `[${status === "done" ? "x" : " "}] ` : "";
  const label = KIND_LABELS[kind].replace(/^./, (letter) => letter.toUpperCase());
  return `- ${box}**${label}:** ${text}${why ? `\n  - Why: ${why}` : ""}`;
}

/** Only what is in force on the user's word: no guesses, nothing pending, nothing ended. */
export function toMarkdown(rules: Sheet, tasks: Task[]): string {
  const section = (heading: string, { items }: Sheet): string[] => {
    const bullets = items.filter(isInForce).map(toBullet);
    return bullets.length ? [`## ${heading}\n\n${bullets.join("\n")}\n`] : [];
  };
  return [...section(RULES_HEADING, rules), ...tasks.flatMap((task) => section(`Task: ${task.title}`, task))].join("\n");
}

/** A statement from a file, and where its headings put it. */
export interface Statement {
  line: number;
  draft: Draft;
  ticked: boolean;
  /** The heading and lead-in that it stood under, which are not stored. */
  under: string;
  isRule: boolean;
  taskTitle?: string;
}

const isSection = (heading: string): boolean => heading === RULES_HEADING || TASK_HEADING.test(heading);

function toStatement(entry: Entry, fallback: Kind): Statement {
  const { line, text, why } = entry;
  const label = text.match(LABEL);
  const kind = kindLabelled(label?.[1] ?? "") ?? fallback;
  const section = entry.headings.findLast((heading) => isSection(heading.text))?.text;
  const headings = entry.headings.filter((heading) => !isSection(heading.text));
  requireStandalone({ ...entry, headings: label ? [] : headings }, kind === "rejected");
  const under = [headings.at(-1), entry.lead?.type === "bullet" || entry.lead?.text.endsWith(":") ? entry.lead : undefined];
  try {
    return {
      line,
      draft: check(Draft, { text: text.slice(label?.[0].length), why, kind, basis: "user" }, `Line ${line}`),
      ticked: !!entry.ticked,
      under: clean(under.flatMap((each) => each?.text.slice(0, 200) ?? []).join(" > ")),
      isRule: section === RULES_HEADING,
      taskTitle: section?.match(TASK_HEADING)?.[1],
    };
  } catch (error) {
    throw new Refusal("bad_file", (error as Refusal).message);
  }
}

export function fromMarkdown(source: string, fallback: Kind): { statements: Statement[]; skipped: number[] } {
  const { entries, skipped } = readList(source);
  const excess = entries[LIMITS.items];
  if (excess) throw badLine(excess.line, `starts item ${LIMITS.items + 1}; a file may hold at most ${LIMITS.items}. Split the file.`);
  return { statements: entries.map((entry) => toStatement(entry, fallback)), skipped };
}
