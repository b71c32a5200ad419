// The items of an exported file, for a check that has no store.
import { toBeJudged } from "../../core/items/checks.ts";
import type { Task } from "../../core/items/schema.ts";
import { fromBackup, looksLikeJson } from "../export/backup.ts";
import { commandLineOf } from "../export/command-line.ts";
import { badLine } from "../import/decode.ts";
import { readDocument } from "../import/document.ts";
import { readFile } from "../import/read-file.ts";
import type { Subject } from "./verdict.ts";

export const subjectOf = ({
  id,
  kind,
  text,
  context,
  command,
}: Omit<Subject, "claim">): Subject => ({
  id,
  kind,
  text,
  context,
  command,
});

function subjectsInBackup(text: string): Subject[] {
  const { rules, tasks } = fromBackup(text);
  const ofTasks = tasks
    .filter(({ status }) => status === "open")
    .flatMap((task) => toBeJudged(task as Task, { ...rules, items: [] }));
  return [...ofTasks, ...toBeJudged(undefined, rules)].map(subjectOf);
}

/** However it was typed, this was meant as the label of a command. */
const LIKE_A_LABEL = /check[\s-]?commands?[*_\s]{0,8}(?:[:：]|\*\*)/i;
/** The user's words, as an export writes them after a label: with every asterisk escaped. */
const EXPORTED_WORDS = /^( *- (?:\[.\] )?(?:\*\*[\w ,]+:\*\*|Why:)|## Task:) (?:\\.|[^*\\])*$/;
const HOW_TO_WRITE = `Give it a line of its own, indented below its requirement: ${commandLineOf("npm test")}.`;

export function subjectsInFile(file: string): Subject[] {
  const { text } = readFile(file);
  if (looksLikeJson(text)) return subjectsInBackup(text);
  const { statements, leftOut } = readDocument(text, {});
  // A command that was skipped in silence would let broken work pass.
  const read = new Set(statements.map(({ commandLine }) => commandLine));
  const isLost = (line: string, at: number): boolean =>
    !read.has(at + 1) && LIKE_A_LABEL.test(line.replace(EXPORTED_WORDS, "$1"));
  const lost = text.split("\n").findIndex(isLost) + 1;
  if (lost) {
    const reason = leftOut.findLast(({ lines }) => (lines[0] as number) <= lost)?.reason;
    const why = reason ? `Its requirement may be the cause, as ${reason}.` : "";
    throw badLine(lost, `has a command that cannot be run. ${why || HOW_TO_WRITE}`);
  }
  // In a file such as AGENTS.md, the text around the export is not judged.
  const exported = statements.filter(({ section, command }) => section || command);
  return (exported.length ? exported : statements)
    .filter(({ item, command }) => command || item.kind !== "question")
    .map(({ item, line, command }) => subjectOf({ ...item, id: `line ${line}`, command }));
}
