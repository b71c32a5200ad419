// Everything that the CLI asks of Codex, through Codex's own commands. Nothing here writes trust.

import { spawn } from "node:child_process";
import { join } from "../../base/builtins.ts";
import { createFramer } from "../../base/framing.ts";
import { host } from "../../base/host.ts";
import { Refusal } from "../../base/refusal.ts";
import { bestEffort } from "../../base/retry.ts";
import { codexHome } from "../../operations/maintenance/data-folder.ts";
import { showStep } from "../progress-line.ts";
import { NAME, PLUGIN_ID } from "./plugin.ts";
import { launchOf, runProgram, TIMEOUT_MS } from "./programs.ts";

/** A relative CODEX_HOME would mean another folder once Codex runs in the staging folder. */
const environment = (): NodeJS.ProcessEnv =>
  host.env.CODEX_HOME ? { ...host.env, CODEX_HOME: codexHome() } : host.env;

const failed = (command: string, problem: string): Refusal =>
  new Refusal("codex_failed", `\`codex ${command}\` ${problem}`);

export function codex(args: string[], cwd?: string): string {
  showStep(`Running codex ${args.slice(0, 3).join(" ")}`);
  const { status, stdout, stderr, error } = runProgram("codex", args, { cwd, env: environment() });
  if (status === 0) return stdout;
  const cause = error
    ? `${error.message}. Check that the Codex CLI is installed and on your PATH.`
    : stderr.trim();
  throw failed(args.join(" "), `failed: ${cause}`);
}

type Listed = { pluginId: string; version: string; enabled: boolean };

export function installedPlugin(): Listed | undefined {
  const args = ["plugin", "list", "--marketplace", NAME, "--json"];
  // npm's Codex is started by Node, whose shim may print around the listing, even on its line.
  const output = codex(args).match(/\{\s*".*\}/s)?.[0] ?? "";
  const listing: { installed: Listed[] } | undefined = bestEffort(() => JSON.parse(output));
  if (listing) return listing.installed.find(({ pluginId }) => pluginId === PLUGIN_ID);
  throw failed(args.join(" "), "printed something besides JSON. Run it yourself to see what.");
}

/** Removes the marketplace entry, wherever it points. False if there was none. */
export function removeMarketplace(): boolean {
  try {
    codex(["plugin", "marketplace", "remove", NAME]);
    return true;
  } catch (error) {
    if (/not configured|not found|not installed/i.test((error as Refusal).message)) return false;
    throw error;
  }
}

export interface HookState {
  eventName: string;
  pluginId?: string;
  enabled: boolean;
  trustStatus: string;
  /**
   * The hash of the hook's entry, then after a slash that of the plugin's files. Older releases
   * have only the first.
   */
  currentHash: string;
}

type Reply<Result> = { id?: unknown; result?: Result };

/** One request to Codex's app server, for what no other command reports. */
async function askAppServer<Result>(method: string, params: object): Promise<Result> {
  showStep(`Asking Codex for ${method}`);
  const { command, args, options } = launchOf("codex", ["app-server"], environment());
  const child = spawn(command, args, {
    ...options,
    stdio: ["pipe", "pipe", "ignore"],
    timeout: TIMEOUT_MS,
  });
  const send = (message: object): unknown => child.stdin.write(`${JSON.stringify(message)}\n`);
  let answer: Result | undefined;
  const feed = createFramer((frame) => {
    const { id, result } = (("message" in frame && frame.message) || {}) as Reply<Result>;
    if (id === "start") {
      send({ method: "initialized" });
      send({ id: "question", method, params });
    } else if (id === "question") {
      answer = result;
      child.stdin.end();
    }
  });
  child.stdout.on("data", feed);
  child.stdin.on("error", () => {});
  const clientInfo = { name: NAME, version: VERSION };
  const capabilities = { experimentalApi: true };
  send({ id: "start", method: "initialize", params: { clientInfo, capabilities } });
  await new Promise((done) => child.on("error", done).on("close", done));
  if (!answer) throw failed("app-server", `did not answer ${method}.`);
  return answer;
}

/** What the review screen in /hooks shows. */
export async function listHooks(): Promise<HookState[]> {
  type Listing = { data: { hooks: HookState[] }[] };
  const { data } = await askAppServer<Listing>("hooks/list", { cwds: [process.cwd()] });
  return data.flatMap(({ hooks }) => hooks).filter(({ pluginId }) => pluginId === PLUGIN_ID);
}

/** The project's own config.toml, if that is what turns the plugin off in this folder. */
export async function projectOptOut(): Promise<string | undefined> {
  type Settings = {
    config: { plugins?: Record<string, { enabled?: boolean }> };
    origins: Record<string, { name: { dotCodexFolder?: string } }>;
  };
  const { config, origins } = await askAppServer<Settings>("config/read", { cwd: process.cwd() });
  const folder = origins[`plugins.${PLUGIN_ID}.enabled`]?.name.dotCodexFolder;
  const isOff = config.plugins?.[PLUGIN_ID]?.enabled === false;
  return isOff && folder ? join(folder, "config.toml") : undefined;
}
