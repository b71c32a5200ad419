// Whether Codex can and may run the plugin.
import type { Refusal } from "../../intent/refusal.ts";
import { type HookState, installedPlugin, isAtLeast, LEAST, listHooks, versionOf } from "../host/codex.ts";
import { HOOKS } from "../host/edition.ts";
import { installedPlugins, PLUGIN_ID, runtimeOf } from "../host/plugin.ts";
import { type Finding, fine, problem } from "./finding.ts";

const REINSTALL = "Run `intent-loop install`.";

function checkProgram(check: string, program: keyof typeof LEAST, alternative: string = ""): Finding {
  const version = versionOf(program);
  if (version && isAtLeast(version, LEAST[program])) return fine(check, `${program} ${version}`);
  const remedy = `Install ${program} ${LEAST[program]} or later and put it on the PATH that Codex starts with${alternative}.`;
  return problem(check, version ? `${program} ${version} is too old` : `${program} is not on PATH`, remedy);
}

function checkTrust(event: string, hook: HookState | undefined): Finding {
  const check = `${event} trust`;
  if (!hook)
    return problem(check, "Codex does not list this hook", `${REINSTALL} Check that hooks are not turned off in Codex's config.toml.`);
  if (!hook.enabled) return problem(check, "turned off", "Start Codex and turn it on in /hooks.");
  if (hook.trustStatus === "trusted" || hook.trustStatus === "managed") {
    const caveat = hook.currentHash.includes("/") ? "" : " (this Codex does not notice changed files: check them with `intent-loop audit`)";
    return fine(check, hook.trustStatus + caveat);
  }
  const detail =
    hook.trustStatus === "modified" ? "modified: the plugin changed since you trusted it, as in any upgrade" : hook.trustStatus;
  return problem(check, detail, "Start Codex and review the hooks in /hooks. Until then, Codex skips them.");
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
  const stateOf = (event: string): HookState | undefined => hooks.find(({ eventName }) => eventName.toLowerCase() === event.toLowerCase());
  return [fine("plugin", `${plugin.version}, installed and enabled`), ...HOOKS.map(({ event }) => checkTrust(event, stateOf(event)))];
}

export async function checkSetup(): Promise<Finding[]> {
  const [plugin] = installedPlugins();
  const runtime = plugin ? runtimeOf(plugin) : "node";
  const other = `, or switch with \`intent-loop install --runtime ${runtime === "node" ? "deno" : "node"}\``;
  const [runs, codex] = [checkProgram("runtime", runtime, other), checkProgram("codex", "codex")];
  if (!codex.ok) return [runs, codex];
  const failed = (error: Refusal): Finding[] => [problem("plugin", error.message, `Check that \`codex\` starts. Then: ${REINSTALL}`)];
  return [runs, codex, ...(await checkPlugin().catch(failed))];
}
