// Compares an installed plugin folder with this package, reading only.
import { join, readFileSync } from "../../base/builtins.ts";
import { filesUnder, stat } from "../../base/files.ts";
import { codexHome, dataUnder } from "../../operations/maintenance/data-folder.ts";
import {
  HOOKS,
  HOOKS_FILE,
  type Hook,
  hookCommand,
  launchFiles,
  type Runtime,
} from "./launch-config.ts";
import { expectedSums, launchConfigOf, readJson, sha256 } from "./plugin.ts";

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

export interface Inspection {
  path: string;
  runtime: Runtime;
  pinned?: string;
  hooks: HookReport[];
  problems: string[];
}

function commandsFor(plugin: string, { event }: Hook): string {
  const entries = readJson<{ hooks?: Record<string, unknown> }>(join(plugin, HOOKS_FILE))?.hooks?.[
    event
  ];
  const commands = JSON.stringify(entries ?? "").matchAll(/"command":("(?:[^"\\]|\\.)*")/g);
  return [...commands].map(([, command]) => JSON.parse(command as string)).join(" ; ");
}

export function inspect(plugin: string): Inspection {
  const sums = expectedSums();
  const edition = launchConfigOf(plugin);
  const { runtime, pinned } = edition;
  const configs = launchFiles(edition, dataUnder(codexHome()));
  const sumOf = (file: string): string =>
    stat(join(plugin, file))?.isFile() ? sha256(join(plugin, file)) : "";
  const problems = [
    ...[...sums].flatMap(([file, sum]) =>
      sumOf(file) === sum
        ? []
        : `${file} ${sumOf(file) ? "does not match the package's checksum" : "is missing"}`,
    ),
    ...Object.entries(configs).flatMap(([file, config]) =>
      JSON.stringify(readJson(join(plugin, file))) === JSON.stringify(config)
        ? []
        : `${file} is not that of the ${runtime} edition`,
    ),
    ...filesUnder(plugin).flatMap((file) =>
      sums.has(file) || Object.hasOwn(configs, file) ? [] : `${file} is not part of the package`,
    ),
  ];
  const hooks = HOOKS.map((hook): HookReport => {
    const file = `dist/hooks/${hook.name}.mjs`;
    const path = join(plugin, file);
    const sum = sumOf(file);
    const command = commandsFor(plugin, hook);
    const source = sum ? readFileSync(path, "utf8") : "";
    const header = (label: string): string =>
      (source.match(`\\* ${label}: +(.*(?:\n \\* {2,}.*)*)`)?.[1] ?? "").replace(/\n \* +/g, " ");
    const imports = [
      ...source.matchAll(/\b(?:from|import|require)\s*\(?\s*["']([^"'\n]+)["']/g),
    ].map(([, name]) => name as string);
    const ok = sum === sums.get(file) && command === hookCommand(edition, hook);
    const effects = { reads: header("Reads"), writes: header("Writes"), never: header("Never") };
    return {
      event: hook.event,
      command,
      path,
      sha256: sum,
      lines: source.split("\n").length - 1,
      imports: [...new Set(imports)],
      ...effects,
      ok,
    };
  });
  return { path: plugin, runtime, pinned, hooks, problems };
}
