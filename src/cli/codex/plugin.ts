// The plugin's files: as this package ships them, and as Codex has them installed.

import {
  createHash,
  dirname,
  isAbsolute,
  join,
  readdirSync,
  readFileSync,
} from "../../base/builtins.ts";
import { stat } from "../../base/files.ts";
import { host } from "../../base/host.ts";
import { Refusal } from "../../base/refusal.ts";
import { bestEffort } from "../../base/retry.ts";
import { codexHome } from "../../operations/maintenance/data-folder.ts";
import { type LaunchConfig, runtimeNamed, SERVER_FILE } from "./launch-config.ts";

export const NAME = "intent-loop";
export const PLUGIN_ID = `${NAME}@${NAME}`;
const MANIFEST = ".codex-plugin/plugin.json";
const UNBUILT_FILES = [MANIFEST, "skills/intent/SKILL.md", "dist/SHA256SUMS"];

export const sha256 = (file: string): string =>
  createHash("sha256").update(readFileSync(file)).digest("hex");

/** The plugin folder of this package, or the one that this copy of the CLI sits in. */
export function shippedPlugin(): string {
  const root = dirname(dirname(host.bundle));
  const found = [root, join(root, "plugins", NAME)].find((folder) => stat(join(folder, MANIFEST)));
  if (found) return found;
  const advice = "Run the command from a whole copy of the package.";
  throw new Refusal("no_package", `There is no plugin folder beside ${host.bundle}.`, advice);
}

/** The SHA-256 of one file of a plugin, or "" if it is missing. */
export const sumIn = (plugin: string, file: string): string =>
  stat(join(plugin, file))?.isFile() ? sha256(join(plugin, file)) : "";

/** The SHA-256 that each file common to both editions should have. */
export function expectedSums(): Map<string, string> {
  const plugin = shippedPlugin();
  const built = readFileSync(join(dirname(host.bundle), "SHA256SUMS"), "utf8");
  const sums = new Map<string, string>();
  for (const [, sum = "", file] of built.matchAll(/^(\w{64}) {2}(.+)$/gm))
    sums.set(`dist/${file}`, sum);
  for (const file of UNBUILT_FILES) sums.set(file, sha256(join(plugin, file)));
  return sums;
}

/** Codex keeps one folder for each version, and normally only one version. */
export function installedPlugins(): string[] {
  const cache = join(codexHome(), "plugins", "cache", NAME, NAME);
  return (stat(cache) ? readdirSync(cache) : [])
    .map((version) => join(cache, version))
    .filter((folder) => stat(folder)?.isDirectory());
}

/** Undefined for a file that is missing or not JSON. */
export const readJson = <T>(file: string): T | undefined =>
  bestEffort(() => JSON.parse(readFileSync(file, "utf8")));

export function launchConfigOf(plugin: string): LaunchConfig {
  type Servers = { mcpServers?: { intent_loop?: { command?: unknown } } };
  const command = `${readJson<Servers>(join(plugin, SERVER_FILE))?.mcpServers?.intent_loop?.command}`;
  const runtime = runtimeNamed(command);
  if (!runtime) return { runtime: "node" };
  return { runtime, pinned: isAbsolute(command) ? command : undefined };
}
