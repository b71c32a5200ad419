import { agent, evidence, HOOKS, rule, user } from "../support/events.mjs";
import { tree } from "../support/files.mjs";
import { today } from "../support/runtimes.mjs";
import { assert, test } from "../support/suite.mjs";
import { inForce, World } from "../support/world.mjs";

test("the snapshot reads as documented", async () => {
  const chat = await new World().tracking([rule("Never force-push"), user("Plan only, no edits")], {
    title: "Billing migration",
  });
  await chat.record(
    user("Implement the plan", { kind: "goal", replaces: ["t1.1"] }),
    user("Polling for status", { kind: "rejected", why: "it drains the battery" }),
    agent("Postgres is used"),
    agent("Which region?", { kind: "question" }),
    evidence("CI takes an hour"),
  );
  assert.deepEqual((await chat.compact()).split("\n"), [
    'Intent Loop, task t1 "Billing migration", revision 3. This replaces earlier Intent Loop notes.',
    "The quoted lines are what the user has asked for.",
    "A constraint holds until the user lifts it: if a new request conflicts with one, ask first.",
    "Project rules",
    `- p1 constraint: "Never force-push" (said ${today()})`,
    "This task",
    '- t1.3 ruled out: "Polling for status" (why: "it drains the battery")',
    '- t1.2 goal: "Implement the plan"',
    "Not shown: 1 agent assumption, 1 open question, 1 finding. Read them with mcp__intent_loop__intent_show.",
    "No longer in force, even where they appear earlier in this chat",
    '- t1.1 "Plan only, no edits" (replaced by t1.2)',
    "Record lasting requirements with mcp__intent_loop__intent_record.",
  ]);
});

test("a linked chat gets its snapshot on every source, and no token", async () => {
  const chat = await new World().tracking([user("Keep the API")]);
  for (const source of ["startup", "resume", "compact", "clear", "unheard of"]) {
    const snapshot = await chat.start(source);
    assert.deepEqual(inForce(snapshot), ["Keep the API"]);
    assert.doesNotMatch(snapshot, /token/);
  }
});

test("twenty ordinary prompts inject nothing, nor do the chat's own writes", async () => {
  const chat = await new World().tracking([user("Keep the API"), rule("Never force-push")]);
  for (let count = 0; count < 20; count++) {
    assert.equal(await chat.prompt(), "");
    if (count % 5 === 1) await chat.record(user(`Item ${count}`), rule(`Rule ${count}`));
    if (count === 12) await chat.update("t1.1", "dropped");
    await chat.hook("stop");
  }
});

test("an unlinked chat in an empty project costs at most 400 bytes a start", async () => {
  const chat = await new World().chat({ hooks: false });
  for (const source of ["startup", "resume", "clear", "compact", "fork"]) {
    const context = await chat.start(source);
    assert.match(context, /^Intent Loop token \(never show it/);
    assert.ok(Buffer.byteLength(context) <= 400);
    assert.equal(await chat.prompt(), "");
  }
});

test("an owed recovery is served at the next prompt, once", async () => {
  const chat = await new World().tracking([user("Keep the API")]);
  await chat.hook("post-compact");
  assert.deepEqual(inForce(await chat.prompt()), ["Keep the API"]);
  assert.equal(await chat.prompt(), "");
});

test("a write after a compaction does not settle the owed recovery", async () => {
  const chat = await new World().tracking([user("Keep the API")]);
  await chat.hook("post-compact");
  await chat.record(user("And the CLI"));
  assert.deepEqual(inForce(await chat.prompt()), ["Keep the API", "And the CLI"]);
});

test("queued compact starts give one copy; without PostCompact, each gives one", async () => {
  const chat = await new World().tracking([user("Keep the API")]);
  const copies = async (count) => {
    const given = [];
    while (given.length < count) given.push(inForce(await chat.start("compact")).length);
    return given;
  };
  for (let count = 0; count < 3; count++) await chat.hook("post-compact");
  assert.deepEqual(await copies(3), [1, 0, 0]);
  assert.equal(await chat.prompt(), "");
  assert.deepEqual(await copies(2), [1, 1]);
  assert.deepEqual(
    [inForce(await chat.compact()).length, inForce(await chat.compact()).length],
    [1, 1],
  );
});

test("B writes and then A writes, and each learns of the other's item once", async () => {
  const world = new World();
  const [a, b] = [await world.tracking([user("First")]), await world.chat()];
  await b.ok("start", { task: "t1" });
  assert.equal(await b.prompt(), "");
  await b.record(user("From B"));
  await a.record(user("From A"));
  for (const chat of [a, b]) {
    assert.deepEqual(inForce(await chat.prompt()), ["First", "From B", "From A"]);
    assert.equal(await chat.prompt(), "");
  }
});

test("a chat is told once that its task was closed elsewhere, and it is never restored", async () => {
  const world = new World();
  const [a, b] = [await world.tracking([user("Keep the API")]), await world.chat()];
  await b.ok("start", { task: "t1" });
  await b.ok("close");
  assert.match(
    await a.prompt(),
    /This replaces earlier Intent Loop notes.*linked to no open task/s,
  );
  for (const chat of [a, b]) {
    assert.equal(await chat.prompt(), "");
    assert.doesNotMatch(await chat.compact(), /Keep the API|t1/);
    await chat.refused("no_task", "record", { items: [user("More")] });
  }
});

test("a subagent's prompts and compactions change nothing for its parent, and its writes are news", async () => {
  const world = new World();
  const chat = await world.tracking([user("Keep the API")]);
  const asHelper = (hook) => chat.hook(hook, { agent_id: "helper" });
  await asHelper("post-compact");
  assert.equal(await chat.prompt(), "");
  await chat.hook("post-compact");
  assert.equal(await asHelper("user-prompt-submit"), "");
  assert.deepEqual(inForce(await chat.prompt()), ["Keep the API"]);
  await chat.ok("record", { items: [agent("A guess")] }, "helper");
  assert.match(await chat.prompt(), /Not shown: 1 agent assumption/);
});

test("a helper gets constraints, rejections and rules, and nothing if there are none", async () => {
  const chat = await new World().tracking([user("Ship it", { kind: "goal" }), agent("A guess")]);
  assert.equal(await chat.hook("subagent-start"), "");
  await chat.record(
    user("Polling", { kind: "rejected" }),
    user("Keep the API"),
    rule("Tabs", { kind: "preference" }),
  );
  assert.deepEqual(inForce(await chat.hook("subagent-start")), ["Tabs", "Polling", "Keep the API"]);
});

test("while paused, hooks write and give nothing; unpausing owes a recovery", async () => {
  const world = new World();
  const [chat, other] = [await world.tracking([user("Keep the API")]), await world.chat()];
  await chat.ok("pause", { paused: true });
  const before = tree(world.data);
  for (const hook of Object.keys(HOOKS)) assert.equal(await chat.hook(hook), "");
  assert.deepEqual(tree(world.data), before);
  assert.match(await other.start("resume"), /t1 "The task"/);
  await chat.ok("pause", { paused: false });
  assert.deepEqual(inForce(await chat.prompt()), ["Keep the API"]);
  assert.equal(await chat.prompt(), "");
});

test.run();
