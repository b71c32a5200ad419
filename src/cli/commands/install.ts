import * as v from "valibot";
import { check } from "../../intent/check.ts";
import { Refusal } from "../../intent/refusal.ts";
import { dirname, join, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "../../store/builtins.ts";
import { stat } from "../../store/files.ts";
import { codexHome, dataUnder } from "../../store/vault.ts";
import type { Command } from "../command.ts";
import { codex, isAtLeast, LEAST, removeMarketplace, versionOf } from "../host/codex.ts";
import { editionFiles, RUNTIMES, type Runtime } from "../host/edition.ts";
import { expectedSums, installedPlugins, NAME, PLUGIN_ID, runtimeOf, sha256, shippedPlugin } from "../host/plugin.ts";
import { say, toJson } from "../terminal.ts";

/** Codex reads the marketplace again later, so it cannot live in a package cache. */
const stagingFolder = (): string => join(codexHome(), "intent-loop-marketplace");

function requireProgram(program: keyof typeof LEAST): void {
  const version = versionOf(program);
  if (version && isAtLeast(version, LEAST[program])) return;
  const found = version ? `${program} ${version} is too old` : `${program} is not on your PATH`;
  throw new Refusal("no_program", `${found}. Install ${program} ${LEAST[program]} or later and try again. Nothing was changed.`);
}

/** Copies only files that match the package's checksums. */
function stage(runtime: Runtime, data: string): void {
  const [source, draft] = [shippedPlugin(), `${stagingFolder()}.tmp`];
  const sums = [...expectedSums()];
  const altered = sums.find(([file, sum]) => !stat(join(source, file)) || sha256(join(source, file)) !== sum);
  if (altered)
    throw new Refusal("mismatch", `${join(source, altered[0])} does not match the package's checksums. Get a fresh copy of the package.`);
  const put = (file: string, content: string | Uint8Array): void => {
    mkdirSync(dirname(join(draft, file)), { recursive: true });
    writeFileSync(join(draft, file), content);
  };
  const path = `./plugins/${NAME}`;
  rmSync(draft, { recursive: true, force: true });
  put(".agents/plugins/marketplace.json", toJson({ name: NAME, plugins: [{ name: NAME, source: { source: "local", path } }] }));
  for (const [file] of sums) put(join(path, file), readFileSync(join(source, file)));
  for (const [file, config] of Object.entries(editionFiles(runtime, data))) put(join(path, file), toJson(config));
  rmSync(stagingFolder(), { recursive: true, force: true });
  renameSync(draft, stagingFolder());
}

export const install: Command = {
  name: "install",
  usage: "[--runtime node|deno]",
  count: [0, 0],
  summary: "Install or upgrade the plugin in Codex",
  details: "Your data is kept. It never trusts the hooks for you: you review them in Codex with /hooks.",
  flags: {
    "runtime NAME": "node, or deno to have the runtime forbid network, subprocesses and outside writes (default: as installed, else node)",
  },
  example: "install --runtime deno",
  run(_, options) {
    const [current] = installedPlugins();
    const runtime = check(v.picklist(RUNTIMES), options.runtime ?? (current ? runtimeOf(current) : "node"), "--runtime");
    const data = dataUnder(codexHome());
    if (runtime === "deno" && data.includes(",")) {
      throw new Refusal(
        "bad_path",
        `Deno cannot confine writes to ${data}, as the path has a comma. Use --runtime node, or another CODEX_HOME.`,
      );
    }
    requireProgram("codex");
    requireProgram(runtime);
    stage(runtime, data);
    removeMarketplace();
    // Given as ".", because Codex takes a # in a path for the start of a git ref.
    codex(["plugin", "marketplace", "add", "."], stagingFolder());
    codex(["plugin", "add", PLUGIN_ID]);
    say(`Installed Intent Loop ${VERSION} for ${runtime === "node" ? "Node" : "Deno"}. Its data is kept in ${data}.`);
    say("`intent-loop audit` shows what each hook reads and writes, and where its file is.");
    say("Next: start Codex and review the six hooks in /hooks. Nothing is restored until you trust them.", "bold");
  },
};

export const uninstall: Command = {
  name: "uninstall",
  usage: "",
  count: [0, 0],
  summary: "Remove the plugin from Codex, keeping your data",
  flags: {},
  example: "uninstall",
  run() {
    const wasInstalled = installedPlugins().length > 0;
    if (wasInstalled) codex(["plugin", "remove", PLUGIN_ID]);
    const wasListed = !!stat(codexHome()) && removeMarketplace();
    rmSync(stagingFolder(), { recursive: true, force: true });
    say(wasInstalled || wasListed ? "Removed Intent Loop from Codex." : "Intent Loop is not installed in Codex.");
    const data = dataUnder(codexHome());
    if (stat(data)) say(`Its data folder is kept. To be rid of that too, delete ${data}.`);
  },
};
