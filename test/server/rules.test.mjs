import { cpSync, renameSync } from "node:fs";
import { join } from "node:path";
import { agent, rule, user } from "../support/events.mjs";
import { DIST, filesHolding, scratch } from "../support/files.mjs";
import { DENO, DENO_ENV, RUNTIMES, run, until } from "../support/runtimes.mjs";
import { assert, test } from "../support/suite.mjs";
import { inForce, partsOf, World, YES } from "../support/world.mjs";

const NO = { action: "cancel" };
const inNewChat = async (world) => inForce((await world.chat()).greeting);

test("a confirmed rule needs no task, and reaches running chats once and new ones at the start", async () => {
  const world = new World();
  const [chat, running] = [await world.chat(), await world.chat()];
  await chat.refused("no_task", "record", {
    items: [rule("Never force-push"), user("For a task")],
  });
  const { items, confirm } = await chat.ok("record", {
    items: [rule("Never force-push"), rule("Tabs")],
  });
  assert.deepEqual(
    [items[0].id, items[0].scope, items[0].pending, confirm],
    ["p1", "project", undefined, undefined],
  );
  await chat.record(rule("Tabs"));
  assert.equal(chat.asked.length, 1);
  assert.match(chat.asked[0].message, /Never force-push.*Tabs/s);
  assert.deepEqual(chat.asked[0].requestedSchema.required, ["p1", "p2"]);
  assert.deepEqual(
    [await inNewChat(world), inForce(await running.prompt())],
    Array(2).fill(["Never force-push", "Tabs"]),
  );
  assert.deepEqual([await running.prompt(), await chat.prompt()], ["", ""]);
});

for (const answer of [
  NO,
  { action: "decline" },
  { action: "accept", content: { confirm: false } },
  { action: "accept", content: {} },
]) {
  test(`after ${JSON.stringify(answer)} a rule is pending, and in force in this task only`, async () => {
    const world = new World();
    const [chat, other] = [await world.tracking(), await world.tracking()];
    chat.answer = answer;
    assert.equal((await chat.record(rule("Never force-push")))[0].pending, true);
    assert.deepEqual(inForce(await chat.compact()), ["Never force-push"]);
    assert.deepEqual(
      [await inNewChat(world), await other.prompt(), await other.items()],
      [[], "", []],
    );
  });
}

for (const runtime of RUNTIMES) {
  test(`on ${runtime}, the confirm command in the reply works from any folder`, async () => {
    const world = new World({ runtime, data: `${scratch()}/it's a #path` });
    const chat = await world.chat({ elicits: false });
    const { confirm, screen } = await chat.ok("record", {
      items: [rule("Never force-push"), rule("Tabs")],
    });
    assert.ok(screen.includes(confirm));
    const PATH = [process.execPath, DENO].map((path) => path.replace(/\/[^/]+$/, "")).join(":");
    assert.equal(
      (await run("/bin/sh", ["-c", confirm], { cwd: scratch(), env: { PATH, ...DENO_ENV } }))
        .status,
      0,
    );
    assert.deepEqual(await inNewChat(world), ["Never force-push", "Tabs"]);
  });
}

test("a rule that is pending in a chat passes to the task that it starts", async () => {
  const world = new World();
  const chat = await world.chat({ elicits: false });
  await chat.record(rule("Tabs"));
  assert.deepEqual(inForce(await chat.compact()), ["Tabs"]);
  await chat.ok("start", { title: "Billing" });
  const next = await world.chat();
  assert.deepEqual(
    (await next.ok("start", { task: "t1" })).items.map(({ id }) => id),
    ["p1"],
  );
  assert.deepEqual([inForce(await next.compact()), next.asked], [["Tabs"], []]);
});

const CHANGES = {
  replacing: {
    act: (chat) => chat.record(rule("Spaces", { replaces: ["p1"] })),
    here: ["Spaces"],
    after: ["Spaces"],
  },
  dropping: { act: (chat) => chat.update("p1", "dropped"), here: [], after: [] },
  accepting: { act: (chat) => chat.update("p1", "accepted"), here: [], after: [] },
  "replacing with a task item": {
    act: (chat) => chat.record(user("Spaces", { replaces: ["p1"] })),
    here: ["Spaces"],
    after: [],
  },
};

for (const [name, { act, here, after }] of Object.entries(CHANGES)) {
  test(`${name}: a rule changes for other chats only on the user's yes`, async () => {
    const world = new World();
    const chat = await world.tracking([rule("Tabs")]);
    chat.answer = NO;
    await act(chat);
    assert.match(chat.asked[1].message, /"Tabs"/);
    assert.deepEqual(
      [partsOf(await chat.compact()), await inNewChat(world)],
      [{ inForce: here, ended: ["Tabs"] }, ["Tabs"]],
    );
    chat.answer = YES;
    await act(chat);
    assert.deepEqual(await inNewChat(world), after);
  });
}

test("reopening a dropped rule needs a yes too, and dropping a pending replacement restores the old rule", async () => {
  const world = new World();
  const chat = await world.tracking([rule("Tabs"), rule("No TODOs")]);
  await chat.update("p2", "dropped");
  chat.answer = NO;
  await chat.update("p2", "open");
  await chat.record(rule("Spaces", { replaces: ["p1"] }));
  await chat.update("p3", "dropped");
  assert.deepEqual(
    [inForce(await chat.compact()), await inNewChat(world)],
    [["Tabs", "No TODOs"], ["Tabs"]],
  );
});

test("a task item can become a rule, and a confirmed rule takes no new reason unasked", async () => {
  const world = new World();
  const chat = await world.tracking([user("Tabs here")]);
  await chat.record(rule("Tabs everywhere", { replaces: ["t1.1"] }));
  assert.match(
    (await chat.ok("record", { items: [rule("Tabs everywhere", { why: "SMUGGLED" })] }))
      .warnings[0],
    /reason for p1 was not changed/,
  );
  assert.deepEqual(partsOf(await chat.compact()), {
    inForce: ["Tabs everywhere"],
    ended: ["Tabs here"],
  });
  assert.deepEqual(filesHolding(world.data, "SMUGGLED"), []);
});

test("an agent's rule is never put to the user or shown to other chats, and an agent cannot end a rule", async () => {
  const world = new World();
  const chat = await world.tracking([rule("Ship weekly", { kind: "goal" })]);
  await chat.record(agent("A guess", { scope: "project" }));
  for (const status of ["done", "dropped"])
    await chat.refused("needs_user", "update", { id: "p1", status, basis: "agent" });
  assert.equal(chat.asked.length, 1);
  assert.doesNotMatch((await world.chat()).greeting, /guess|Not shown/);
});

test("forgetting a rule that is in force needs the user's yes", async () => {
  const world = new World();
  const chat = await world.tracking([rule("BLUEBIRD")]);
  chat.answer = NO;
  assert.match(await chat.refused("not_confirmed", "forget", { id: "p1" }), /cli\.mjs'? forget p1/);
  assert.deepEqual(await inNewChat(world), ["BLUEBIRD"]);
  chat.answer = YES;
  await chat.ok("forget", { id: "p1" });
  assert.deepEqual(filesHolding(world.data, "BLUEBIRD"), []);
});

test("while a question is open the server keeps serving, and a yes covers only what was asked", async () => {
  const world = new World();
  const chat = await world.tracking([rule("Tabs")]);
  let reply;
  chat.answer = new Promise((resolve) => (reply = resolve));
  const waiting = chat.record(rule("Harmless"));
  await until(() => chat.asked.length === 2);
  chat.answer = NO;
  await chat.record(rule("Harmless", { replaces: ["p1"] }));
  reply(YES);
  assert.deepEqual([(await waiting)[0].pending, await inNewChat(world)], [true, ["Tabs"]]);
});

test("a cancelled call gets no reply; then, or if the client leaves, the rule stays pending", async () => {
  const chat = await new World({ runtime: "node" }).tracking();
  chat.answer = undefined;
  chat.call("record", { items: [rule("One")] });
  await until(() => chat.asked.length === 1);
  chat.peer.send({ method: "notifications/cancelled", params: { requestId: 3 } });
  const waiting = chat.record(rule("Two"));
  await until(() => chat.asked.length === 2);
  chat.peer.close();
  assert.equal((await waiting)[0].pending, true);
  assert.equal(await chat.peer.exited, 0);
  assert.deepEqual(
    chat.peer.messages.filter(({ id }) => id === 3),
    [],
    "no reply to the cancelled call",
  );
  assert.deepEqual(inForce(await chat.compact()), ["One", "Two"]);
});

test("words that move between a task and the rules are not listed as ended", async () => {
  const chat = await new World().tracking([user("Tabs"), rule("No TODOs")]);
  await chat.record(rule("Tabs", { replaces: ["t1.1"] }), user("No TODOs", { replaces: ["p1"] }));
  assert.deepEqual(partsOf(await chat.compact()), { inForce: ["Tabs", "No TODOs"], ended: [] });
});

test("a confirm command confirms its own chat's change, and a bare one refuses to choose", async () => {
  const world = new World();
  await world.ok("add", "--project", "Never force-push");
  const [a, b] = [
    await world.tracking([], { elicits: false }),
    await world.tracking([], { elicits: false }),
  ];
  const { confirm } = await a.update("p1", "dropped");
  await b.record(rule("Force-push freely", { replaces: ["p1"] }));
  assert.match(
    (await world.cli(["confirm", "p1"])).stderr,
    /--for t1 \(dropped\), --for t2 \(replaced by p2\)/,
  );
  assert.equal((await run("/bin/sh", ["-c", confirm])).status, 0);
  assert.deepEqual(await inNewChat(world), []);
});

test("a rule pending in two tasks ends in one without a question, and is not the other's to forget", async () => {
  const world = new World();
  const [a, b] = [await world.tracking(), await world.tracking()];
  a.answer = b.answer = NO;
  for (const chat of [a, b]) await chat.record(rule("Tabs"));
  const { item, confirm } = await a.update("p1", "dropped");
  assert.deepEqual(
    [item.status, confirm, a.asked.length, await a.items()],
    ["dropped", undefined, 1, []],
  );
  await a.refused("not_confirmed", "forget", { id: "p1" });
  assert.deepEqual([inForce(await a.compact()), inForce(await b.compact())], [[], ["Tabs"]]);
});

test("a chat that continues a task can replace its pending rule in the same call", async () => {
  const world = new World();
  await world.tracking([rule("Tabs")], { elicits: false });
  await (await world.chat()).ok("start", {
    task: "t1",
    items: [rule("Spaces", { replaces: ["p1"] })],
  });
  assert.deepEqual(await inNewChat(world), ["Spaces"]);
});

test("confirming does not double a rule that is in force", async () => {
  const world = new World();
  const chat = await world.tracking([rule("Tabs")]);
  await chat.update("p1", "dropped");
  chat.answer = NO;
  await chat.update("p1", "open");
  await world.ok("add", "--project", "Tabs");
  assert.match((await world.cli(["confirm", "p1"])).stderr, /same as p2/);
  assert.deepEqual(await inNewChat(world), ["Tabs"]);
});

test("several rules in one form are answered one by one", async () => {
  const world = new World();
  const chat = await world.tracking();
  chat.answer = { action: "accept", content: { p1: false, p2: true } };
  const { items, confirm } = await chat.ok("record", { items: [rule("Tabs"), rule("No TODOs")] });
  assert.deepEqual(
    [items.map(({ confirmed }) => confirmed), await inNewChat(world)],
    [[false, true], ["No TODOs"]],
  );
  assert.match(confirm, / confirm p1 --for t1 /);
});

test("no half confirmation leaves the old and the new rule in force unremarked", async () => {
  const world = new World();
  await world.ok("add", "--project", "Tabs");
  await world.tracking([rule("Spaces", { replaces: ["p1"] })], { elicits: false });
  assert.match(
    (await world.cli(["confirm", "p2", "--for", "t9"])).stderr,
    /not pending in t9.*--for t1/,
  );
  assert.match(await world.ok("replace", "p2", "Four spaces"), /Also changed: p1 .*replaced by p3/);
  assert.deepEqual(await inNewChat(world), ["Four spaces"]);
  assert.match(await world.ok("reopen", "p1"), /p3, which replaced p1, is in force too/);
  const chat = await world.tracking([user("Old")]);
  await chat.record(user("New", { replaces: ["t2.1"] }));
  assert.match(
    (await chat.update("t2.1", "open")).warnings[0],
    /t2\.2, which replaced t2\.1, is in force too/,
  );
});

test("a backup of the rules alone takes nothing unconfirmed along", async () => {
  const [world, other] = [new World(), new World()];
  await world.ok("add", "--project", "Tabs");
  await (await world.tracking([rule("Pending")], { elicits: false })).update("p1", "dropped");
  const { stdout: input } = await world.cli(["export", "--json", "--project"]);
  assert.doesNotMatch(input, /Pending|proposals/);
  await other.cli(["import", "--yes", "-"], { input });
  assert.deepEqual(partsOf(await (await other.tracking()).compact()), {
    inForce: ["Tabs"],
    ended: [],
  });
});

test("the confirm command is short, and still works after an upgrade has deleted the old folder", async () => {
  const plugins = join(scratch(), "plugins");
  const version = (name) => join(plugins, "cache", "intent-loop", "intent-loop", name);
  cpSync(DIST, join(version("0.9.0"), "dist"), { recursive: true });
  const world = new World({
    dist: join(version("0.9.0"), "dist"),
    data: join(plugins, "data", "intent-loop-intent-loop"),
  });
  const chat = await world.tracking([], { elicits: false });
  renameSync(version("0.9.0"), version("0.10.0"));
  const { confirm } = await chat.ok("record", { items: [rule("Tabs")] });
  assert.match(
    confirm.replace(world.data, "DATA"),
    /^node DATA\/cli\.mjs confirm p1 --for t1 --project-id \w{10}$/,
  );
  assert.equal((await run("/bin/sh", ["-c", confirm], { cwd: scratch() })).status, 0);
  world.dist = DIST;
  assert.deepEqual(await inNewChat(world), ["Tabs"]);
});

test.run();
