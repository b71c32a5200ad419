// Each row of the table in docs/troubleshooting.md: its symptom is brought about, and the commands
// of its remedy are taken from the page and run.
import { randomUUID } from "node:crypto";
import { chmodSync, cpSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { agent, rule, user } from "../support/events.mjs";
import { DIST, filesHolding, folder, put, ROOT, repository, scratch } from "../support/files.mjs";
import { firstRelease, secondRelease } from "../support/release.mjs";
import { DENO, RUNTIMES, run } from "../support/runtimes.mjs";
import { assert, test } from "../support/suite.mjs";
import { inForce, TROUBLE, World, YES } from "../support/world.mjs";
import { startTrusted } from "./app.mjs";
import { afterCompaction, record } from "./chats.mjs";
import { createHome, IS_OLD } from "./home.mjs";
import { call } from "./model.mjs";

const page = readFileSync(join(ROOT, "docs", "troubleshooting.md"), "utf8");
const rows = [...page.matchAll(/^\| (.+) \| (.+) \|$/gm)].slice(1);
const followed = new Set();

/** Runs the commands of the remedy for a symptom, with `values` for the words in capitals. */
async function follow(symptom, cli, values = {}) {
  const found = rows.filter(([, text]) => text.includes(symptom));
  assert.equal(found.length, 1, `one row is about ${symptom}`);
  followed.add(found[0]);
  for (const [, command] of found[0][2].matchAll(/`((?:intent-loop|chmod) [^`]+)`/g)) {
    const [program, ...words] = command.split(" ").map((word) => values[word] ?? word);
    await (program === "chmod" ? run("/bin/chmod", words, {}) : cli(words));
  }
}

async function tracked(...items) {
  const world = new World();
  const chat = await world.tracking([user("Keep the API"), ...items], { elicits: false });
  const restored = async () => inForce(await chat.compact());
  const doctor = async () => (await world.cli(["doctor"])).stdout;
  return { world, chat, restored, doctor, cli: (words) => world.cli(words) };
}

const cliOf = (home, root) => (words) =>
  home.exec(process.execPath, join(root, "dist", "cli.mjs"), ...words);

async function installed(...flags) {
  const home = await createHome();
  const cli = cliOf(home, ROOT);
  await cli(["install", ...flags]);
  await cli(["add", "--project", "Tabs"]);
  return { home, cli };
}

/** What a new chat is given, after a review of the hooks. */
async function reviewed(home) {
  const codex = await startTrusted(home);
  const [request] = await (await codex.open()).send("Hello");
  await codex.quit();
  return inForce(request.notes.join("\n"));
}

function copyOf(original) {
  const copy = join(scratch(), "copy");
  cpSync(original, copy, { recursive: true });
  return copy;
}

test("untrusted hooks", async () => {
  const { home, cli } = await installed();
  const chat = await new World().chat({ hooks: false });
  const { warnings } = await chat.ok("start", { title: "Task" });
  assert.match(warnings.join(), /Nothing will be restored until the user trusts them/);
  assert.match((await cli(["doctor"])).stdout, /untrusted/);
  await follow("Nothing will be restored", cli);
  assert.deepEqual(await reviewed(home), ["Tabs"]);
});

test("a runtime that Codex cannot find", async () => {
  const { home, cli } = await installed("--runtime", "deno");
  const onPath = join(home.bin, "deno");
  rmSync(onPath);
  assert.deepEqual(await reviewed(home), []);
  const terminal = scratch();
  symlinkSync(DENO, join(terminal, "deno"));
  const { PATH } = home.env;
  home.env.PATH = `${terminal}:${PATH}`;
  await follow("Codex has no", cli);
  home.env.PATH = PATH;
  assert.deepEqual(await reviewed(home), ["Tabs"]);
});

/** What a chat in `codex exec` is given. That is used where Codex's own output may be spoilt. */
async function givenInExec(home) {
  await home.codex("exec", "Hello");
  return inForce(home.model.requests.at(-1).notes.join("\n"));
}

for (const runtime of RUNTIMES) {
  test(`a ${runtime} shim that prints a line`, async () => {
    const { home, cli } = await installed("--runtime", runtime);
    await (await startTrusted(home)).quit();
    home.shim(runtime, 'echo "manager 1.2.3 is in use"');
    assert.deepEqual(await givenInExec(home), []);
    const { stdout } = await cli(["doctor"]);
    assert.equal(stdout.match(/^PROBLEM/gm).length, 6, stdout);
    assert.match(stdout, /something else prints "manager 1\.2\.3 is in use"\n.*install --pin/);
    await follow("something else prints", cli);
    // The tests' client reads nothing but JSON, so Codex itself is spared the line from here on.
    home.shim(runtime, 'case "$2" in app-server) ;; *) echo "manager 1.2.3 is in use";; esac');
    assert.deepEqual(await reviewed(home), ["Tabs"]);
    assert.equal((await cli(["doctor"])).status, 0);
  });
}

test("a shell's start-up file that prints a line", async () => {
  const { home, cli } = await installed();
  const write = (line) => ["bashenv", ".zshenv"].map((name) => put(join(home.home, name), line));
  [home.env.BASH_ENV] = write("echo Welcome\n");
  assert.deepEqual(await reviewed(home), []);
  assert.match((await cli(["doctor"])).stdout, /prints "Welcome"\n.*A start-up file of .*>&2/);
  await follow("A start-up file", cli);
  write("echo Welcome >&2\n");
  assert.deepEqual(await reviewed(home), ["Tabs"]);
  assert.equal((await cli(["doctor"])).status, 0);
});

const tryRecording = async (chat, text) =>
  (await chat.send(text, record(user(text)))).at(-1).outputs.at(-1);

/** Restarts Codex, resumes a chat and records an item. Gives what a compaction then restores. */
async function recordAfterRestart(home, codex, chat, item) {
  await codex.quit();
  const restarted = await startTrusted(home);
  restarted.peer.answer = () => YES;
  const resumed = await restarted.resume(chat.id);
  await restarted.serverReady();
  await resumed.send(item.text, record(item));
  const restored = inForce(await afterCompaction(resumed));
  await restarted.quit();
  return restored;
}

test("a server that dies in mid-chat", async () => {
  const { home, cli } = await installed();
  const pidFile = join(home.base, "server.pid");
  home.shim("node", `case "$1" in *server.mjs) echo $$ > '${pidFile}';; esac`);
  const codex = await startTrusted(home);
  const chat = await codex.open();
  await codex.serverReady();
  await chat.send("Track this", call("intent_start", { title: "Billing", items: [user("Kept")] }));
  process.kill(Number(readFileSync(pidFile, "utf8")), "SIGKILL");
  assert.match(await tryRecording(chat, "Lost"), /Transport closed/);
  assert.deepEqual(inForce(await afterCompaction(chat)), ["Tabs", "Kept"], "hooks still restore");
  await follow("Transport closed", cli);
  assert.deepEqual(await recordAfterRestart(home, codex, chat, user("Again")), [
    "Tabs",
    "Kept",
    "Again",
  ]);
});

(secondRelease ? test : test.skip)("an upgrade under a chat that has made no call", async () => {
  const home = await createHome();
  await cliOf(home, secondRelease)(["install"]);
  await cliOf(home, secondRelease)(["add", "--project", "Tabs"]);
  const codex = await startTrusted(home);
  // Once Codex has the list of tools from one chat, it starts no server for the next until a call.
  const first = await codex.open();
  await codex.serverReady();
  await first.send("Hello", call("intent_show", {}));
  const chat = await codex.open();
  await chat.send("Hello");
  await cliOf(home, ROOT)(["install"]);
  // The oldest Codex starts a server with every chat, and that one goes on answering.
  if (!IS_OLD) assert.match(await tryRecording(chat, "Lost"), /Could not start MCP server/);
  await follow("Could not start MCP server", cliOf(home, ROOT));
  assert.deepEqual(await recordAfterRestart(home, codex, chat, rule("Again")), ["Tabs", "Again"]);
});

test("a project in which the plugin is turned off", async () => {
  const { home, cli } = await installed();
  await (await startTrusted(home)).quit();
  const [, setting] = page.match(/```toml\n(.*?)```/s);
  const config = put(join(home.project, ".codex", "config.toml"), setting);
  assert.deepEqual(await givenInExec(home), []);
  assert.ok(!home.model.requests.at(-1).all.includes("intent_record"));
  const doctorIn = (cwd) =>
    run(process.execPath, [join(DIST, "cli.mjs"), "doctor"], { cwd, env: home.env });
  const { status, stdout } = await doctorIn(folder(home.project, "src"));
  assert.equal(status, 0, stdout);
  assert.ok(stdout.includes(`note    plugin: turned off for this project by ${config}`), stdout);
  assert.match((await doctorIn(repository(home.base, "other"))).stdout, /installed and enabled/);
  await follow("turned off for this project", cli);
  rmSync(config);
  assert.deepEqual(await givenInExec(home), ["Tabs"]);
});

test("items that are missing, the agent's, withdrawn or pending", async () => {
  const { world, chat, restored, cli } = await tracked(agent("A guess"), rule("Tabs"));
  chat.turn = randomUUID();
  assert.match((await chat.ok("record", { items: [user("Unseen")] })).screen, /Filed as agent/);
  await follow("Filed as agent", cli, { ID: "t1.4" });
  await follow("did not come back", cli, { TEXT: "Missed" });
  await follow("the agent's guess", cli, { ID: "t1.2" });
  await follow("withdrawn", cli, { ID: "t1.1" });
  assert.deepEqual(await restored(), ["A guess", "Tabs", "Unseen", "Missed"]);
  assert.deepEqual(inForce((await world.chat()).greeting), []);
  await follow("does not get a rule", cli, { ID: "t1.3" });
  assert.deepEqual(inForce((await world.chat()).greeting), ["Tabs"]);
});

test("two recent tasks at /clear", async () => {
  const { world, cli } = await tracked();
  await world.tracking([user("Other")], { title: "Other" });
  const cleared = await world.chat({ source: "clear" });
  assert.deepEqual(inForce(cleared.greeting), []);
  await follow("after `/clear`", cli);
  await cleared.ok("start", { task: "t1" });
  assert.deepEqual(inForce(await cleared.compact()), ["Keep the API"]);
});

test("a project that was copied", async () => {
  const { world, cli } = await tracked();
  const old = world.project;
  world.project = copyOf(old);
  assert.doesNotMatch(await world.ok("show"), /Keep the API/);
  await follow("copied or moved", (words) => cli([...words, "--yes"]), { OLD_PATH: old });
  assert.match(await world.ok("show"), /Keep the API/);
});

(secondRelease ? test : test.skip)("a package that was upgraded without its plugin", async () => {
  const home = await createHome();
  await cliOf(home, secondRelease)(["install"]);
  await cliOf(home, ROOT)(["add", "--project", "Tabs"]);
  assert.match(
    (await cliOf(home, ROOT)(["doctor"])).stdout,
    /the plugin is 0\.2\.0, but this command/,
  );
  await follow("but this command is", cliOf(home, ROOT));
  assert.deepEqual(await reviewed(home), ["Tabs"]);
});

test("a notice that nothing was restored", async () => {
  const { world, chat, cli } = await tracked();
  writeFileSync(world.fileOf("t1"), "garbled");
  await chat.start("resume");
  assert.equal(world.notice, TROUBLE);
  let printed = "";
  await follow("something failed", async (words) => (printed += (await cli(words)).stdout));
  assert.match(printed, /is damaged/);
});

for (const later of [[], [user("Later")]]) {
  test(`a damaged file, with a copy that is ${later.length} changes old`, async () => {
    const { world, chat, restored, doctor, cli } = await tracked();
    const task = dirname(world.fileOf("t1"));
    const copy = copyOf(task);
    await chat.record(...later);
    writeFileSync(world.fileOf("t1"), "garbled");
    assert.match(await doctor(), /is damaged/);
    cpSync(copy, task, { recursive: true });
    await follow("you have a copy of DATA", cli);
    assert.deepEqual(await restored(), ["Keep the API"]);
    assert.doesNotMatch(await doctor(), /is damaged/);
  });
}

for (const [symptom, harm] of [
  ["is damaged", (file) => writeFileSync(file, "garbled")],
  ["has lost its file", rmSync],
]) {
  test(`a task that ${symptom}, with no copy`, async () => {
    const { world, doctor, cli } = await tracked();
    harm(world.fileOf("t1"));
    assert.ok((await doctor()).includes(symptom));
    await follow("you have no copy", cli);
    assert.match(await doctor(), /none damaged/);
    assert.match(await world.ok("add", "--new", "Next", "Go on"), /t2\.1/);
  });
}

test("a lost key, with a copy and without", async () => {
  const { world, restored, doctor, cli } = await tracked();
  const [key, copy] = [join(world.data, "key.json"), copyOf(world.data)];
  rmSync(key);
  assert.match(await doctor(), /The key .* is missing/);
  cpSync(join(copy, "key.json"), key);
  await follow('missing", and you have a copy', cli);
  assert.deepEqual(await restored(), ["Keep the API"]);
  rmSync(key);
  await follow("you have none", cli);
  assert.match(await world.ok("add", "--new", "Afresh", "Go on"), /t1\.1/);
  assert.match(filesHolding(world.data, "Keep the API").join(), /^set-aside-/);
});

// Both need the first release, from the git history.
const withHistory = firstRelease ? test : test.skip;

withHistory("data from a newer release", async () => {
  const { world, cli } = await tracked();
  world.dist = join(firstRelease, "dist");
  const { stdout, stderr } = await cli(["show"]);
  assert.match(stdout + stderr, /written by a newer Intent Loop/);
  await follow("written by a newer", cli);
  world.dist = DIST;
  assert.match(await world.ok("show"), /Keep the API/);
});

test("a file system without hard links", async () => {
  const { world, restored, cli } = await tracked();
  const fault = { code: "ENOTSUP", only: "^link", times: 1000 };
  assert.match((await world.cli(["add", "More"], { fault })).stderr, /may lack hard links/);
  await follow("hard links", cli);
  world.data = copyOf(world.data);
  await world.ok("add", "More");
  assert.deepEqual(await restored(), ["Keep the API", "More"]);
});

test("a store that others can read", async () => {
  const { world, doctor, cli } = await tracked();
  chmodSync(world.data, 0o755);
  assert.match(await doctor(), /other users of this machine can read/);
  await follow("other users", cli, { DATA: world.data });
  assert.doesNotMatch(await doctor(), /other users/);
});

withHistory("every row was followed", () => {
  assert.deepEqual(
    rows.filter((row) => !followed.has(row)).map(([, symptom]) => symptom),
    [],
  );
});

test.run();
