// The shell that Codex runs a hook's command in.

import { type SpawnSyncReturns, spawnSync } from "node:child_process";
import { userInfo } from "node:os";
import { basename } from "../../base/builtins.ts";
import { host } from "../../base/host.ts";
import { bestEffort } from "../../base/retry.ts";
import { HOOK_SECONDS } from "./launch-config.ts";
import { findProgram, IS_WINDOWS } from "./programs.ts";

const firstFound = (...names: string[]): string | undefined =>
  names.map((name) => findProgram(name)).find(Boolean);

/** Codex takes the account's shell if it knows that kind, and ignores the SHELL variable. */
export function hookShell(): string {
  if (IS_WINDOWS) return firstFound("pwsh", "powershell") ?? host.env.ComSpec ?? "cmd.exe";
  const own = bestEffort(() => userInfo().shell) ?? "";
  const known = ["bash", "zsh", "sh"].includes(basename(own)) ? [own] : [];
  const usual = process.platform === "darwin" ? ["zsh", "bash"] : ["bash", "zsh"];
  return firstFound(...known, ...usual) ?? "/bin/sh";
}

interface Setting {
  cwd?: string;
  /** What to add to this process's environment. */
  env?: Record<string, string>;
  input?: string;
}

function argumentsFor(shell: string, command: string): string[] {
  const name = basename(shell).toLowerCase();
  if (name === "cmd.exe") return ["/d", "/s", "/c", `"${command}"`];
  if (IS_WINDOWS) return ["-NoProfile", "-Command", command];
  // Node's pipes are sockets, unlike Codex's, and bash would take that for a remote login and read
  // ~/.bashrc. In a real one it may read that file under Codex too.
  if (name === "bash" && !host.env.SSH_CLIENT) return ["--norc", "-c", command];
  return ["-c", command];
}

/** Runs a command for as long as Codex would let a hook run. */
export function runInShell(
  command: string,
  { cwd, env, input }: Setting = {},
): SpawnSyncReturns<string> {
  const shell = hookShell();
  const args = argumentsFor(shell, command);
  return spawnSync(shell, args, {
    cwd,
    // The last of these keeps cmd.exe from taking a program out of the project's folder.
    env: { ...host.env, ...env, NoDefaultCurrentDirectoryInExePath: "1" },
    input,
    timeout: HOOK_SECONDS * 1000,
    killSignal: "SIGKILL",
    windowsVerbatimArguments: args.includes("/c"),
    encoding: "utf8",
  });
}
