import { basename } from "../../base/builtins.ts";
import { Refusal } from "../../base/refusal.ts";
import { codexHome } from "../../operations/maintenance/data-folder.ts";
import { dryRun } from "../codex/dry-run.ts";
import { type Inspection, inspect } from "../codex/inspect.ts";
import { HOOKS } from "../codex/launch-config.ts";
import { installedPlugins, shippedPlugin } from "../codex/plugin.ts";
import { type Command, EXIT, JSON_FLAG, misuse } from "../command.ts";
import { say, sayJson } from "../terminal.ts";

const REMEDY =
  "Run `intent-loop install` to put this package's files in place, then review the hooks again in /hooks.";

const mismatch = (message: string): Refusal => new Refusal("mismatch", message);

function printInspection({ path, runtime, pinned, hooks, problems }: Inspection): void {
  const edition = `Intent Loop ${basename(path)}, ${runtime} edition`;
  say(`${edition}, checked against package ${VERSION}`, "bold");
  if (pinned) say(`It runs ${pinned}. Check that this is your own ${runtime}.`, "bold");
  for (const { event, ok, command, path, sha256, lines, imports, ...header } of hooks) {
    say(`\n${event}: ${ok ? "matches" : "MISMATCH"}`, ok ? "green" : "red");
    const facts = { command, path, "SHA-256": sha256, lines, imports: imports.join(", ") };
    const rows = ok ? { ...facts, ...header } : facts;
    for (const [name, value] of Object.entries(rows)) say(`  ${name.padEnd(8)} ${value}`);
  }
  say();
  for (const problem of problems) say(`MISMATCH: ${problem}`, "red");
  if (problems.length) say(REMEDY);
  else say("Every installed file matches the package, the server and the Skill included.");
  if (path === shippedPlugin())
    say(
      "This command is the installed copy, so it checked itself. Run it from the package that you reviewed.",
    );
}

function saySection(heading: string, body: string): void {
  say(heading, "bold");
  say(body.endsWith("\n") ? body : `${body}\n`);
}

function showDryRun(
  { path: plugin, hooks, runtime }: Inspection,
  name: string,
  json: boolean,
): void {
  const hook = HOOKS.find((each) =>
    [each.name, each.event.toLowerCase()].includes(name.toLowerCase().replace(/\.mjs$/, "")),
  );
  const report = hooks.find(({ event }) => event === hook?.event);
  if (!hook || !report)
    throw misuse(`--dry-run takes one of: ${HOOKS.map((each) => each.name).join(", ")}.`);
  if (!report.ok)
    throw mismatch(`${report.path} does not match the package, so it was not run. ${REMEDY}`);
  const run = dryRun(plugin, hook);
  const failure =
    run.failure ?? (run.status ? run.stderr.trim() || `exit ${run.status}` : undefined);
  if (failure)
    throw new Refusal(
      "no_program",
      `The hook could not be run: ${failure}. Run \`intent-loop doctor\`.`,
    );
  if (json) {
    sayJson(run);
    return;
  }
  const { event, status, stdout, stderr, context, written } = run;
  const setting = `${hook.event} on ${runtime}, with sample items in a temporary data folder.`;
  saySection(`${setting} Event:`, JSON.stringify(event));
  saySection(`Output (exit ${status}, ${stderr ? "with" : "nothing on"} stderr):`, stdout + stderr);
  if (context) saySection("So the model would be given:", context);
  for (const { path, bytes, content } of written)
    saySection(`Wrote ${path} (${bytes} bytes):`, content);
}

export const audit: Command = {
  name: "audit",
  usage: "[--dry-run HOOK]",
  summary: "Check the installed hooks against this package's checksums",
  details: "It exits with 1 if any installed file differs.",
  flags: {
    "dry-run HOOK":
      "Run one hook, such as stop, on a sample event and sample items; show its output and every byte written",
    ...JSON_FLAG,
  },
  example: "audit --dry-run user-prompt-submit",
  run(_, options) {
    const inspections = installedPlugins().map(inspect);
    const newest = inspections.at(-1);
    if (!newest)
      throw new Refusal(
        "not_installed",
        `Intent Loop is not installed in ${codexHome()}. Run \`intent-loop install\`.`,
      );
    const problems = inspections.flatMap((inspection) => inspection.problems);
    if (options["dry-run"]) showDryRun(newest, options["dry-run"], !!options.json);
    else if (options.json) sayJson({ ok: !problems.length, ...newest, problems });
    else inspections.forEach(printInspection);
    if (options["dry-run"] && problems.length)
      throw mismatch("Other installed files differ from the package. Run `intent-loop audit`.");
    return problems.length ? EXIT.problem : 0;
  },
};
