import { cpSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { metaFor, rule, user } from "../support/events.mjs";
import { DIST, filesHolding, scratch, tree } from "../support/files.mjs";
import { Peer } from "../support/peer.mjs";
import { RUNTIMES, run, seeded, until } from "../support/runtimes.mjs";
import { assert, test } from "../support/suite.mjs";
import { inForce, texts, World, YES } from "../support/world.mjs";

const invoke = async (peer, name, args, _meta) =>
  (await peer.request("tools/call", { name, arguments: args, _meta })).result.structuredContent;

for (const runtime of RUNTIMES) {
  test(`the official client drives every tool on ${runtime}, through --project`, async () => {
    const world = new World({ runtime });
    const { command, args, env } = world.launch("server.mjs");
    const client = new Client(
      { name: "test", version: "0" },
      { capabilities: { elicitation: {} } },
    );
    client.setRequestHandler(ElicitRequestSchema, () => YES);
    await client.connect(
      new StdioClientTransport({ command, args: [...args, "--project", world.project], env }),
    );
    try {
      const called = [];
      const call = async (name, args) =>
        called.push(name) && (await client.callTool({ name, arguments: args })).structuredContent;
      assert.deepEqual((await call("intent_start", { title: "Billing", items: [] })).task, {
        id: "t1",
        title: "Billing",
      });
      const { items } = await call("intent_record", {
        items: [user("Line\u2028break"), user("Tests pass", { kind: "criterion" }), rule("Tabs")],
      });
      assert.deepEqual(items[0], {
        id: "t1.1",
        text: "Line break",
        kind: "constraint",
        basis: "user",
        scope: "task",
        status: "open",
      });
      assert.equal(
        (
          await call("intent_record", {
            updates: [{ id: "t1.1", status: "dropped", basis: "user" }],
          })
        ).updated[0].status,
        "dropped",
      );
      assert.deepEqual(texts((await call("intent_show", {})).items), ["Tests pass", "Tabs"]);
      const { revision } = await call("intent_sync", {});
      assert.deepEqual(await call("intent_pause", { paused: true }), { paused: true, revision });
      assert.deepEqual(await call("intent_forget", { id: "t1.1" }), {
        erased: ["t1.1"],
        revision: revision + 1,
      });
      assert.deepEqual(texts((await call("intent_close", {})).items), ["Tests pass"]);
      const listing = await client.listTools();
      assert.deepEqual(listing.tools.map(({ name }) => name).sort(), [...new Set(called)].sort());
      assert.deepEqual(
        listing.tools.filter((tool) => tool.annotations.destructiveHint).map(({ name }) => name),
        ["intent_forget"],
      );
      assert.match(client.getInstructions(), /intent_record/);
    } finally {
      await client.close();
    }
    assert.deepEqual(inForce((await world.chat()).greeting), ["Tabs"]);
  });

  test(`on ${runtime}, malformed and oversized messages get an error, and serving goes on under a memory cap`, async () => {
    const peer = await new World({ runtime }).server({ flags: ["--max-old-space-size=48"] });
    const cases = [
      ["{not json", -32700, null],
      ["[]", -32600, null],
      [`[${Array(101).fill(7)}]`, -32600, null],
      ["7", -32600, null],
      ['{"id":"a","method":"ping"}', -32600, "a"],
      ['{"jsonrpc":"2.0","id":{},"method":"ping"}', -32600, null],
      ['{"jsonrpc":"2.0","id":"b","method":"server/discover"}', -32601, "b"],
      ['{"jsonrpc":"2.0","id":"c","method":"tools/call","params":[1]}', -32602, "c"],
      [
        '{"jsonrpc":"2.0","id":"d","method":"tools/call","params":{"name":"constructor"}}',
        -32602,
        "d",
      ],
      [
        `{"jsonrpc":"2.0","id":"e","method":"ping","params":{"x":"${"x".repeat(100_000_000)}"}}`,
        -32600,
        "e",
      ],
      [
        `{"method":"ping","params":{"x":"${"x".repeat(1024 * 1024)}"},"jsonrpc":"2.0","id":"f"}`,
        -32600,
        "f",
      ],
      [
        `{"jsonrpc":"2.0","id":"g","method":"ping","params":{"x":${"[".repeat(31)}${"]".repeat(31)}}}`,
        -32600,
        "g",
      ],
    ];
    for (const [line, code, id] of cases) {
      const count = peer.messages.length;
      peer.child.stdin.write(`${line}\r\n\n`);
      const reply = await until(() => peer.messages[count]);
      assert.deepEqual([reply.error.code, reply.id], [code, id]);
      assert.match(reply.error.message, /Send|Use|must/);
    }
    const nested = JSON.parse(`${"[".repeat(30)}"${"x".repeat(1_040_000)}"${"]".repeat(30)}`);
    assert.deepEqual((await peer.request("ping", { nested })).result, {});
    assert.deepEqual([await peer.close(), peer.stderr], [0, ""]);
  });

  test(`on ${runtime}, a seeded fuzz of the framing loses no request and prints only JSON-RPC`, async () => {
    const random = seeded(9);
    const below = (limit) => Math.floor(random() * limit);
    const world = new World({ runtime });
    const peer = await world.server({ elicits: false });
    const _meta = metaFor("chat", world.project, "turn");
    const seeds = [
      { name: "intent_start", arguments: { title: "日本語😀", items: [user("a\u2028b")] }, _meta },
      {
        name: "intent_record",
        arguments: { items: [rule("r", { replaces: ["t1.1"], why: "w" })] },
        _meta,
      },
      {
        name: "intent_record",
        arguments: { updates: [{ id: "t1.1", status: "open", basis: "user" }] },
        _meta,
      },
    ];
    const parts = [];
    for (let round = 0; round < 1500; round++) {
      const bytes = Buffer.from(
        JSON.stringify({ jsonrpc: "2.0", id: 1e6, method: "tools/call", params: seeds[below(3)] }),
      );
      for (let edits = below(4); edits > 0; edits--)
        bytes[below(bytes.length)] = below(2) ? below(256) : '"{}[]\\\n,0'.charCodeAt(below(9));
      parts.push(
        bytes.subarray(0, below(5) ? undefined : below(bytes.length)),
        Buffer.from(`\n{"jsonrpc":"2.0","id":"ping-${round}","method":"ping"}\n`),
      );
    }
    const stream = Buffer.concat(parts);
    for (let at = 0, size = 0; at < stream.length; at += size) {
      size = 1 + below(700);
      await new Promise((written) =>
        peer.child.stdin.write(stream.subarray(at, at + size), written),
      );
    }
    assert.deepEqual([await peer.close(), peer.stderr], [0, ""]);
    assert.equal(peer.messages.filter(({ id }) => /^ping-/.test(id)).length, 1500);
    assert.deepEqual(
      peer.messages.filter(
        (reply) =>
          reply.jsonrpc !== "2.0" || !reply.result === !reply.error || reply.error?.code === -32603,
      ),
      [],
    );
  });
}

const rpc = (method, id, params) => ({ jsonrpc: "2.0", id, method, params });
const sendBatch = (peer, ...batch) => peer.write(`${JSON.stringify(batch)}\n`);

for (const runtime of RUNTIMES) {
  test(`on ${runtime}, a batch gets one array, with a reply to each request and each bad entry`, async () => {
    const world = new World({ runtime });
    const peer = await world.server({ args: ["--project", world.project] });
    await peer.request("initialize", { protocolVersion: "2025-03-26" });
    const start = { name: "intent_start", arguments: { title: "Billing", items: [user("Tabs")] } };
    const notification = rpc("notifications/initialized");
    sendBatch(peer, notification, notification);
    sendBatch(peer, rpc("tools/call", "a", start), notification, 7, [], rpc("nothing", "b"));
    sendBatch(peer, ...Array.from({ length: 100 }, (_, id) => rpc("ping", id)));
    assert.deepEqual([await peer.close(), peer.stderr], [0, ""]);
    const [mixed, pings, ...more] = peer.messages.slice(2).sort((a, b) => a.length - b.length);
    assert.deepEqual([pings.length, more], [100, []]);
    assert.deepEqual(
      mixed.map(({ jsonrpc, id, error }) => [jsonrpc, id, error?.code]),
      [
        ["2.0", "a", undefined],
        ["2.0", null, -32600],
        ["2.0", null, -32600],
        ["2.0", "b", -32601],
      ],
    );
    assert.match(mixed[0].result.content[0].text, /t1\.1/, "that revision reads only the text");
    assert.match(await world.ok("show"), /Tabs/);
  });
}

test("a batch waits for its form, and goes out without a request that was cancelled", async () => {
  const world = new World();
  const peer = await world.server({ args: ["--project", world.project] });
  const record = (id) =>
    rpc("tools/call", id, { name: "intent_record", arguments: { items: [rule(id)] } });
  const forms = () => peer.messages.filter(({ method }) => method === "elicitation/create");
  sendBatch(peer, record("Tabs"), record("Spaces"));
  await until(() => forms().length === 2);
  const cancel = rpc("notifications/cancelled", undefined, { requestId: "Spaces" });
  sendBatch(peer, cancel, { jsonrpc: "2.0", id: forms()[0].id, result: YES });
  const replies = await until(() => peer.messages.find(Array.isArray));
  assert.deepEqual(
    replies.map(({ id }) => id),
    ["Tabs"],
  );
  assert.deepEqual(inForce((await world.chat()).greeting), ["Tabs"]);
});

for (const name of ["codex/sandbox-state", "codex/sandbox-state-meta"]) {
  test(`${name} is declared, and is enough to name the chat's folder`, async () => {
    const world = new World();
    const peer = await world.server();
    assert.deepEqual(peer.messages[0].result.capabilities.experimental[name], {});
    const { "codex/sandbox-state-meta": state, ...meta } = metaFor("chat", world.project, "turn");
    await invoke(peer, "intent_start", { title: "Billing" }, { ...meta, [name]: state });
    assert.match(await world.ok("show"), /Billing/);
  });
}

test("tools/list is at most 7,000 bytes, and its schemas carry the limits", async () => {
  const reply = await (await new World().server()).request("tools/list");
  assert.ok(Buffer.byteLength(JSON.stringify(reply)) <= 7000);
  const { items } = reply.result.tools.find(({ name }) => name === "intent_record").inputSchema
    .properties;
  assert.deepEqual(
    [items.maxItems, items.items.required, items.items.properties.text.maxLength],
    [20, ["text", "kind", "basis"], 500],
  );
});

test("bad arguments name the field, never quote the text, and write nothing", async () => {
  const world = new World();
  const chat = await world.tracking();
  const before = tree(world.data);
  const cases = [
    [
      "record",
      { items: [user("Fine"), user("PRIVATE".repeat(72))] },
      /items\[1\]\.text must be at most 500/,
    ],
    ["record", { items: [user(" \n ")] }, /text must not be empty/],
    ["record", { items: [user("Fine", { kind: "PRIVATE" })] }, /kind must be .*"goal"/],
    ["record", { items: [{ text: "PRIVATE", kind: "goal" }] }, /basis is required/],
    ["record", { items: [user("Fine", { reason: "PRIVATE" })] }, /reason is not a known field/],
    ["record", { items: Array(21).fill(user("Fine")) }, /at most 20 items/],
    ["record", { items: "PRIVATE" }, /items must be array/],
    ["record", { items: [] }, /at least one/],
    ["start", {}, /either title/],
    ["start", { title: "x".repeat(81) }, /at most 80/],
    ["start", { task: "../PRIVATE" }, /task id such as/],
    ["record", { updates: [{ id: "t1.1", status: "replaced", basis: "user" }] }, /status must be/],
    ["show", { cursor: "PRIVATE" }, /next value/],
    ["show", ["PRIVATE"], /object of named arguments/],
    ["pause", { paused: "yes" }, /paused must be boolean/],
    ["forget", { id: "../.." }, /id such as/],
  ];
  for (const [tool, args, pattern] of cases) {
    const message = await chat.refused("bad_arguments", tool, args);
    assert.match(message, pattern);
    assert.doesNotMatch(message, /PRIVATE/);
  }
  assert.deepEqual(tree(world.data), before);
  assert.equal((await chat.record(user("Fine", { why: null, replaces: null })))[0].id, "t1.1");
});

test("a call that does not name its chat is asked for the token, which then links it", async () => {
  const world = new World();
  const [chat, peer] = [await world.chat(), await world.server()];
  const token = chat.greeting.split(" ").at(-1);
  const start = (token) =>
    invoke(peer, "intent_start", { title: "Billing", items: [user("Keep the API")], token });
  assert.match((await start()).error.message, /`token`/);
  assert.match((await start(token.replace(/^./, "x"))).error.message, /not valid/);
  assert.equal((await start(token)).items[0].basis, "user");
  const snapshot = await chat.compact();
  assert.deepEqual(inForce(snapshot), ["Keep the API"]);
  assert.ok(snapshot.endsWith(token));
  assert.deepEqual(filesHolding(world.data, token), []);
  await chat.hook("stop");
  assert.equal(
    (await invoke(peer, "intent_record", { items: [user("Unprompted")], token })).items[0].basis,
    "agent",
  );
});

test("each --project connection is a chat of its own, and a bad folder is refused", async () => {
  const world = new World();
  const args = ["--project", world.project];
  await invoke(await world.server({ args }), "intent_start", { title: "Billing" });
  const { task, tasks } = await invoke(await world.server({ args }), "intent_show", {});
  assert.deepEqual([task, tasks], [null, [{ id: "t1", title: "Billing", status: "open" }]]);
  const { status, stderr } = await run(process.execPath, [
    join(DIST, "server.mjs"),
    "--project",
    join(world.base, "none"),
  ]);
  assert.equal(status, 2);
  assert.match(stderr, /is not a folder/);
});

test("an installed server finds the hooks' data folder from its own path", async () => {
  const home = scratch();
  const dist = join(home, "plugins", "cache", "market", "intent-loop", "0.1.0", "dist");
  cpSync(DIST, dist, { recursive: true });
  const peer = new Peer(process.execPath, [join(dist, "server.mjs")], { env: {} });
  await invoke(peer, "intent_start", { title: "Billing" }, metaFor("chat", scratch(), "turn"));
  assert.equal(
    filesHolding(join(home, "plugins", "data", "intent-loop-market"), "Billing").length,
    1,
  );
});

test("30 servers all exit when their input closes", async () => {
  const world = new World();
  const servers = await Promise.all(
    Array.from({ length: 30 }, (_, n) => world.server({ runtime: n % 5 ? "node" : "deno" })),
  );
  assert.deepEqual(await Promise.all(servers.map((server) => server.close())), Array(30).fill(0));
});

test("a known version is kept, and an unknown one is answered with the newest", async () => {
  const peer = await new World({ runtime: "node" }).server();
  for (const [asked, answered] of [
    ["2024-11-05", "2024-11-05"],
    ["2025-03-26", "2025-03-26"],
    ["2099-01-01", "2025-11-25"],
  ]) {
    assert.equal(
      (await peer.request("initialize", { protocolVersion: asked })).result.protocolVersion,
      answered,
    );
  }
  if (process.platform === "linux")
    assert.equal(realpathSync(`/proc/${peer.child.pid}/cwd`), "/", "it holds no folder open");
});

test.run();
