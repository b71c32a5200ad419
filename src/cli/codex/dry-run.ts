import { tmpdir } from "node:os";
import {
  join,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
} from "../../base/builtins.ts";
import { filesUnder } from "../../base/files.ts";
import { Refusal } from "../../base/refusal.ts";
import { bestEffort } from "../../base/retry.ts";
import { byteLength } from "../../base/words.ts";
import { storeSample } from "../../operations/maintenance/store-sample.ts";
import { denoArguments, type Hook, type LaunchConfig } from "./launch-config.ts";
import { runProgram } from "./programs.ts";

export interface DryRun {
  event: object;
  status: number | null;
  stdout: string;
  stderr: string;
  /** The text for the model, out of `stdout`. */
  context?: string;
  /** What the hook added to each file, or all of a file that it rewrote. */
  written: { path: string; bytes: number; content: string }[];
}

type Files = Map<string, string>;

const contentsUnder = (folder: string): Files =>
  new Map(filesUnder(folder).map((path) => [path, readFileSync(join(folder, path), "utf8")]));

function changesBetween(before: Files, after: Files): DryRun["written"] {
  const paths = [...new Set([...after.keys(), ...before.keys()])];
  const changed = paths.filter((path) => before.get(path) !== after.get(path));
  return changed.map((path) => {
    const old = before.get(path) ?? "";
    const now = after.get(path) ?? "";
    const content = now.startsWith(old) ? now.slice(old.length) : now;
    return { path, bytes: byteLength(content), content };
  });
}

/** Runs a hook on a sample event, with sample data and an empty project, and reads back both. */
export function dryRun(file: string, hook: Hook, { runtime, pinned }: LaunchConfig): DryRun {
  const folder = realpathSync.native(mkdtempSync(join(tmpdir(), "intent-loop-audit-")));
  try {
    const data = join(folder, "PLUGIN_DATA");
    const cwd = join(folder, "project");
    mkdirSync(cwd);
    const event = { session_id: "sample-chat", hook_event_name: hook.event, cwd, ...hook.sample };
    storeSample(data, cwd, event.session_id);
    const before = contentsUnder(folder);
    const env = { ...process.env, PLUGIN_DATA: data, DENO_NO_UPDATE_CHECK: "1" };
    const args = runtime === "node" ? [file] : [...denoArguments(data), file];
    const options = { cwd, env, input: JSON.stringify(event) };
    const { status, stdout, stderr, error } = runProgram(pinned ?? runtime, args, options);
    if (error)
      throw new Refusal(
        "no_program",
        `The hook could not be run: ${error.message}. Check that ${runtime} is on your PATH.`,
      );
    const context = bestEffort(() => JSON.parse(stdout).hookSpecificOutput?.additionalContext);
    const written = changesBetween(before, contentsUnder(folder));
    return { event, status, stdout, stderr, context, written };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
