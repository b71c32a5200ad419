import { Refusal } from "../intent/refusal.ts";
import { join, resolve } from "./builtins.ts";
import { type Fault, stat } from "./files.ts";
import { loadKey, type Vault } from "./key.ts";
import { notSaved, unreadable } from "./problems.ts";
import { ifPossible, patiently } from "./publish.ts";

/** Opens the data folder, making its key on first use. */
export function openVault(data: string): Vault {
  try {
    return { data, key: patiently(() => loadKey(data)) };
  } catch (error) {
    const file = join(data, "key.json");
    let [hasKey, hasData] = [false, false];
    ifPossible(() => {
      [hasKey, hasData] = [!!stat(file), !!stat(join(data, "store"))];
    });
    const problem = unreadable(file, error);
    if (hasKey && problem.code !== "damaged") throw problem;
    if (!hasKey && !(hasData && (error as Fault).code === "ENOENT")) throw notSaved(data, error);
    const advice = "Restore it from a backup, or run `intent-loop doctor --set-aside` to keep the old data apart and start afresh.";
    throw new Refusal(
      "damaged",
      `The key ${file} is ${hasKey ? "damaged" : "missing"}, and the stored data cannot be found without it. ${advice}`,
    );
  }
}

export const dataUnder = (codexHome: string): string => join(codexHome, "plugins", "data", "intent-loop-intent-loop");

export function codexHome(): string {
  return resolve(process.env.CODEX_HOME || join(process.env.HOME || process.env.USERPROFILE || "", ".codex"));
}

/**
 * The folder that Codex gives the hooks. The server is not told it, so a bundle installed at
 * `HOME/plugins/cache/MARKETPLACE/PLUGIN/VERSION/dist` works it out from its own path.
 */
export function findData(bundle: string): string {
  if (process.env.PLUGIN_DATA) return resolve(process.env.PLUGIN_DATA);
  const installed = bundle.match(/^(.*[\\/]plugins)[\\/]cache[\\/]([^\\/]+)[\\/]([^\\/]+)[\\/][^\\/]+[\\/]dist[\\/][^\\/]+$/);
  return installed ? join(installed[1] as string, "data", `${installed[3]}-${installed[2]}`) : dataUnder(codexHome());
}
