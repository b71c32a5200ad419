import {
  appendFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  statSync,
  utimesSync,
} from "node:fs";
import { join } from "node:path";
import { crowdedProject } from "../support/crowded.mjs";
import { goal, rule, user } from "../support/events.mjs";
import { put, tree } from "../support/files.mjs";
import { until } from "../support/runtimes.mjs";
import { assert, test } from "../support/suite.mjs";
import { inForce, World } from "../support/world.mjs";

const diskUse = (world) => Object.values(tree(join(world.data, "store"))).join("").length;
const numbered = (from, to) =>
  Array.from({ length: to - from }, (_, n) =>
    user(`Requirement ${10_000 + from + n} ${"x".repeat(200)}`),
  );

test("a task takes 5,000 items under a memory cap, in linear space, and clearly refuses more", async () => {
  const world = new World();
  const chat = await world.tracking([], { flags: ["--max-old-space-size=96"] });
  await chat.record(...numbered(0, 1000));
  const atThousand = diskUse(world);
  // The command line adds the bulk in one write, where a chat would take 200.
  const bulk = numbered(1000, 4999).map(({ text }) => `- ${text}`);
  await world.ok("import", "--yes", put(join(world.base, "bulk.md"), bulk.join("\n")));
  assert.ok(diskUse(world) < 5.5 * atThousand);
  assert.ok(atThousand < 1000 * 420);
  assert.match(
    await chat.refused("too_many_items", "record", { items: numbered(4999, 5001) }),
    /at most 5000.*new task/,
  );
  assert.equal((await chat.record(...numbered(4999, 5000)))[0].id, "t1.5000");
  assert.equal((await chat.record(...numbered(0, 1)))[0].id, "t1.1");
  await chat.ok("forget", { id: "t1.2" });
  assert.equal((await chat.record(user("Room again")))[0].id, "t1.5001");
  assert.match(await chat.compact(), /Not shown: 49\d\d more/);
});

test("a candidate log is bounded, and what the chat has seen survives the cut", async () => {
  const world = new World();
  const chat = await world.tracking([user("Keep the API")]);
  const log = join(world.data, "candidates", readdirSync(join(world.data, "candidates"))[0]);
  const repeatLast = (times) =>
    appendFileSync(log, `\n${readFileSync(log, "utf8").trim().split("\n").at(-1)}\n`.repeat(times));
  await chat.prompt();
  repeatLast(10_000);
  await chat.ok("start", { task: "t1" });
  assert.equal(await chat.prompt(), "");
  assert.ok(statSync(log).size <= 24_000);
  await chat.hook("stop");
  repeatLast(500);
  await chat.hook("stop");
  chat.turn = "the 500th continuation";
  assert.equal((await chat.record(user("Unprompted")))[0].basis, "agent");
  await chat.hook("stop");
  repeatLast(10_000);
  await chat.connect();
  await until(() => statSync(log).size <= 24_000, "a starting server to trim the log");
  assert.equal((await chat.record(user("Still unprompted")))[0].basis, "agent");
});

test("candidates and failure traces expire after 30 idle days; links and pauses do not", async () => {
  const world = new World();
  const [linked, paused] = [await world.tracking([user("Keep the API")]), await world.chat()];
  await paused.ok("pause", { paused: true });
  for (const hook of ["stop", "stop", "session-end"]) await world.hook(hook, "");
  const [young, old] = ["Stop", "SessionEnd"].map((event) =>
    join(world.data, "failures", `${event}.json`),
  );
  const age = (file, days) =>
    utimesSync(file, ...Array(2).fill(new Date(Date.now() - days * 86_400_000)));
  for (const file of Object.keys(tree(world.data))) age(join(world.data, file), 31);
  age(young, 29);
  const server = await world.server();
  await until(() => !existsSync(old));
  await server.close();
  assert.deepEqual(world.candidates(), []);
  assert.ok(existsSync(young));
  assert.deepEqual(
    [inForce(await linked.start("resume")), await paused.start("resume")],
    [["Keep the API"], ""],
  );
});

test("a pending rule costs its own size, and hooks have nothing of it once its task is closed", async () => {
  const world = new World();
  const list = Array.from({ length: 100 }, (_, n) => `- Rule ${n} ${"x".repeat(50)}`).join("\n");
  await world.ok("import", "--project", "--yes", put(join(world.base, "list.md"), list));
  const forHooks = () =>
    readFileSync(world.fileOf("rules"), "utf8").trim().split("\n").slice(0, -1).join("").length;
  const before = forHooks();
  const chat = await world.tracking([rule("Pending")], { elicits: false });
  assert.ok(forHooks() - before < 400, `it added ${forHooks() - before} bytes`);
  await chat.ok("close");
  assert.equal(forHooks(), before);
  await chat.ok("start", { task: "t1" });
  assert.ok(inForce(await chat.compact()).includes("Pending"), "it is back with its task");
});

test("among 150 tasks with a pending rule each, a chat gets its own rule and no other", async () => {
  const world = await crowdedProject(300, 150, { word: "規則 😀" });
  const chat = await world.chat();
  const pendingIn = (snapshot) => inForce(snapshot).filter((text) => text.startsWith("Pending"));
  assert.deepEqual(pendingIn(chat.greeting), [], "a chat with no task has none");
  for (const number of [1, 99, 150]) {
    await chat.ok("start", { task: `t${number}` });
    assert.deepEqual(pendingIn(await chat.compact()), [`Pending 規則 😀 ${number}`]);
  }
});

test("the log of uses is bounded, and many chats on one task push no other out", async () => {
  const world = new World();
  await world.tracking([], { title: "Earlier" });
  const chat = await world.tracking([], { title: "Later" });
  await chat.prompt();
  const log = world.usesLog();
  const last = JSON.parse(readFileSync(log, "utf8").trim().split("\n").at(-1));
  for (let other = 0; other < 500; other++)
    appendFileSync(log, `\n${JSON.stringify({ ...last, chat: `chat ${other}` })}\n`);
  await world.maintain();
  assert.ok(statSync(log).size < 400, "one entry for each task is left");
  assert.match((await world.chat()).greeting, /- t2 "Later"\n- t1 "Earlier"/);
});

test("an item with 300 changes still fits a page, and says how many are left out", async () => {
  const chat = await new World().tracking([goal("Ship it")]);
  const updates = Array.from({ length: 100 }, (_, n) => ({
    id: "t1.1",
    status: n % 2 ? "open" : "done",
    note: "x".repeat(400),
  }));
  for (const _ of [1, 2, 3]) await chat.ok("record", { updates });
  const page = await chat.ok("show", { history: true });
  assert.ok(JSON.stringify(page).length < 15_000, "the page is small");
  assert.equal(page.items[0].history.length + page.items[0].earlierChanges, 301);
});

test.run();
