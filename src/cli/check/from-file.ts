// The items of an exported file, for a check that has no store.
import { toBeJudged } from "../../core/items/checks.ts";
import type { Task } from "../../core/items/schema.ts";
import { fromBackup, looksLikeJson } from "../export/backup.ts";
import { COMMAND_LABEL } from "../export/command-line.ts";
import { badLine } from "../import/decode.ts";
import { readFile } from "../import/read-file.ts";
import { readDocument } from "../import/statements.ts";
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

export function subjectsInFile(file: string): Subject[] {
  const { text } = readFile(file);
  if (looksLikeJson(text)) return subjectsInBackup(text);
  const { statements, leftOut } = readDocument(text, "constraint", false);
  // A command that was skipped in silence would let broken work pass.
  const lost = leftOut.find((passage) => /check command\W*:/i.test(passage.text));
  if (lost) {
    const why = lost.reason ?? "each needs one line of its own, in a list below its requirement";
    throw badLine(lost.lines[0] as number, `has a command that cannot be run, as ${why}.`);
  }
  const stray = statements.find(({ item }) => COMMAND_LABEL.test(item.text));
  if (stray) throw badLine(stray.line, "has a command that is not indented below a requirement.");
  // In a file such as AGENTS.md, the text around the export is not judged.
  const exported = statements.filter(({ section, command }) => section || command);
  return (exported.length ? exported : statements)
    .filter(({ item, command }) => command || item.kind !== "question")
    .map(({ item, line, command }) => subjectOf({ ...item, id: `line ${line}`, command }));
}
