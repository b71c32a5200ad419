import * as v from "valibot";
import { basename, join } from "../../base/builtins.ts";
import { stat } from "../../base/files.ts";
import { orWarning, Refusal } from "../../base/refusal.ts";
import { bestEffort } from "../../base/retry.ts";
import { validate } from "../../core/items/validate.ts";
import {
  codexHome,
  dataUnder,
  isUnused,
  openStore,
} from "../../operations/maintenance/data-folder.ts";
import { changeSetting, isSet, readSettings } from "../../operations/maintenance/settings.ts";
import { leftToDo, migrate } from "../../operations/migration/migrate.ts";
import { ask, hasTerminal } from "../ask.ts";
import { codex, removeMarketplace } from "../codex/codex.ts";
import { desktopProblem, PIN_ADVICE, pathToPin } from "../codex/desktop.ts";
import { HOOKS, type LaunchConfig, RUNTIMES } from "../codex/launch-config.ts";
import {
  expectedSums,
  installedPlugins,
  launchConfigOf,
  PLUGIN_ID,
  sha256,
} from "../codex/plugin.ts";
import { isAtLeast, LEAST, type Program, versionOf } from "../codex/programs.ts";
import { stage, stagedFiles, stagingFolder, unstage } from "../codex/staging.ts";
import { atMostOne, type Command, type Options } from "../command.ts";
import { say, sayAll } from "../terminal.ts";

function requireProgram(program: Program): void {
  const version = versionOf(program);
  if (isAtLeast(version, LEAST[program])) return;
  const found = version ? `${program} ${version} is too old` : `${program} is not on your PATH`;
  throw new Refusal(
    "no_program",
    `${found}. Install ${program} ${LEAST[program]} or later and try again. Nothing was changed.`,
  );
}

/** The edition to install, and a hint if pinning might help and was not asked about. */
type Choice = LaunchConfig & { hint?: string };

function chooseLaunchConfig(installed: LaunchConfig | undefined, options: Options): Choice {
  const wanted = options.runtime ?? installed?.runtime ?? "node";
  const runtime = validate(v.picklist(RUNTIMES), wanted, "--runtime");
  requireProgram("codex");
  requireProgram(runtime);
  if (options["no-pin"]) return { runtime };
  if (options.pin || installed?.pinned) return { runtime, pinned: pathToPin(runtime) };
  const lack = desktopProblem(runtime);
  const pinned = lack && bestEffort(() => pathToPin(runtime));
  if (!pinned) return { runtime };
  if (installed || !hasTerminal()) return { runtime, hint: `${lack}. ${PIN_ADVICE}` };
  return ask(`${lack}. Have the plugin run ${pinned}?`) ? { runtime, pinned } : { runtime };
}

/** What an upgrade changes for someone who has read the installed hooks. */
function upgradeNews(plugin: string): string[] {
  const sums = expectedSums();
  const files = HOOKS.map(({ name }) => `dist/hooks/${name}.mjs`);
  const changed = files
    .filter((file) => bestEffort(() => sha256(join(plugin, file))) !== sums.get(file))
    .map((file) => basename(file));
  return [
    changed.length
      ? `Hook files that changed since ${basename(plugin)}: ${changed.join(", ")}.`
      : "No hook file has changed.",
    "Quit every running Codex, its background server too, then resume your chats. They get all their items back.",
  ];
}

/** Asks once. The answer is stored either way, so that an upgrade does not ask again. */
function settleTracking(data: string): void {
  if (hasTerminal() && bestEffort(() => !isSet(data, "track"))) {
    const isAlways = ask("Track your lasting requirements in every chat, without being asked to?");
    openStore(data);
    changeSetting(data, "track", isAlways ? "always" : "asked");
  }
  if (bestEffort(() => readSettings(data).track) === "always") return;
  say(
    "Codex tracks a task when you ask it to. To have it do so unasked: intent-loop config track always",
  );
}

export const install: Command = {
  name: "install",
  usage: "[--runtime node|deno] [--pin | --no-pin]",
  summary: "Install or upgrade the plugin in Codex",
  details:
    "Your data is kept. It never trusts the hooks for you: you review them in Codex with /hooks.",
  flags: {
    "runtime NAME":
      "node, or deno to have the runtime forbid network, subprocesses and outside writes (default: as installed, else node)",
    pin: "Name the runtime by its full path, for a Codex that is started from the desktop",
    "no-pin": "Find the runtime on PATH again",
  },
  example: "install --runtime deno",
  run(_, options) {
    atMostOne(options, "pin", "no-pin");
    const current = installedPlugins().at(-1);
    const config = chooseLaunchConfig(current ? launchConfigOf(current) : undefined, options);
    const data = dataUnder(codexHome());
    if (config.runtime === "deno" && data.includes(",")) {
      throw new Refusal(
        "bad_path",
        `Deno cannot confine writes to ${data}, as the path has a comma.`,
        "Use --runtime node, or another CODEX_HOME.",
      );
    }
    const news = current ? upgradeNews(current) : [];
    stage(config, data);
    removeMarketplace();
    // Given as ".", because Codex takes a # in a path for the start of a git ref.
    codex(["plugin", "marketplace", "add", "."], stagingFolder());
    codex(["plugin", "add", PLUGIN_ID]);
    const { result: toDo = [], warnings } = orWarning("The data is not upgraded yet.", () => {
      if (isUnused(data)) return [];
      openStore(data);
      // A file may have been copied back from an old backup since the last upgrade.
      migrate(data);
      return leftToDo(data);
    });

    const program = config.pinned ?? (config.runtime === "node" ? "Node" : "Deno");
    say(`Installed Intent Loop ${VERSION} for ${program}. Its data is kept in ${data}.`);
    say("`intent-loop audit` shows what each hook reads and writes, and where its file is.");
    settleTracking(data);
    sayAll([...warnings, ...toDo, ...(config.hint ? [config.hint] : []), ...news]);
    say(
      "Next: start Codex and review the six hooks in /hooks. Nothing is restored until you trust them.",
      "bold",
    );
  },
};

export const uninstall: Command = {
  name: "uninstall",
  usage: "",
  summary: "Remove the plugin from Codex, keeping your data",
  flags: {},
  example: "uninstall",
  run() {
    const wasInstalled = installedPlugins().length > 0;
    // The list of files is read first, since this command may be running from the installed copy.
    const staged = stagedFiles();
    if (wasInstalled) codex(["plugin", "remove", PLUGIN_ID]);
    const wasListed = !!stat(codexHome()) && removeMarketplace();
    unstage(staged);
    if (wasInstalled || wasListed) say("Removed Intent Loop from Codex.");
    else say("Intent Loop is not installed in Codex.");
    const data = dataUnder(codexHome());
    if (stat(data)) say(`Its data folder is kept. To be rid of that too, delete ${data}.`);
  },
};
