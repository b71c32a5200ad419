import { spawnSync } from "node:child_process";
import { tmpdir } from "node:os";
import { Refusal } from "../../intent/refusal.ts";
import { join, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync } from "../../store/builtins.ts";
import { denoArguments, type Hook, type Runtime } from "./edition.ts";
import { filesUnder } from "./plugin.ts";

const TIMEOUT_MS = 30_000;

export interface DryRun {
  event: object;
  status: number | null;
  stdout: string;
  stderr: string;
  written: { path: string; bytes: number; content: string }[];
}

/** Runs a hook on a sample event, with an empty folder for its data and another as its project, and reads back both. */
export function dryRun(file: string, hook: Hook, runtime: Runtime): DryRun {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "intent-loop-audit-")));
  try {
    const [data, cwd] = [join(folder, "PLUGIN_DATA"), join(folder, "project")];
    mkdirSync(cwd);
    const event = { session_id: "sample-chat", hook_event_name: hook.event, cwd, ...hook.sample };
    const env = { ...process.env, PLUGIN_DATA: data, DENO_NO_UPDATE_CHECK: "1" };
    const args = runtime === "node" ? [file] : [...denoArguments(data), file];
    const { status, stdout, stderr, error } = spawnSync(runtime, args, {
      cwd,
      env,
      input: JSON.stringify(event),
      encoding: "utf8",
      timeout: TIMEOUT_MS,
    });
    if (error) throw new Refusal("no_program", `The hook could not be run: ${error.message}. Check that ${runtime} is on your PATH.`);
    const written = filesUnder(folder).map((path) => {
      const content = readFileSync(join(folder, path));
      return { path, bytes: content.length, content: content.toString() };
    });
    return { event, status, stdout, stderr, written };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
