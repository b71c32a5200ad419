// Runs the installed hooks and server as Codex would, but on data in a temporary folder.

import type { SpawnSyncReturns } from "node:child_process";
import { tmpdir } from "node:os";
import {
  join,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
} from "../../base/builtins.ts";
import { codeOf, filesUnder } from "../../base/files.ts";
import { host } from "../../base/host.ts";
import { bestEffort } from "../../base/retry.ts";
import { byteLength } from "../../base/words.ts";
import { storeSample } from "../../operations/maintenance/store-sample.ts";
import { HOOK_SECONDS, type Hook, hookCommand, serverEntry } from "./launch-config.ts";
import { launchConfigOf, NAME } from "./plugin.ts";
import { IS_WINDOWS, runProgram } from "./programs.ts";
import { runInShell } from "./shell.ts";

export interface DryRun {
  event: object;
  status: number | null;
  stdout: string;
  stderr: string;
  /** Why it did not run to its end, if so. */
  failure?: string;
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

/** A command that ends without reading its input has still ended, and its status says more. */
function explain(error: Error): string | undefined {
  const code = codeOf(error);
  if (code === "ETIMEDOUT") return `it took over the ${HOOK_SECONDS} seconds that Codex allows`;
  return code === "EPIPE" ? undefined : error.message;
}

function inTemporaryFolder<T>(work: (folder: string) => T): T {
  const folder = realpathSync.native(mkdtempSync(join(tmpdir(), "intent-loop-sample-")));
  try {
    return work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/**
 * Runs a hook's command on a sample event, with sample data and an empty project, and reads back
 * both. The command starts in `startIn`, by which a shim may choose its runtime, or in that project.
 * The caller has checked that the installed command and file are this package's.
 */
export function dryRun(plugin: string, hook: Hook, startIn?: string): DryRun {
  return inTemporaryFolder((folder) => {
    const data = join(folder, "PLUGIN_DATA");
    const cwd = join(folder, "project");
    mkdirSync(cwd);
    const event = { session_id: "sample-chat", hook_event_name: hook.event, cwd, ...hook.sample };
    storeSample(data, cwd, event.session_id);
    const input = JSON.stringify(event);
    const before = contentsUnder(folder);

    // Codex both puts these into the command and sets them.
    const variables: Record<string, string> = { PLUGIN_ROOT: plugin, PLUGIN_DATA: data };
    const command = hookCommand(launchConfigOf(plugin), hook).replace(
      /\$\{(\w+)\}/g,
      (whole, name) => variables[name] ?? whole,
    );
    const env = { ...variables, DENO_NO_UPDATE_CHECK: "1" };
    const { status, stdout, stderr, error } = runInShell(command, {
      cwd: startIn ?? cwd,
      env,
      input,
    });
    const failure = error && explain(error);
    const context = bestEffort(() => JSON.parse(stdout).hookSpecificOutput?.additionalContext);
    const written = changesBetween(before, contentsUnder(folder));
    return { event, status, stdout: stdout ?? "", stderr: stderr ?? "", failure, context, written };
  });
}

/** All that Codex passes on to a server, outside Windows, unless its entry asks for more. */
const SERVER_VARIABLES = "HOME LOGNAME PATH SHELL USER LANG LC_ALL TERM TMPDIR TZ".split(" ");

const CLIENT = { name: NAME, version: VERSION };
const HANDSHAKE = [
  {
    id: "initialize",
    method: "initialize",
    params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: CLIENT },
  },
  { method: "notifications/initialized" },
  { id: "tools/list", method: "tools/list" },
];

/** Starts the server with no shell, and asks for its tools. A reply's id is its request's method. */
export function dryRunServer(plugin: string): SpawnSyncReturns<string> {
  return inTemporaryFolder((data) => {
    const { command, args, cwd, env, env_vars = [] } = serverEntry(launchConfigOf(plugin), data);
    const passedOn = Object.entries(host.env).filter(
      ([name]) => IS_WINDOWS || SERVER_VARIABLES.includes(name) || env_vars.includes(name),
    );
    const lines = HANDSHAKE.map((message) => JSON.stringify({ jsonrpc: "2.0", ...message }));
    return runProgram(command, args, {
      cwd: join(plugin, cwd),
      env: { ...Object.fromEntries(passedOn), ...env, PLUGIN_DATA: data },
      input: `${lines.join("\n")}\n`,
    });
  });
}
