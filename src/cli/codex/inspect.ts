// Compares an installed plugin folder with this package, reading only.
import { join, readFileSync } from "../../base/builtins.ts";
import { filesUnder } from "../../base/files.ts";
import { codexHome, dataUnder } from "../../operations/maintenance/data-folder.ts";
import {
  HOOKS,
  HOOKS_FILE,
  type Hook,
  hookCommand,
  type LaunchConfig,
  launchFiles,
} from "./launch-config.ts";
import { expectedSums, launchConfigOf, readJson, sumIn } from "./plugin.ts";

/** `reads`, `writes` and `never` are the file's own header, which can be believed only if `ok`. */
export interface HookReport {
  event: string;
  command: string;
  path: string;
  sha256: string;
  lines: number;
  imports: string[];
  reads: string;
  writes: string;
  never: string;
  ok: boolean;
}

export interface Inspection extends LaunchConfig {
  path: string;
  hooks: HookReport[];
  problems: string[];
}

function commandsFor(plugin: string, { event }: Hook): string {
  const config = readJson<{ hooks?: Record<string, unknown> }>(join(plugin, HOOKS_FILE));
  const entries = JSON.stringify(config?.hooks?.[event] ?? "");
  const commands = entries.matchAll(/"command":("(?:[^"\\]|\\.)*")/g);
  return [...commands].map(([, command]) => JSON.parse(command as string)).join(" ; ");
}

export function inspect(plugin: string): Inspection {
  const sums = expectedSums();
  const edition = launchConfigOf(plugin);
  const { runtime, pinned } = edition;
  const configs = launchFiles(edition, dataUnder(codexHome()));
  const problems: string[] = [];
  for (const [file, expected] of sums) {
    const sum = sumIn(plugin, file);
    if (!sum) problems.push(`${file} is missing`);
    else if (sum !== expected) problems.push(`${file} does not match the package's checksum`);
  }
  for (const [file, config] of Object.entries(configs))
    if (JSON.stringify(readJson(join(plugin, file))) !== JSON.stringify(config))
      problems.push(`${file} is not that of the ${runtime} edition`);
  for (const file of filesUnder(plugin))
    if (!sums.has(file) && !Object.hasOwn(configs, file))
      problems.push(`${file} is not part of the package`);
  const hooks = HOOKS.map((hook): HookReport => {
    const file = `dist/hooks/${hook.name}.mjs`;
    const path = join(plugin, file);
    const sum = sumIn(plugin, file);
    const command = commandsFor(plugin, hook);
    const source = sum ? readFileSync(path, "utf8") : "";
    const header = (label: string): string =>
      (source.match(`\\* ${label}: +(.*(?:\n \\* {2,}.*)*)`)?.[1] ?? "").replace(/\n \* +/g, " ");
    const imports = source.matchAll(/\b(?:from|import|require)\s*\(?\s*["']([^"'\n]+)["']/g);
    const ok = sum === sums.get(file) && command === hookCommand(edition, hook);
    const effects = { reads: header("Reads"), writes: header("Writes"), never: header("Never") };
    return {
      event: hook.event,
      command,
      path,
      sha256: sum,
      lines: source.split("\n").length - 1,
      imports: [...new Set(Array.from(imports, ([, name]) => name as string))],
      ...effects,
      ok,
    };
  });
  return { path: plugin, runtime, pinned, hooks, problems };
}
