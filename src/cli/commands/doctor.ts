import { type Command, DATA_FLAG, EXIT, JSON_FLAG } from "../command.ts";
import { checkHookRuns, checkServerFailure } from "../doctor/check-hook-runs.ts";
import { checkSetup } from "../doctor/check-setup.ts";
import { checkStore, checkVersion } from "../doctor/check-store.ts";
import { say, sayJson } from "../terminal.ts";
import { dataOf } from "../workspace.ts";

export const doctor: Command = {
  name: "doctor",
  usage: "[--set-aside]",
  count: [0, 0],
  summary: "Check that the plugin is installed, trusted, running and undamaged",
  details: "Each problem comes with its remedy, and makes it exit with 1.",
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
      ...checkVersion(data),
      ...checkHookRuns(data),
      ...checkServerFailure(data),
      ...store,
    ];
    const ok = checks.every((finding) => finding.ok);
    if (options.json) sayJson({ ok, checks });
    else {
      for (const [at, finding] of checks.entries()) {
        const verdict = !finding.ok ? "PROBLEM" : finding.remedy ? "note" : "ok";
        say(
          `${verdict.padEnd(7)} ${finding.check}: ${finding.detail}`,
          finding.ok ? undefined : "red",
        );
        if (finding.remedy && checks[at + 1]?.remedy !== finding.remedy)
          say(`        -> ${finding.remedy}`, "bold");
      }
      if (ok) say("No problems found.", "green");
    }
    return ok ? 0 : EXIT.problem;
  },
};
