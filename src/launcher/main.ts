/*!
 * Intent Loop: starts the installed command on this data folder.
 * The server copies this file into the data folder, so that a command which it gives the user
 * still works after an upgrade has deleted the plugin's old folder.
 */
import { readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const PLUGIN = "intent-loop";
const data = dirname(fileURLToPath(import.meta.url));
const marketplace = basename(data).slice(`${PLUGIN}-`.length);
const versions = join(data, "..", "..", "cache", marketplace, PLUGIN);

try {
  const names = readdirSync(versions).filter((name) => !name.startsWith("."));
  const newest = names.sort((a, b) => a.localeCompare(b, "en", { numeric: true })).at(-1) ?? "";
  process.env.PLUGIN_DATA = data;
  await import(pathToFileURL(join(versions, newest, "dist", "cli.mjs")).href);
} catch {
  console.error(`Intent Loop is not installed in ${versions}. Run \`intent-loop install\`.`);
  process.exitCode = 1;
}
