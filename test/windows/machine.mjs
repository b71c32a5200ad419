// A Windows user's machine: an awkward profile folder, the plugin in Codex's cache, and a project.
// Every process is started through cmd.exe.
import { cpSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { eventFor, metaFor } from "../support/events.mjs";
import { folder, put, ROOT, scratch } from "../support/files.mjs";
import { Peer } from "../support/peer.mjs";
import { run } from "../support/runtimes.mjs";
import { assert } from "../support/suite.mjs";
import { contextOf, YES } from "../support/world.mjs";

const PLUGIN = join(ROOT, "plugins", "intent-loop");
const { hooks } = JSON.parse(readFileSync(join(PLUGIN, "hooks", "hooks.json"), "utf8"));
const throughCmd = (line) => [process.env.ComSpec, ["/d", "/s", "/c", `"${line}"`]];

export class Machine {
  constructor() {
    this.base = scratch();
    this.profile = folder(this.base, "Zoë R&D 100%");
    this.plugin = join(
      this.profile,
      ".codex",
      "plugins",
      "cache",
      "intent-loop",
      "intent-loop",
      "0.3.0",
    );
    this.data = join(this.profile, ".codex", "plugins", "data", "intent-loop-intent-loop");
    this.project = dirname(
      dirname(put(join(this.base, "Proj", ".git", "HEAD"), "ref: refs/heads/main\n")),
    );
    // Git Bash sets HOME, which Codex ignores.
    const path = `${dirname(process.execPath)};${process.env.SystemRoot}\\system32`;
    this.env = {
      SystemRoot: process.env.SystemRoot,
      ComSpec: process.env.ComSpec,
      PATH: path,
      PATHEXT: ".EXE;.CMD",
      TEMP: this.base,
      USERPROFILE: this.profile,
      HOME: folder(this.base, "not the home"),
    };
    cpSync(PLUGIN, this.plugin, { recursive: true });
  }

  shell(line, { env, ...options } = {}) {
    return run(...throughCmd(line), {
      cwd: this.project,
      env: { ...this.env, ...env },
      windowsVerbatimArguments: true,
      ...options,
    });
  }

  /** Runs the CLI of the package, requires success, and gives its output. */
  async cli(words, { status: expected = 0, ...options } = {}) {
    const { status, stdout, stderr } = await this.shell(
      `node "${join(ROOT, "dist", "cli.mjs")}" ${words}`,
      options,
    );
    assert.deepEqual(
      { status, stderr },
      { status: expected, stderr: "" },
      `${words}: ${stdout}${stderr}`,
    );
    return stdout;
  }

  /** Runs a hook's own command line, as Codex does. */
  async hook(name, chat, fields, cwd = this.project) {
    const event = eventFor(name, chat, cwd, { turn_id: "turn", ...fields });
    const line = hooks[event.hook_event_name][0].hooks[0].command.replace(
      /\$\{PLUGIN_ROOT\}/,
      () => this.plugin,
    );
    return contextOf(
      await this.shell(line, { input: JSON.stringify(event), env: { PLUGIN_DATA: this.data } }),
      name,
    );
  }

  /** Starts the server as Codex does: in the plugin's folder, and with no PLUGIN_DATA. */
  async server(chat, { cwd = this.project, answer = YES } = {}) {
    const peer = new Peer(process.execPath, ["./dist/server.mjs"], {
      cwd: this.plugin,
      env: this.env,
    });
    peer.answer = () => answer;
    await peer.request("initialize", {
      protocolVersion: "2025-06-18",
      capabilities: { elicitation: {} },
    });
    const call = async (tool, args) => {
      const { result } = await peer.request("tools/call", {
        name: `intent_${tool}`,
        arguments: args,
        _meta: metaFor(chat, cwd, "turn"),
      });
      assert.equal(result.structuredContent.error, undefined);
      return result.structuredContent;
    };
    return { call, peer };
  }
}
