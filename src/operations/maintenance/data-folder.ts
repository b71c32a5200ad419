// Finds and opens the data folder that Codex gives the hooks.

import { homedir } from "node:os";
import { basename, dirname, existsSync, join, realpathSync, resolve } from "../../base/builtins.ts";
import { host } from "../../base/host.ts";
import { orRefusal, Refusal } from "../../base/refusal.ts";
import { bestEffort } from "../../base/retry.ts";
import { expire } from "../../store/records/expire.ts";
import type { Store } from "../../store/records/key.ts";
import { isOurs, openCurrentStore } from "../../store/records/open-store.ts";
import { migrate } from "../migration/migrate.ts";

export { isUnused, type Store } from "../../store/records/key.ts";

/** Opens the data folder, and first upgrades it if an older release wrote it. */
export function openStore(data: string): Store {
  const store = orRefusal(() => openCurrentStore(data));
  if (!(store instanceof Refusal)) return store;
  if (store.code !== "older_format") throw store;
  migrate(data);
  return openCurrentStore(data);
}

/** What a server does when it starts. A failure here comes up again, with its cause, in any call. */
export function maintain(data: string): void {
  if (!isOurs(data)) return;
  bestEffort(() => openStore(data));
  expire(data);
}

export const realPath = (path: string): string =>
  existsSync(path) ? realpathSync.native(path) : path;

/** On Windows, Codex takes the profile folder and ignores HOME, which Git Bash sets. */
export function userHome(): string {
  return (process.platform === "win32" ? host.env.USERPROFILE : host.env.HOME) || homedir();
}

export function codexHome(): string {
  return resolve(host.env.CODEX_HOME || join(userHome(), ".codex"));
}

export const dataUnder = (home: string): string =>
  join(home, "plugins", "data", "intent-loop-intent-loop");

/** The data folder of a bundle that Codex has put at `CACHE/MARKETPLACE/PLUGIN/VERSION/dist`. */
function dataOfInstalled(bundle: string, home?: string): string | undefined {
  const plugin = dirname(dirname(dirname(bundle)));
  const marketplace = dirname(plugin);
  const cache = dirname(marketplace);
  // A bundle knows only its real path, and the home's cache may be a link to anywhere.
  const isOfHome = !!home && realPath(join(home, "plugins", "cache")) === realPath(cache);
  const isCache = basename(cache) === "cache" && basename(dirname(cache)) === "plugins";
  if (!isOfHome && !isCache) return undefined;
  const plugins = isOfHome ? join(home, "plugins") : dirname(cache);
  return join(plugins, "data", `${basename(plugin)}-${basename(marketplace)}`);
}

/** Under Deno the home may be out of reach, but there the data folder is given. */
export const installedData = (): string | undefined =>
  dataOfInstalled(host.bundle, bestEffort(codexHome));

/** The server is not told the hooks' folder, so an installed bundle works it out. */
export function findData(): string {
  if (host.env.PLUGIN_DATA) return resolve(host.env.PLUGIN_DATA);
  return installedData() ?? dataUnder(codexHome());
}
