// Whether Codex can and may run the plugin.

import type { Refusal } from "../../base/refusal.ts";
import { type HookState, installedPlugin, listHooks, projectOptOut } from "../codex/codex.ts";
import { desktopProblem, PIN_ADVICE } from "../codex/desktop.ts";
import { HOOKS, type LaunchConfig } from "../codex/launch-config.ts";
import { installedPlugins, launchConfigOf, PLUGIN_ID } from "../codex/plugin.ts";
import { isAtLeast, LEAST, type Program, versionOf } from "../codex/programs.ts";
import { checkInstalled, checkVersion } from "./check-installed.ts";
import { type Finding, fine, problem, REINSTALL } from "./finding.ts";

const REMEDIES = {
  unlisted: `${REINSTALL} Check that hooks are not turned off in Codex's config.toml.`,
  untrusted: "Start Codex and review the hooks in /hooks. Until then, Codex skips them.",
  optedOut: "Nothing is recorded or restored here. To use it here, delete that setting.",
  disabled: `Enable it in /plugins, or set enabled = true under [plugins."${PLUGIN_ID}"] in config.toml.`,
};

function checkProgram(check: string, program: Program, alternative: string = ""): Finding {
  const version = versionOf(program);
  if (isAtLeast(version, LEAST[program])) return fine(check, `${program} ${version}`);
  const detail = version ? `${program} ${version} is too old` : `${program} is not on PATH`;
  const remedy = `Install ${program} ${LEAST[program]} or later and put it on the PATH that Codex starts with${alternative}.`;
  return problem(check, detail, remedy);
}

function checkTrust(event: string, hooks: HookState[]): Finding {
  const check = `${event} trust`;
  const hook = hooks.find(({ eventName }) => eventName.toLowerCase() === event.toLowerCase());
  if (!hook) return problem(check, "Codex does not list this hook", REMEDIES.unlisted);
  if (!hook.enabled) return problem(check, "turned off", "Start Codex and turn it on in /hooks.");
  const status = hook.trustStatus;
  if (status === "trusted" || status === "managed") {
    const caveat = "this Codex does not notice changed files: check them with `intent-loop audit`";
    return fine(check, hook.currentHash.includes("/") ? status : `${status} (${caveat})`);
  }
  const modified = "modified: the plugin changed since you trusted it, as in any upgrade";
  return problem(check, status === "modified" ? modified : status, REMEDIES.untrusted);
}

async function checkPlugin(): Promise<Finding[]> {
  const plugin = installedPlugin();
  if (!plugin) return [problem("plugin", "not installed", REINSTALL)];
  const hooks = plugin.enabled ? await listHooks() : [];
  const optOut = !hooks.length && (await projectOptOut());
  if (optOut)
    return [fine("plugin", `turned off for this project by ${optOut}`, REMEDIES.optedOut)];
  if (!plugin.enabled) return [problem("plugin", "installed, but disabled", REMEDIES.disabled)];
  const trust = HOOKS.map(({ event }) => checkTrust(event, hooks));
  return [fine("plugin", `${plugin.version}, installed and enabled`), ...trust];
}

function checkRuntime({ runtime, pinned }: LaunchConfig): Finding[] {
  if (pinned) {
    const version = versionOf(pinned);
    if (isAtLeast(version, LEAST[runtime]))
      return [fine("runtime", `${runtime} ${version}, pinned at ${pinned}`)];
    const detail = `the pinned ${pinned} ${version ? `is ${version}, which is too old` : "does not run"}`;
    const remedy = `Install ${runtime} ${LEAST[runtime]} or later, then run \`intent-loop install --pin\`.`;
    return [problem("runtime", detail, remedy)];
  }
  const alternative = `, or switch with \`intent-loop install --runtime ${runtime === "node" ? "deno" : "node"}\``;
  const onPath = checkProgram("runtime", runtime, alternative);
  const lack = onPath.ok && desktopProblem(runtime);
  return lack ? [onPath, fine("desktop", lack, PIN_ADVICE)] : [onPath];
}

export async function checkSetup(): Promise<Finding[]> {
  const plugin = installedPlugins().at(-1);
  const runtime = checkRuntime(plugin ? launchConfigOf(plugin) : { runtime: "node" });
  const canTry = plugin && runtime.every(({ ok }) => ok);
  const local = [
    ...runtime,
    ...(plugin ? checkVersion(plugin) : []),
    ...(canTry ? checkInstalled(plugin) : []),
  ];
  const codex = checkProgram("codex", "codex");
  if (!codex.ok) return [...local, codex];
  const failed = (error: Refusal): Finding[] => [
    problem("plugin", error.message, `Check that \`codex\` starts. Then: ${REINSTALL}`),
  ];
  return [...local, codex, ...(await checkPlugin().catch(failed))];
}
