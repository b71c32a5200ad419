// The plugin's files: as this package ships them, and as Codex has them installed.

import {
  basename,
  createHash,
  dirname,
  isAbsolute,
  join,
  readdirSync,
  readFileSync,
} from "../../base/builtins.ts";
import { stat } from "../../base/files.ts";
import { Refusal } from "../../base/refusal.ts";
import { codexHome } from "../../operations/maintenance/data-folder.ts";
import { BUNDLE } from "../workspace.ts";
import { type LaunchConfig, RUNTIMES, SERVER_FILE } from "./launch-config.ts";

export const NAME = "intent-loop";
export const PLUGIN_ID = `${NAME}@${NAME}`;
const MANIFEST = ".codex-plugin/plugin.json";
const UNBUILT_FILES = [MANIFEST, "skills/intent/SKILL.md", "dist/SHA256SUMS"];

export const sha256 = (file: string): string =>
  createHash("sha256").update(readFileSync(file)).digest("hex");

/** The plugin folder of this package, or the one that this copy of the CLI sits in. */
export function shippedPlugin(): string {
  const root = dirname(dirname(BUNDLE));
  const found = [root, join(root, "plugins", NAME)].find((folder) => stat(join(folder, MANIFEST)));
  if (!found)
    throw new Refusal(
      "no_package",
      `There is no plugin folder beside ${BUNDLE}. Run the command from a whole copy of the package.`,
    );
  return found;
}

/** The SHA-256 that each file common to both editions should have. */
export function expectedSums(): Map<string, string> {
  const plugin = shippedPlugin();
  const lines = readFileSync(join(dirname(BUNDLE), "SHA256SUMS"), "utf8").matchAll(
    /^(\w{64}) {2}(.+)$/gm,
  );
  const built = [...lines].map(([, sum, file]): [string, string] => [
    `dist/${file}`,
    sum as string,
  ]);
  return new Map([
    ...built,
    ...UNBUILT_FILES.map((file): [string, string] => [file, sha256(join(plugin, file))]),
  ]);
}

/** Codex keeps one folder for each version, and normally only one version. */
export function installedPlugins(): string[] {
  const cache = join(codexHome(), "plugins", "cache", NAME, NAME);
  return (stat(cache) ? readdirSync(cache) : [])
    .map((version) => join(cache, version))
    .filter((folder) => stat(folder)?.isDirectory());
}

/** Undefined for a file that is missing or not JSON. */
export function readJson<T>(file: string): T | undefined {
  try {
    return JSON.parse(readFileSync(file, "utf8"));
  } catch {
    return undefined;
  }
}

export function launchConfigOf(plugin: string): LaunchConfig {
  const config = readJson<{ mcpServers?: { intent_loop?: { command?: unknown } } }>(
    join(plugin, SERVER_FILE),
  );
  const command = `${config?.mcpServers?.intent_loop?.command}`;
  const runtime = RUNTIMES.find(
    (name) =>
      basename(command)
        .toLowerCase()
        .replace(/\.exe$/, "") === name,
  );
  return {
    runtime: runtime ?? "node",
    pinned: runtime && isAbsolute(command) ? command : undefined,
  };
}
