// Finding and starting other programs, without a shell wherever that can be done.

import { type SpawnSyncOptions, type SpawnSyncReturns, spawnSync } from "node:child_process";
import { basename, delimiter, dirname, isAbsolute, join } from "../../base/builtins.ts";
import { readText, stat } from "../../base/files.ts";
import { host } from "../../base/host.ts";
import { bestEffort } from "../../base/retry.ts";

export const TIMEOUT_MS = 60_000;
export const IS_WINDOWS = process.platform === "win32";

/** The oldest releases that Intent Loop supports. */
export const LEAST = { node: "20.0.0", deno: "2.0.0", codex: "0.153.4" };
export type Program = keyof typeof LEAST;

export const isAtLeast = (version: string | undefined, least: string): boolean =>
  !!version && version.localeCompare(least, "en", { numeric: true }) >= 0;

/** Only absolute folders count, so a file in the project can never stand in for a program. */
export function findProgram(name: string, path: string = host.env.PATH ?? ""): string | undefined {
  if (isAbsolute(name)) return bestEffort(() => stat(name)?.isFile()) ? name : undefined;
  const folders = path
    .split(delimiter)
    .map((folder) => folder.replaceAll('"', ""))
    .filter((folder) => isAbsolute(folder));
  const endings = IS_WINDOWS ? [".exe", ".cmd", ".bat"] : [""];
  const files = folders.flatMap((folder) => endings.map((ending) => join(folder, name + ending)));
  return files.find((file) => {
    const found = bestEffort(() => stat(file));
    return found?.isFile() && (IS_WINDOWS || found.mode & 0o111);
  });
}

export interface Launch {
  command: string;
  args: string[];
  options: Pick<SpawnSyncOptions, "env" | "windowsVerbatimArguments">;
}

/**
 * Only cmd.exe can run a .cmd file, and npm's own break on `&` in their path. So the script that
 * such a file names is run directly. Any other gets its path through a variable, which cmd.exe
 * expands once, inside quotes. The arguments are always our own plain words.
 */
export function launchOf(name: string, args: string[], env: NodeJS.ProcessEnv): Launch {
  const file = findProgram(name);
  if (!file || !/\.(?:cmd|bat)$/i.test(file))
    return { command: file ?? name, args, options: { env } };
  const named = readText(file).match(/"%~?dp0%?\\?([^"%]+\.[cm]?js)"/)?.[1];
  const script = named && join(dirname(file), named);
  const node =
    findProgram(join(dirname(file), "node.exe")) ??
    (basename(process.execPath).startsWith("node") ? process.execPath : findProgram("node"));
  if (script && stat(script) && node)
    return { command: node, args: [script, ...args], options: { env } };
  return {
    command: host.env.ComSpec ?? "cmd.exe",
    args: ["/d", "/v:off", "/s", "/c", `""%INTENT_LOOP_PROGRAM%" ${args.join(" ")}"`],
    options: { env: { ...env, INTENT_LOOP_PROGRAM: file }, windowsVerbatimArguments: true },
  };
}

export function runProgram(
  name: string,
  args: string[],
  { env = host.env, ...more }: Pick<SpawnSyncOptions, "cwd" | "env" | "input"> = {},
): SpawnSyncReturns<string> {
  const launch = launchOf(name, args, env);
  const options = { ...launch.options, ...more, timeout: TIMEOUT_MS };
  return spawnSync(launch.command, launch.args, { ...options, encoding: "utf8" });
}

/** The version of a program, or undefined if it does not run. */
export function versionOf(program: string): string | undefined {
  if (!findProgram(program)) return undefined;
  const { status, stdout } = runProgram(program, ["--version"]);
  if (status !== 0) return undefined;
  // A shim may print a version of its own first, even without a line break.
  const own = stdout.match(/(?:v|deno |codex-cli )\d+\.\d+\.\d+/g)?.at(-1);
  return (own ?? stdout).match(/\d+\.\d+\.\d+/)?.[0];
}
