// Each row of the table in docs/troubleshooting.md: its symptom is brought about, and the commands
// of its remedy are taken from the page and run.
import { randomUUID } from "node:crypto";
import { chmodSync, cpSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { agent, rule, user } from "../support/events.mjs";
import { DIST, filesHolding, ROOT, scratch } from "../support/files.mjs";
import { firstRelease, secondRelease } from "../support/release.mjs";
import { DENO, run } from "../support/runtimes.mjs";
import { assert, test } from "../support/suite.mjs";
import { inForce, TROUBLE, World } from "../support/world.mjs";
import { startTrusted } from "./app.mjs";
import { createHome } from "./home.mjs";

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

async function installed(...flags) {
  const home = await createHome();
  const cli = (words) => home.exec(process.execPath, join(DIST, "cli.mjs"), ...words);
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

function copyOf(folder) {
  const copy = join(scratch(), "copy");
  cpSync(folder, copy, { recursive: true });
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

test("items that are missing, the agent's, withdrawn or pending", async () => {
  const { world, chat, restored, cli } = await tracked(agent("A guess"), rule("Tabs"));
  chat.turn = randomUUID();
  assert.match((await chat.ok("record", { items: [user("Unseen")] })).screen, /Filed as agent/);
  await follow("Filed as agent", cli, { ID: "t1.3" });
  await follow("did not come back", cli, { TEXT: "Missed" });
  await follow("the agent's guess", cli, { ID: "t1.2" });
  await follow("withdrawn", cli, { ID: "t1.1" });
  assert.deepEqual(await restored(), ["Tabs", "A guess", "Unseen", "Missed"]);
  assert.deepEqual(inForce((await world.chat()).greeting), []);
  await follow("does not get a rule", cli, { ID: "p1" });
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
  const cliOf = (root) => (words) =>
    home.exec(process.execPath, join(root, "dist", "cli.mjs"), ...words);
  await cliOf(secondRelease)(["install"]);
  const add = () => cliOf(ROOT)(["add", "--project", "Tabs"]);
  assert.match((await add()).stderr, /Codex still has Intent Loop 0\.2\.0/);
  await follow("Codex still has", cliOf(ROOT));
  await add();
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
    const folder = dirname(world.fileOf("t1"));
    const copy = copyOf(folder);
    await chat.record(...later);
    writeFileSync(world.fileOf("t1"), "garbled");
    assert.match(await doctor(), /is damaged/);
    cpSync(copy, folder, { recursive: true });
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
