// Whether the installed plugin is this release, and does its job on sample data.
import * as v from "valibot";
import { basename } from "../../base/builtins.ts";
import { bestEffort } from "../../base/retry.ts";
import { plural } from "../../base/words.ts";
import { SAMPLE_TEXTS } from "../../operations/maintenance/store-sample.ts";
import { dryRun, dryRunServer } from "../codex/dry-run.ts";
import { inspect } from "../codex/inspect.ts";
import { HOOKS, type Hook } from "../codex/launch-config.ts";
import { isAtLeast } from "../codex/programs.ts";
import { hookShell, runInShell } from "../codex/shell.ts";
import { type Finding, fine, problem, REINSTALL } from "./finding.ts";

const PIN =
  "If a shim starts the runtime, run `intent-loop install --pin`, which goes around it. Then restart Codex and review the hooks.";
const LAUNCH = `${PIN} If that does not help, check NODE_OPTIONS and your shell's start-up files.`;
const QUOTED_CHARACTERS = 200;

const quote = (output: string): string => JSON.stringify(output.trim().slice(0, QUOTED_CHARACTERS));

function otherVersion(check: string, part: string, version: string): Finding {
  const remedy = isAtLeast(version, VERSION) ? "Upgrade the intent-loop package." : REINSTALL;
  return problem(check, `${part} is ${version}, but this command is ${VERSION}`, remedy);
}

export function checkVersion(plugin: string): Finding[] {
  const installed = basename(plugin);
  if (installed === VERSION) return [fine("version", `the plugin and this command are ${VERSION}`)];
  return [otherVersion("version", "the plugin", installed)];
}

/** Codex fails a hook whose answer has any other field. */
function answerOf({ event, givesContext }: Hook): v.GenericSchema {
  const context = v.strictObject({
    hookEventName: v.literal(event),
    additionalContext: v.string(),
  });
  return v.strictObject({
    continue: v.literal(true),
    suppressOutput: v.literal(true),
    systemMessage: v.optional(v.string()),
    hookSpecificOutput: v.optional(givesContext ? context : v.never()),
  });
}

/** The shell is to blame if it prints when it is given nothing to do. */
function remedyForStrayOutput(): string {
  if (!runInShell("exit").stdout?.trim()) return LAUNCH;
  return `A start-up file of ${hookShell()} prints this: see ~/.zshenv for zsh, or the file that BASH_ENV names for bash. Remove that line, or end it with >&2.`;
}

function checkHook(plugin: string, hook: Hook): Finding {
  const check = `${hook.event} sample`;
  const { status, stdout, stderr, failure, context, written } = dryRun(plugin, hook, process.cwd());
  if (failure) return problem(check, failure, LAUNCH);
  if (status !== 0) return problem(check, `it exited with ${status}: ${quote(stderr)}`, LAUNCH);
  if (!stdout.trim()) return problem(check, "it printed nothing", LAUNCH);

  const answer = bestEffort(() => JSON.parse(stdout));
  if (!v.is(answerOf(hook), answer)) {
    const stray = quote(stdout.replace(/\{"continue".*\}/, ""));
    const detail = `Codex cannot use its answer, as something else prints ${stray}`;
    return problem(check, detail, remedyForStrayOutput());
  }
  if (hook.givesContext && !SAMPLE_TEXTS.every((text) => context?.includes(text)))
    return problem(check, "the sample items did not come back", LAUNCH);
  if (!written.some(({ content }) => content.includes(`"kind":"${hook.trace}"`)))
    return problem(check, "it left no entry in the sample chat's log", LAUNCH);
  return fine(check, hook.givesContext ? "the sample items came back" : "it answered, and logged");
}

const Greeting = v.object({ result: v.object({ serverInfo: v.object({ version: v.string() }) }) });
const Listing = v.object({ result: v.object({ tools: v.array(v.object({ name: v.string() })) }) });

function checkServer(plugin: string): Finding {
  const check = "server start";
  const { stdout, stderr, error } = dryRunServer(plugin);
  // Codex skips a line from a server that is not JSON.
  const replies = (stdout ?? "").split("\n").map((line) => bestEffort(() => JSON.parse(line)));
  const version = replies.find((reply) => v.is(Greeting, reply))?.result.serverInfo.version;
  const tools = replies.find((reply) => v.is(Listing, reply))?.result.tools;
  if (!version || !tools?.length) {
    const said = quote(stderr || stdout || (error?.message ?? ""));
    return problem(check, `it did not list its tools, and said ${said}`, LAUNCH);
  }
  if (version !== VERSION) return otherVersion(check, "the server", version);
  return fine(check, `${version} listed ${plural(tools.length, "tool")}`);
}

export function checkInstalled(plugin: string): Finding[] {
  try {
    // Another release matches none of this package's files, and its hooks may not read the sample.
    if (basename(plugin) !== VERSION) return [checkServer(plugin)];
    // A changed file is not run, as nobody may have reviewed it.
    const { problems } = inspect(plugin);
    if (problems.length) return problems.map((detail) => problem("files", detail, REINSTALL));
    return [...HOOKS.map((hook) => checkHook(plugin, hook)), checkServer(plugin)];
  } catch (error) {
    const remedy = "Check that the package is whole, and the temporary folder can be written to.";
    return [problem("sample", `it could not be tried: ${(error as Error).message}`, remedy)];
  }
}
