// An app that is started from the desktop does not read the shell's start-up files, so it may not
// find a runtime that a version manager provides. The plugin can then name the runtime's full path.

import { spawnSync } from "node:child_process";
import { basename, dirname, join } from "../../base/builtins.ts";
import { host } from "../../base/host.ts";
import { Refusal } from "../../base/refusal.ts";
import { realPath } from "../../operations/maintenance/data-folder.ts";
import { type Runtime, runtimeNamed } from "./launch-config.ts";
import { findProgram, IS_WINDOWS, isAtLeast, LEAST, runProgram, versionOf } from "./programs.ts";

export const PIN_ADVICE = "If you start Codex that way, run `intent-loop install --pin`.";

const WINDOWS_ENVIRONMENTS = [
  "HKLM\\SYSTEM\\CurrentControlSet\\Control\\Session Manager\\Environment",
  "HKCU\\Environment",
];

function desktopPath(): string {
  if (process.platform === "darwin") return "/usr/bin:/bin:/usr/sbin:/sbin";
  if (!IS_WINDOWS) return "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin:/snap/bin";
  const pathIn = (key: string): string =>
    runProgram("reg", ["query", key, "/v", "Path"])
      .stdout?.match(/REG_\w+\s+(.+)/)?.[1]
      ?.trim() ?? "";
  return WINDOWS_ENVIRONMENTS.map(pathIn)
    .join(";")
    .replace(/%(\w+)%/g, (all, name) => host.env[name] ?? all);
}

/** What a desktop app would lack, if anything. */
export function desktopProblem(runtime: Runtime): string | undefined {
  const found = findProgram(runtime, desktopPath());
  const version = found && versionOf(found);
  if (isAtLeast(version, LEAST[runtime])) return undefined;
  const lack = version
    ? `would find ${runtime} ${version}, which is too old`
    : `may not find ${runtime}`;
  return `An app that is started from the desktop ${lack}`;
}

/** Windows' short name for a path, which has no spaces if the disk keeps such names. */
function shortPath(path: string): string {
  const args = ["/d", "/s", "/c", '"for %I in ("%INTENT_LOOP_PROGRAM%") do @echo %~sI"'];
  const options = {
    env: { ...host.env, INTENT_LOOP_PROGRAM: path },
    windowsVerbatimArguments: true,
    encoding: "utf8",
  } as const;
  return spawnSync(host.env.ComSpec ?? "cmd.exe", args, options).stdout?.trim() || path;
}

/** The file that really runs when `program` is started. A shim may print lines around the answer. */
function executableBehind(program: string, runtime: Runtime): string | undefined {
  const args = runtime === "node" ? ["-"] : ["run", "--no-config", "--allow-read", "-"];
  const input = 'console.log("executable=" + process.execPath)';
  const { stdout } = runProgram(program, args, { input });
  return stdout?.match(/executable=(.+)/)?.[1];
}

/**
 * The runtime itself, and not a shim that starts it. A link to it is kept, as that outlasts an
 * upgrade, but the link's folder is resolved, as some managers make one anew for each shell.
 */
function findRuntime(runtime: Runtime): string {
  const found = findProgram(runtime) as string;
  const real = executableBehind(found, runtime);
  const isShim = real && runtimeNamed(real) === runtime && realPath(real) !== realPath(found);
  return isShim ? real : join(realPath(dirname(found)), basename(found));
}

export function pathToPin(runtime: Runtime): string {
  const path = findRuntime(runtime);
  if (!IS_WINDOWS) return path;
  // cmd and PowerShell agree on no way to quote a program, so its path must need no quotes.
  const plain = [path, shortPath(path)].find((each) => /^[\p{L}\d_.:~\\-]+\.exe$/iu.test(each));
  if (plain) return plain;
  throw new Refusal(
    "bad_path",
    `${path} cannot be pinned, as Codex's shell would need it quoted. Nothing was changed.`,
    "Add its folder to Path in Windows' environment variables instead.",
  );
}
