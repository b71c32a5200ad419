// Goes through the items as a test runner does: a line for each, and a closing count.

import { plural } from "../../base/words.ts";
import type { Judged } from "../../core/items/checks.ts";
import type { Check, Item } from "../../core/items/schema.ts";
import { mask } from "../../core/mask/mask.ts";
import { describeCheck, showCheck, wording } from "../../core/render/present.ts";
import { EXIT, type Options } from "../command.ts";
import { showStep } from "../progress-line.ts";
import { type Style, say, sayAll, sayJson } from "../terminal.ts";
import { type Ran, runCommand } from "./run-command.ts";

/** One thing to judge: an item of the store, or of a file, where its id is its line. */
export interface Subject extends Pick<Item, "id" | "kind" | "text" | "context" | "command"> {
  /** The agent's check, which counts if there is no command. */
  claim?: Judged;
}

/** These names are a public contract. */
interface Verdict extends Omit<Subject, "claim"> {
  result: Check["result"] | "unchecked";
  by?: "command" | "agent";
  /** Null if it cannot be told. */
  stale?: boolean | null;
  note?: string;
  at?: number;
  /** The end of a failed command's output. */
  output?: string;
}

export interface Run {
  /** What is being judged, for the first line. */
  heading: string;
  task?: { id: string; title: string };
  subjects: Subject[];
  caveats?: Set<string>;
  /** Only a command can judge an item of a file, so such a run has to check something. */
  isOfFile?: boolean;
  folder: string;
  seconds: number;
  /** Called with each command's result, as soon as there is one. */
  store?(subject: Subject, ran: Ran): void;
}

const STYLES: Record<Verdict["result"], Style> = {
  met: "green",
  broken: "red",
  unknown: "bold",
  unchecked: "dim",
};
const INDENT = " ".repeat(11);

function verdictOn({ claim, ...given }: Subject, ran?: Ran): Verdict {
  const subject = { ...given, command: given.command && mask(given.command) };
  if (!ran)
    return {
      ...subject,
      ...(claim ? { ...showCheck(claim), by: "agent" } : { result: "unchecked" }),
    };
  // A command that holds a credential may well print it.
  const lines = subject.command === given.command ? ran.output : ran.output.map(mask);
  const output = ran.result === "met" ? undefined : lines.join("\n");
  return { ...subject, ...ran, by: "command", stale: false, at: Date.now(), output };
}

function print(verdict: Verdict, { claim }: Subject): void {
  const { id, result, by, command, note, output, stale } = verdict;
  const label = stale && result === "met" ? "stale" : result;
  say(
    `${label.padEnd(INDENT.length)}${id} ${wording(verdict)}`,
    stale && label === "stale" ? "bold" : STYLES[result],
  );
  if (by === "command") say(`${INDENT}$ ${command} (${note})`, "dim");
  else if (claim) say(`${INDENT}${describeCheck(showCheck(claim))}`, "dim");
  sayAll(
    output ? output.split("\n").map((line) => `${INDENT}| ${line.replaceAll("\t", "  ")}`) : [],
  );
}

function countsOf(verdicts: Verdict[]): Record<Verdict["result"] | "stale", number> {
  const count = (result: Verdict["result"]): number =>
    verdicts.filter((verdict) => verdict.result === result).length;
  return {
    met: count("met"),
    broken: count("broken"),
    unknown: count("unknown"),
    unchecked: count("unchecked"),
    stale: verdicts.filter(({ stale }) => stale).length,
  };
}

/** Gives the exit status. */
export async function judge(run: Run, options: Options): Promise<number> {
  const { heading, task, subjects, folder, seconds } = run;
  const verdicts: Verdict[] = [];
  let isInterrupted = false;
  if (!options.json) say(heading, "bold");
  for (const [at, subject] of subjects.entries()) {
    const { id, command } = subject;
    let ran: Ran | undefined;
    if (command && !isInterrupted) {
      showStep(`Running ${id} (${at + 1} of ${subjects.length})`);
      ran = await runCommand(command, folder, seconds);
      if (ran.result === "unknown") isInterrupted = true;
      else run.store?.(subject, ran);
    }
    const verdict = verdictOn(subject, ran);
    verdicts.push(verdict);
    if (!options.json) print(verdict, subject);
  }
  const counts = countsOf(verdicts);
  const { met: _, broken, ...doubts } = counts;
  const isEmptyPass = !!(options.strict || run.isOfFile) && counts.unchecked === verdicts.length;
  const isInDoubt = !!options.strict && Object.values(doubts).some(Boolean);
  const fails = broken > 0 || isInDoubt || isEmptyPass;
  if (options.json) {
    const ok = !fails && !isInterrupted;
    sayJson({
      ok,
      task: task ?? null,
      items: verdicts,
      counts,
      interrupted: isInterrupted || undefined,
    });
  } else {
    sayAll([...(run.caveats ?? [])], "dim");
    if (isEmptyPass) say("Nothing was checked, which is no pass.", "red");
    const parts = Object.entries(counts).flatMap(([name, count]) =>
      count ? `${count} ${name}` : [],
    );
    const total = `${isInterrupted ? "Interrupted. " : ""}${plural(verdicts.length, "item")}`;
    say(`\n${total}${parts.length ? `: ${parts.join(", ")}` : ""}.`, fails ? "red" : "bold");
  }
  if (isInterrupted) return EXIT.interrupted;
  return fails ? EXIT.problem : 0;
}
