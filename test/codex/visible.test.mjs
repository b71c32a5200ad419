// What the model can see and call, in the real Codex CLI. Only the model is scripted.
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { user } from "../support/events.mjs";
import { DIST } from "../support/files.mjs";
import { RUNTIMES } from "../support/runtimes.mjs";
import { assert, test } from "../support/suite.mjs";
import { World } from "../support/world.mjs";
import { startTrusted } from "./app.mjs";
import { createHome } from "./home.mjs";
import { call, script } from "./model.mjs";

const MOST_BYTES = 7000;
const MOST_WITHOUT_CODE_MODE = 11_500;

/** The bytes of an untracked chat's first request. */
async function requestBytes(home, settings) {
  const codex = await startTrusted(home);
  const [request] = await (await codex.open(settings)).send("Hello");
  await codex.quit();
  return {
    bytes: Buffer.byteLength(request.all),
    hasMcpTypes: request.all.includes("Shared MCP Types"),
  };
}

/** An MCP server with one tool that says next to nothing. */
const TINY_SERVER = `require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, method } = JSON.parse(line);
  const result = { initialize: { protocolVersion: "2025-06-18", capabilities: { tools: {} }, serverInfo: { name: "a", version: "1" } },
    "tools/list": { tools: [{ name: "a", inputSchema: { type: "object" } }] } }[method];
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, ...(result ? { result } : { error: { code: -32601, message: "" } }) }));
});`;

for (const runtime of RUNTIMES) {
  test(`in the ${runtime} edition, the model sees the instructions and every tool, also after a compaction`, async () => {
    const server = await new World().server();
    const { instructions } = server.messages[0].result;
    const { tools } = (await server.request("tools/list")).result;
    const home = await createHome();
    await home.exec("node", join(DIST, "cli.mjs"), "install", "--runtime", runtime);
    const codex = await startTrusted(home);
    assert.equal(
      (await codex.hooks()).filter(({ statusMessage }) => /^Intent Loop: /.test(statusMessage))
        .length,
      6,
    );
    const chat = await codex.open();
    await codex.serverReady();
    const [first] = await chat.send(
      "Track this",
      call("intent_start", { title: "Billing", items: [user("Keep the API")] }),
    );
    await chat.compact();
    // The model calls the tool by the name that the snapshot gives it.
    const asNamed = ({ notes }) =>
      script(
        `text(await tools.${notes.at(-1).match(/\w*intent_record/)[0]}(${JSON.stringify({ items: [user("And the CLI")] })}))`,
      );
    const [afterCompaction, afterCall] = await chat.send("And the CLI", asNamed);
    for (const { all } of [first, afterCompaction]) {
      assert.ok(all.includes(JSON.stringify(instructions).slice(1, -1)), "the whole instructions");
      for (const { name } of tools) assert.ok(all.includes(`mcp__intent_loop__${name}(args`), name);
    }
    assert.match(afterCall.outputs[0], /Recorded t1\.2/);
    await codex.quit();
  });
}

test(`the plugin adds at most ${MOST_BYTES} bytes to a request of an untracked chat`, async () => {
  const [bare, home] = [await createHome(), await createHome()];
  let without = await requestBytes(bare);
  // An older Codex adds its own MCP types and tools for the first server of any kind.
  if (!without.hasMcpTypes) {
    console.log(`\nWith no MCP server at all: ${without.bytes}`);
    const entry = `command = "node"\nargs = ${JSON.stringify(["-e", TINY_SERVER])}\nomit_tools_from = ["deferred"]`;
    appendFileSync(join(bare.codexHome, "config.toml"), `\n[mcp_servers.a]\n${entry}\n`);
    without = await requestBytes(bare);
  }
  await home.install();
  for (const track of ["asked", "always"]) {
    await home.exec("node", join(DIST, "cli.mjs"), "config", "track", track);
    const { bytes } = await requestBytes(home);
    console.log(`\nWith track ${track}: ${bytes}, which adds ${bytes - without.bytes}`);
    assert.ok(bytes - without.bytes <= MOST_BYTES, `it adds ${bytes - without.bytes} bytes`);
  }
});

test(`on gpt-5.5, which has no code mode, it adds at most ${MOST_WITHOUT_CODE_MODE} bytes`, async () => {
  const [bare, home, settings] = [await createHome(), await createHome(), { model: "gpt-5.5" }];
  await home.install();
  const added =
    (await requestBytes(home, settings)).bytes - (await requestBytes(bare, settings)).bytes;
  console.log(`\nOn gpt-5.5 it adds ${added}`);
  assert.ok(added <= MOST_WITHOUT_CODE_MODE, `it adds ${added} bytes`);
});

test.run();
