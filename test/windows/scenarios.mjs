// Run by `npm run test:windows`, inside node.exe. Codex itself does not run here: where `install`
// needs it, a script that logs its arguments stands in.
import { spawnSync } from "node:child_process";
import { cpSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { HOOKS, rule, user } from "../support/events.mjs";
import { filesHolding, folder, put, ROOT, tree } from "../support/files.mjs";
import { assert, test } from "../support/suite.mjs";
import { inForce, partsOf, texts } from "../support/world.mjs";
import { Machine } from "./machine.mjs";

test("this is Windows", () => assert.equal(process.platform, "win32"));

test("the server records, and all six hooks do their job", async () => {
  const machine = new Machine();
  await machine.hook("session-start", "chat");
  await machine.hook("user-prompt-submit", "chat");
  const { call } = await machine.server("chat");
  const { warnings, revision } = await call("start", {
    title: "Billing",
    items: [user("Naïve 日本語"), rule("Tabs")],
  });
  assert.equal(warnings, undefined, "the server has found the hooks' folder");
  await machine.hook("post-compact", "chat");
  const given = [];
  for (const hook of Object.keys(HOOKS))
    given.push(inForce(await machine.hook(hook, "chat")).length);
  assert.deepEqual(given, [2, 0, 0, 0, 0, 2]);
  await call("record", { items: [user("Rewound", { replaces: ["t1.1"] })] });
  assert.match(
    await machine.hook("session-start", "chat", {
      source: "resume",
      transcript_path: "C:\\s\\rollout-chat_2.jsonl",
    }),
    /intent_sync/,
  );
  assert.deepEqual(texts((await call("sync", { revision })).items), ["Naïve 日本語"]);
  assert.deepEqual(tree(join(machine.data, "failures")), {});
});

test("check runs a command through cmd.exe, and ends one that hangs", async () => {
  const machine = new Machine();
  put(
    join(machine.project, "hang.js"),
    `const fs = require("fs");
    fs.writeFileSync("pid", String(process.pid));
    setInterval(() => fs.appendFileSync("beat", "."), 50);`,
  );
  const commands = ["exit 0", "echo It broke&& exit 3", "node hang.js", "no-such-program"];
  const lines = commands.map(
    (command, at) => `- **Constraint:** Item ${at}\n  - **Check command:** \`${command}\``,
  );
  put(join(machine.project, "rules.md"), `## Project rules\n\n${lines.join("\n")}\n`);
  await machine.cli("import --with-commands --yes rules.md");
  const { items } = JSON.parse(await machine.cli("check --json --timeout 5", { status: 1 }));
  assert.deepEqual(
    items.map(({ result }) => result),
    ["met", "broken", "broken", "broken"],
  );
  assert.deepEqual([items[1].output, items[2].note], ["It broke", "Timed out after 5 s"]);
  // Wine 8 has a taskkill that cannot end a process's children.
  if (/invalid command line option/.test(spawnSync("taskkill", ["/t", "/pid", "1"]).stdout)) {
    console.log(
      "\nNot checked, since this taskkill has no /t: that the command's child has ended.",
    );
    process.kill(Number(readFileSync(join(machine.project, "pid"), "utf8")));
    return;
  }
  const beats = () => readFileSync(join(machine.project, "beat"), "utf8");
  const before = beats();
  await machine.cli("show");
  assert.equal(beats(), before, "the command's child has ended too");
});

const smallDrive = (path) => path[0].toLowerCase() + path.slice(1);
const spellingsOf = (path) => [
  path,
  smallDrive(path),
  path.toUpperCase(),
  `\\\\?\\${path}`,
  path.replaceAll("\\", "/"),
  folder(path, "sub"),
];

test("every spelling of a folder is one project", async () => {
  const machine = new Machine();
  await (await machine.server("chat", { cwd: smallDrive(machine.project) })).call("record", {
    items: [rule("Tabs")],
  });
  for (const cwd of spellingsOf(machine.project))
    assert.deepEqual(inForce(await machine.hook("session-start", cwd, {}, cwd)), ["Tabs"], cwd);
  assert.match(await machine.cli("show", { cwd: machine.project.toLowerCase() }), /Tabs/);
});

test("what release 0.1.0 stored under a small drive letter is adopted by a command, and stays found", async () => {
  const machine = new Machine();
  const old = `node "${join(process.env.FIRST_RELEASE, "dist", "cli.mjs")}"`;
  await machine.shell(
    `${old} add --project Tabs --dir "${smallDrive(machine.project)}" --data "${machine.data}"`,
  );
  assert.match(await machine.cli("show"), /Tabs/);
  assert.deepEqual(inForce(await machine.hook("session-start", "new")), ["Tabs"]);
  await machine.cli("add --project Spaces");
  for (const cwd of spellingsOf(machine.project))
    assert.equal(inForce(await machine.hook("session-start", cwd, {}, cwd)).length, 2, cwd);
});

test("the format fixtures open", async () => {
  for (const format of ["format-1", "format-2", "format-4"]) {
    const machine = new Machine();
    cpSync(join(ROOT, "test", "fixtures", format, "data"), machine.data, { recursive: true });
    await (await machine.server("any")).peer.close();
    // Their project's folder does not exist here, so the chat is where it last linked.
    assert.ok(
      inForce(
        await machine.hook("session-start", "linked-chat", { source: "resume" }, "Q:\\gone"),
      ).includes("Polling for status"),
      format,
    );
  }
});

test("four racing servers lose nothing, and forgetting leaves no copy", async () => {
  const machine = new Machine();
  await machine.cli('add --new Race "BLUEBIRD"');
  const write = async (writer) => {
    const { call } = await machine.server(writer);
    await call("start", { task: "t1" });
    for (let n = 0; n < 15; n++) await call("record", { items: [user(`${writer} ${n}`)] });
  };
  await Promise.all([..."abcd"].map(write));
  await machine.cli("forget --yes t1.1");
  assert.equal(
    new Set(texts(JSON.parse(await machine.cli("show --json")).tasks[0].items)).size,
    60,
  );
  assert.deepEqual(filesHolding(machine.data, "BLUEBIRD"), []);
  await machine.cli("forget --all --yes");
  assert.deepEqual(filesHolding(machine.data, "Race"), []);
});

test("the plugin's folder can be replaced under a running server, and its confirm command then works", async () => {
  const machine = new Machine();
  const { call } = await machine.server("chat", { answer: { action: "decline" } });
  const next = join(machine.plugin, "..", "0.4.0");
  cpSync(machine.plugin, next, { recursive: true });
  rmSync(machine.plugin, { recursive: true });
  machine.plugin = next;
  const { confirm } = await call("record", { items: [rule("Tabs")] });
  assert.equal((await machine.shell(confirm, { cwd: machine.base })).status, 0, confirm);
  assert.deepEqual(inForce(await machine.hook("session-start", "new")), ["Tabs"]);
});

test("the commands edit, share, report and restore", async () => {
  const [machine, other] = [new Machine(), new Machine()];
  await machine.cli('add --project "Indent with tabs"');
  const file = put(join(machine.project, "AGENTS.md"), "# Mine\r\n");
  for (const words of [
    "export --into AGENTS.md",
    'replace p1 "Indent with spaces"',
    "report --out intent.html",
    "export --json --out backup.json",
  ])
    await machine.cli(words);
  await other.cli(`import --sync --yes "${file}"`);
  await machine.cli("export --into AGENTS.md");
  await other.cli(`import --sync --yes "${file}"`);
  assert.doesNotMatch(readFileSync(file, "utf8"), /[^\r]\n/);
  assert.deepEqual(partsOf(await other.hook("session-start", "chat", { source: "resume" })), {
    inForce: ["Indent with spaces"],
    ended: ["Indent with tabs"],
  });
  await other.cli("forget --project --yes");
  await other.cli(`import --yes "${join(machine.project, "backup.json")}"`);
  assert.match(await other.cli("show"), /p2 constraint: Indent with spaces/);
});

const STAND_IN = `require("fs").appendFileSync(process.env.CALLS, process.argv.slice(2).join(" ") + "\\n"); console.log("codex-cli 0.177.3");`;
const SHIMS = {
  "npm's codex.cmd":
    '@ECHO off\r\nSET dp0=%~dp0\r\nnode "%dp0%\\node_modules\\@openai\\codex\\bin\\codex.js" %*\r\n',
  "another codex.cmd": "@node %STAND_IN% %*\r\n",
};

for (const [name, shim] of Object.entries(SHIMS)) {
  test(`install starts ${name} in a folder with a space, & and %, and uses the profile folder`, async () => {
    const machine = new Machine();
    const bin = folder(machine.profile, "npm %PATH% & co");
    put(join(bin, "node_modules", "@openai", "codex", "bin", "codex.js"), STAND_IN);
    put(join(bin, "codex.cmd"), shim);
    put(join(machine.project, "codex.cmd"), "@echo the project's own must not run\r\n");
    const env = {
      PATH: `${bin};${machine.env.PATH}`,
      CALLS: join(machine.base, "calls.txt"),
      STAND_IN: put(join(machine.base, "other.js"), STAND_IN),
    };
    assert.ok(
      (await machine.cli("install --pin", { env })).includes(machine.data),
      "it names the data folder",
    );
    assert.match(
      readFileSync(env.CALLS, "utf8"),
      /^--version\n.*marketplace add \.\nplugin add intent-loop@intent-loop\n$/s,
    );
    const staged = join(
      machine.profile,
      ".codex",
      "intent-loop-marketplace",
      "plugins",
      "intent-loop",
    );
    rmSync(machine.plugin, { recursive: true });
    cpSync(staged, machine.plugin, { recursive: true });
    const [{ command }] = JSON.parse(await machine.cli("audit --json")).hooks;
    const line = command.replace(/\$\{PLUGIN_ROOT\}/, () => machine.plugin);
    assert.match(
      (await machine.shell(line, { input: "{}", env: { PATH: "" } })).stdout,
      /"continue":true/,
      "the pinned Node runs",
    );
    assert.match(await machine.cli("audit --dry-run session-start"), /Keep the public API/);
  });
}

test.run();
