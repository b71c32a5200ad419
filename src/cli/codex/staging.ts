// The copy of the plugin that Codex installs from. Codex reads it again later, so it cannot live in
// a package cache.
import {
  dirname,
  join,
  mkdirSync,
  readFileSync,
  rmdirSync,
  writeFileSync,
} from "../../base/builtins.ts";
import { Refusal } from "../../base/refusal.ts";
import { bestEffort, removeFile } from "../../base/retry.ts";
import { codexHome } from "../../operations/maintenance/data-folder.ts";
import { toJson } from "../terminal.ts";
import { HOOKS_FILE, type LaunchConfig, launchFiles, SERVER_FILE } from "./launch-config.ts";
import { expectedSums, NAME, shippedPlugin, sumIn } from "./plugin.ts";

const MARKETPLACE_FILE = ".agents/plugins/marketplace.json";
const PLUGIN_FOLDER = `./plugins/${NAME}`;

const MARKETPLACE = {
  name: NAME,
  interface: { displayName: "Intent Loop" },
  plugins: [
    {
      name: NAME,
      source: { source: "local", path: PLUGIN_FOLDER },
      policy: { installation: "AVAILABLE", authentication: "ON_INSTALL" },
      category: "Productivity",
    },
  ],
};

export const stagingFolder = (): string => join(codexHome(), "intent-loop-marketplace");

/** Copies only files that match the package's checksums. */
export function stage(edition: LaunchConfig, data: string): void {
  const source = shippedPlugin();
  const sums = expectedSums();
  for (const [file, sum] of sums) {
    if (sumIn(source, file) === sum) continue;
    const problem = `${join(source, file)} does not match the package's checksums.`;
    throw new Refusal("mismatch", problem, "Get a fresh copy of the package.");
  }
  const put = (file: string, content: string | Uint8Array): void => {
    mkdirSync(dirname(join(stagingFolder(), file)), { recursive: true });
    writeFileSync(join(stagingFolder(), file), content);
  };
  put(MARKETPLACE_FILE, toJson(MARKETPLACE));
  for (const [file] of sums) put(join(PLUGIN_FOLDER, file), readFileSync(join(source, file)));
  for (const [file, config] of Object.entries(launchFiles(edition, data)))
    put(join(PLUGIN_FOLDER, file), toJson(config));
}

export function stagedFiles(): string[] {
  const files = [...expectedSums().keys(), HOOKS_FILE, SERVER_FILE];
  const inPlugin = files.map((file) => join(stagingFolder(), PLUGIN_FOLDER, file));
  return [join(stagingFolder(), MARKETPLACE_FILE), ...inPlugin];
}

/** Deletes our own files, and the folders that are then empty. */
export function unstage(files: string[]): void {
  for (const file of files) {
    removeFile(file);
    for (let folder = dirname(file); folder.startsWith(stagingFolder()); folder = dirname(folder))
      bestEffort(() => rmdirSync(folder));
  }
}
