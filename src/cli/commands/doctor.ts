import { type Command, DATA_FLAG, EXIT, JSON_FLAG } from "../command.ts";
import { checkHookRuns, checkServerFailure } from "../doctor/check-hook-runs.ts";
import { checkSetup } from "../doctor/check-setup.ts";
import { checkSharedFiles } from "../doctor/check-shared-files.ts";
import { checkStore } from "../doctor/check-store.ts";
import type { Finding } from "../doctor/finding.ts";
import { say, sayJson } from "../terminal.ts";
import { dataOf } from "../workspace.ts";

function printFindings(findings: Finding[]): void {
  for (const [at, { check, ok, detail, remedy }] of findings.entries()) {
    const verdict = !ok ? "PROBLEM" : remedy ? "note" : "ok";
    say(`${verdict.padEnd(7)} ${check}: ${detail}`, ok ? undefined : "red");
    if (remedy && findings[at + 1]?.remedy !== remedy) say(`        -> ${remedy}`, "bold");
  }
}

export const doctor: Command = {
  name: "doctor",
  usage: "[--set-aside]",
  summary: "Check that the plugin is installed, trusted, running and undamaged",
  details:
    "It tries the installed hooks and server on sample data. Each problem comes with its remedy, and makes it exit with 1.",
  flags: {
    "set-aside": "Keep each damaged file under another name, so that work can go on without it",
    ...JSON_FLAG,
    ...DATA_FLAG,
  },
  example: "doctor",
  async run(_, options) {
    const data = dataOf(options);
    const store = checkStore(data, !!options["set-aside"]);
    const checks = [
      ...(await checkSetup()),
      ...checkHookRuns(data),
      ...checkServerFailure(data),
      ...store,
      ...checkSharedFiles(options),
    ];
    const ok = checks.every((finding) => finding.ok);
    if (options.json) sayJson({ ok, checks });
    else printFindings(checks);
    if (ok && !options.json) say("No problems found.", "green");
    return ok ? 0 : EXIT.problem;
  },
};
