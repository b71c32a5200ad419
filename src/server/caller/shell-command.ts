// The shell command with which the user confirms or erases a rule.

import { delimiter, dirname, existsSync, isAbsolute, join } from "../../base/builtins.ts";
import { readText } from "../../base/files.ts";
import { host } from "../../base/host.ts";
import { bestEffort } from "../../base/retry.ts";
import {
  codexHome,
  dataUnder,
  installedData,
  realPath,
} from "../../operations/maintenance/data-folder.ts";
import { placeLauncher } from "../../operations/maintenance/place-launcher.ts";
import type { Client } from "./client.ts";

/** Enough of a project's id to tell it from the others in one data folder. */
const PROJECT_ID_CHARACTERS = 10;

/**
 * On Windows, double quotes and forward slashes suit cmd, PowerShell and Git Bash alike. A path
 * that PowerShell would expand in them gets its single quotes instead.
 */
function shellWord(given: string): string {
  const isWindows = process.platform === "win32";
  const word = isWindows ? given.replaceAll("\\", "/") : given;
  if (/^[\w./:=-]+$/.test(word)) return word;
  if (!isWindows) return `'${word.replaceAll("'", "'\\''")}'`;
  return /[$`]/.test(word) ? `'${word.replaceAll("'", "''")}'` : `"${word}"`;
}

const isOnPath = (): boolean =>
  (host.env.PATH ?? "")
    .split(delimiter)
    .some((folder) => isAbsolute(folder) && existsSync(join(folder, "intent-loop")));

export function commandsFor(data: string): Pick<Client, "command" | "shortCommand"> {
  const { bundle } = host;
  const installed = installedData();
  const isInstalled = !!installed && realPath(installed) === realPath(data);
  // Read now, because an upgrade deletes this folder under a running server.
  const launcher = isInstalled && bestEffort(() => readText(join(dirname(bundle), "launcher.mjs")));
  const denoFlags = ["--no-config", "--allow-read", "--allow-env", `--allow-write=${data}`];
  const runtime = "Deno" in globalThis ? ["deno", "run", ...denoFlags] : ["node"];
  const command: Client["command"] = (project, ...words) => {
    const launcherPath = launcher && placeLauncher(data, launcher);
    const script = launcherPath || join(dirname(bundle), "cli.mjs");
    const where = ["--project-id", project.slice(0, PROJECT_ID_CHARACTERS)];
    if (!launcherPath) where.push("--data", data);
    return [...runtime, script, ...words, ...where].map(shellWord).join(" ");
  };
  const works = (): boolean => isOnPath() && realPath(data) === realPath(dataUnder(codexHome()));
  const shortCommand: Client["shortCommand"] = (...words) =>
    bestEffort(works) ? ["intent-loop", ...words].join(" ") : undefined;
  return { command, shortCommand };
}
