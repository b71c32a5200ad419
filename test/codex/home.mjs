// A throwaway Codex home with no account, kept on loopback.
import {
  appendFileSync,
  chmodSync,
  cpSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
} from "node:fs";
import { join } from "node:path";
import { folder, put, ROOT, repository, scratch } from "../support/files.mjs";
import { DENO, DENO_ENV, run } from "../support/runtimes.mjs";
import { startTrusted } from "./app.mjs";
import { startModel } from "./model.mjs";

const PACKAGES = process.env.CODEX_UNDER_TEST ?? join(ROOT, "node_modules", "@openai");
const { version } = JSON.parse(readFileSync(join(PACKAGES, "codex", "package.json"), "utf8"));

/** The binary itself: the package's launcher would put a Node process in between. */
const CODEX = join(
  PACKAGES,
  readdirSync(PACKAGES, { recursive: true }).find((path) =>
    /vendor\/[^/]+\/bin\/codex$/.test(path),
  ),
);

/** The oldest supported Codex tells hooks of no fork, and calls of no compaction. */
export const IS_OLD = version === "0.153.4";

const FEATURES_OFF =
  `apps remote_plugin plugin_sharing tool_suggest daemon_auto_start daemon_updates in_app_updates
  api_key_model_discovery skill_mcp_dependency_install system_proxy_fallback unbounded_connection_retries`.split(
    /\s+/,
  );

const config = (url, project) => `model_provider = "mock"
check_for_update_on_startup = false
web_search = "disabled"
cli_auth_credentials_store = "file"
chatgpt_base_url = "${url}/backend/"
analytics.enabled = false
feedback.enabled = false
otel.metrics_exporter = "none"
# Or the sandbox leaves an empty /tmp/.git, which release 0.1.0 takes for a repository.
sandbox_workspace_write.exclude_slash_tmp = true

[features]
${FEATURES_OFF.map((name) => `${name} = false`).join("\n")}

[model_providers.mock]
name = "mock"
base_url = "${url}/v1"
wire_api = "responses"
request_max_retries = 0
stream_max_retries = 0

[projects.${JSON.stringify(project)}]
trust_level = "trusted"
`;

export async function createHome(name = "home") {
  const base = scratch();
  const [home, bin, project, model] = [
    folder(base, name),
    folder(base, "bin"),
    repository(base, "project"),
    await startModel(),
  ];
  const codexHome = join(home, ".codex");
  put(join(codexHome, "config.toml"), config(model.url, project));
  put(
    join(home, ".gitconfig"),
    '[protocol]\n\tallow = never\n[protocol "file"]\n\tallow = always\n',
  );
  for (const [program, path] of Object.entries({
    codex: CODEX,
    node: process.execPath,
    deno: DENO,
  }))
    symlinkSync(path, join(bin, program));
  const proxy = { HTTP_PROXY: model.url, HTTPS_PROXY: model.url, NO_PROXY: "127.0.0.1" };
  const env = {
    HOME: home,
    TMPDIR: folder(base, "tmp"),
    PATH: `${bin}:/usr/bin:/bin`,
    ...proxy,
    ...DENO_ENV,
  };
  const exec = (command, ...args) => run(command, args, { cwd: project, env });
  const codex = async (...args) => {
    const result = await exec("codex", ...args);
    if (result.status !== 0) throw new Error(`codex ${args.join(" ")} failed: ${result.stderr}`);
    return result;
  };
  const install = async (source = ROOT) => {
    await codex("plugin", "marketplace", "add", source);
    await codex("plugin", "add", "intent-loop@intent-loop");
  };
  const data = join(codexHome, "plugins", "data", "intent-loop-intent-loop");
  /** Puts a script in a runtime's place, which runs `lines` of shell and then the runtime. */
  const shim = (runtime, lines) => {
    const real = { node: process.execPath, deno: DENO, codex: CODEX }[runtime];
    rmSync(join(bin, runtime));
    chmodSync(put(join(bin, runtime), `#!/bin/sh\n${lines}\nexec '${real}' "$@"\n`), 0o755);
  };
  return { base, home, codexHome, bin, project, model, env, data, exec, codex, install, shim };
}

async function installOnce() {
  const home = await createHome();
  const file = join(home.codexHome, "config.toml");
  await home.install();
  await (await startTrusted(home)).quit();
  const sections = readFileSync(file, "utf8").split(/^(?=\[)/m);
  const settings = sections.filter((section) =>
    /^\[(?:marketplaces|plugins|hooks)\./.test(section),
  );
  return { codexHome: home.codexHome, settings: settings.join("") };
}

let shared;

/** A home with the plugin installed and its hooks trusted. A suite installs once, and copies that. */
export async function trustedHome(name) {
  shared ??= installOnce();
  const [home, { codexHome, settings }] = [await createHome(name), await shared];
  const filter = (path) => !/(?:config\.toml|\/\.?tmp)$/.test(path.slice(codexHome.length));
  cpSync(codexHome, home.codexHome, { recursive: true, filter });
  appendFileSync(join(home.codexHome, "config.toml"), `\n${settings}`);
  return home;
}
