// Whether Codex can and may run the plugin.

import { join } from "../../base/builtins.ts";
import type { Refusal } from "../../base/refusal.ts";
import { bestEffort } from "../../base/retry.ts";
import {
  codexHome,
  dataOfInstalled,
  dataUnder,
  isUnused,
  realPath,
  userHome,
} from "../../operations/maintenance/data-folder.ts";
import { type HookState, installedPlugin, listHooks } from "../codex/codex.ts";
import { desktopProblem } from "../codex/desktop.ts";
import { HOOKS, type LaunchConfig, SERVER_FILE } from "../codex/launch-config.ts";
import { installedPlugins, launchConfigOf, PLUGIN_ID, readJson } from "../codex/plugin.ts";
import { isAtLeast, LEAST, versionOf } from "../codex/programs.ts";
import { type Finding, fine, problem } from "./finding.ts";

const REINSTALL = "Run `intent-loop install`.";

function checkProgram(
  check: string,
  program: keyof typeof LEAST,
  alternative: string = "",
): Finding {
  const version = versionOf(program);
  if (version && isAtLeast(version, LEAST[program])) return fine(check, `${program} ${version}`);
  const remedy = `Install ${program} ${LEAST[program]} or later and put it on the PATH that Codex starts with${alternative}.`;
  return problem(
    check,
    version ? `${program} ${version} is too old` : `${program} is not on PATH`,
    remedy,
  );
}

function checkTrust(event: string, hook: HookState | undefined): Finding {
  const check = `${event} trust`;
  if (!hook)
    return problem(
      check,
      "Codex does not list this hook",
      `${REINSTALL} Check that hooks are not turned off in Codex's config.toml.`,
    );
  if (!hook.enabled) return problem(check, "turned off", "Start Codex and turn it on in /hooks.");
  if (hook.trustStatus === "trusted" || hook.trustStatus === "managed") {
    const caveat = hook.currentHash.includes("/")
      ? ""
      : " (this Codex does not notice changed files: check them with `intent-loop audit`)";
    return fine(check, hook.trustStatus + caveat);
  }
  const detail =
    hook.trustStatus === "modified"
      ? "modified: the plugin changed since you trusted it, as in any upgrade"
      : hook.trustStatus;
  return problem(
    check,
    detail,
    "Start Codex and review the hooks in /hooks. Until then, Codex skips them.",
  );
}

async function checkPlugin(): Promise<Finding[]> {
  const plugin = installedPlugin();
  if (!plugin) return [problem("plugin", "not installed", REINSTALL)];
  if (!plugin.enabled) {
    return [
      problem(
        "plugin",
        "installed, but disabled",
        `Enable it in /plugins, or set enabled = true under [plugins."${PLUGIN_ID}"] in config.toml.`,
      ),
    ];
  }
  const hooks = await listHooks();
  const stateOf = (event: string): HookState | undefined =>
    hooks.find(({ eventName }) => eventName.toLowerCase() === event.toLowerCase());
  return [
    fine("plugin", `${plugin.version}, installed and enabled`),
    ...HOOKS.map(({ event }) => checkTrust(event, stateOf(event))),
  ];
}

function checkRuntime({ runtime, pinned }: LaunchConfig): Finding[] {
  if (pinned) {
    const version = versionOf(pinned);
    if (isAtLeast(version, LEAST[runtime]))
      return [fine("runtime", `${runtime} ${version}, pinned at ${pinned}`)];
    const detail = `the pinned ${pinned} ${version ? `is ${version}, which is too old` : "does not run"}`;
    return [
      problem(
        "runtime",
        detail,
        `Install ${runtime} ${LEAST[runtime]} or later, then run \`intent-loop install --pin\`.`,
      ),
    ];
  }
  const onPath = checkProgram(
    "runtime",
    runtime,
    `, or switch with \`intent-loop install --runtime ${runtime === "node" ? "deno" : "node"}\``,
  );
  const lack = onPath.ok && desktopProblem(runtime);
  const remedy = "If you start Codex that way, run `intent-loop install --pin`.";
  return lack ? [onPath, { check: "desktop", ok: true, detail: lack, remedy }] : [onPath];
}

/**
 * A server that is not told the Codex home looks for the data beside its real path, or in ~/.codex.
 */
function checkDataFolder(plugin: string): Finding[] {
  const data = dataUnder(codexHome());
  const usualHome = join(userHome(), ".codex");
  const guessed =
    dataOfInstalled(realPath(join(plugin, "dist", "server.mjs")), usualHome) ??
    dataUnder(usualHome);
  if (realPath(guessed) === realPath(data)) return [];
  const isTold = /CODEX_HOME|PLUGIN_DATA/.test(
    JSON.stringify(readJson(join(plugin, SERVER_FILE)) ?? ""),
  );
  if (!isTold)
    return [
      problem("data folder", `the hooks use ${data}, but the server uses ${guessed}`, REINSTALL),
    ];
  if (bestEffort(() => isUnused(guessed)) ?? true) return [];
  const remedy = `If items are missing, run in their project: intent-loop export --data "${guessed}" | intent-loop import --yes -`;
  return [
    {
      check: "data folder",
      ok: true,
      detail: `an earlier server may have stored items in ${guessed}`,
      remedy,
    },
  ];
}

export async function checkSetup(): Promise<Finding[]> {
  const plugin = installedPlugins().at(-1);
  const local = [
    ...checkRuntime(plugin ? launchConfigOf(plugin) : { runtime: "node" }),
    ...(plugin ? checkDataFolder(plugin) : []),
  ];
  const codex = checkProgram("codex", "codex");
  if (!codex.ok) return [...local, codex];
  const failed = (error: Refusal): Finding[] => [
    problem("plugin", error.message, `Check that \`codex\` starts. Then: ${REINSTALL}`),
  ];
  return [...local, codex, ...(await checkPlugin().catch(failed))];
}
