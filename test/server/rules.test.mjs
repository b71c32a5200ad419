// Confirmed rules, the form, and what becomes of a change that gets no yes.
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
  const { properties, required } = chat.asked[0].requestedSchema;
  assert.match(required.map((name) => properties[name].description).join(), /force-push.*Tabs/);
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

test("a task is started for a pending item, and keeps it when it is given a name", async () => {
  const world = new World();
  const chat = await world.chat({ elicits: false });
  await chat.record(rule("Tabs"));
  assert.deepEqual(inForce(await chat.compact()), ["Tabs"]);
  assert.doesNotMatch((await world.chat()).greeting, /Tabs/);
  assert.equal((await chat.ok("start", { title: "Billing" })).task.id, "t1");
  const next = await world.chat();
  assert.equal((await next.ok("start", { task: "t1" })).items[0].pending, true);
  assert.deepEqual([inForce(await next.compact()), next.asked], [["Tabs"], []]);
});

const CHANGES = {
  replacing: [
    (chat) => chat.say("Spaces", user("Spaces", { replaces: ["p1"] })),
    ["Tabs", "Spaces"],
    ["Spaces"],
  ],
  amending: [
    (chat) => chat.say("Not in YAML", user("Not in YAML", { amends: "p1" })),
    ["Tabs", "Not in YAML"],
    ["Tabs", "Not in YAML"],
  ],
  dropping: [(chat) => chat.update("p1", "dropped"), ["Tabs"], []],
  accepting: [(chat) => chat.update("p1", "accepted"), ["Tabs"], []],
};

for (const [name, [act, here, after]] of Object.entries(CHANGES)) {
  test(`${name}: a confirmed rule changes only on a yes, even with proof`, async () => {
    const world = new World();
    const chat = await world.tracking([rule("Tabs")]);
    chat.answer = NO;
    const { warnings, confirm } = await act(chat);
    assert.match(chat.asked[1].message, /"Tabs"/);
    assert.ok(warnings[0].endsWith(confirm));
    const snapshot = await chat.compact();
    assert.deepEqual(
      [partsOf(snapshot), await inNewChat(world)],
      [{ inForce: here, ended: [] }, ["Tabs"]],
    );
    assert.equal(/t1\.1 constraint that wins over p1 in this task/.test(snapshot), here.length > 1);
    chat.answer = YES;
    await act(chat);
    assert.deepEqual([await inNewChat(world), inForce(await chat.compact())], [after, after]);
  });

  test(`${name}: the command in the reply does what got no yes`, async () => {
    const world = new World();
    const chat = await world.tracking([rule("Tabs")]);
    chat.answer = NO;
    assert.equal((await run("/bin/sh", ["-c", (await act(chat)).confirm])).status, 0);
    assert.deepEqual([await inNewChat(world), inForce(await chat.compact())], [after, after]);
  });
}

test("reopening a rule needs a yes, and dropping a pending correction leaves the rule", async () => {
  const world = new World();
  const chat = await world.tracking([rule("Tabs"), rule("No TODOs")]);
  await chat.update("p2", "dropped");
  chat.answer = NO;
  assert.match((await chat.update("p2", "open")).warnings[0], /p2 stands as it was.* reopen p2/);
  await chat.record(rule("Spaces", { replaces: ["p1"] }));
  await chat.update("t1.1", "dropped");
  assert.deepEqual([inForce(await chat.compact()), await inNewChat(world)], [["Tabs"], ["Tabs"]]);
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
    await chat.refusedUpdate("needs_user", { id: "p1", status, basis: "agent" });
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

test("while a form is open the server keeps serving, and a yes covers only what was asked", async () => {
  const world = new World();
  const chat = await world.tracking([rule("Tabs")]);
  let reply;
  chat.answer = new Promise((resolve) => (reply = resolve));
  const waiting = chat.update("p1", "dropped");
  await until(() => chat.asked.length === 2);
  await chat.record(user("Meanwhile"));
  await world.ok("add", "--amends", "p1", "Four wide");
  reply(YES);
  assert.deepEqual(
    [(await waiting).item.status, await inNewChat(world)],
    ["open", ["Tabs", "Four wide"]],
  );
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

test("words that move to the rules are not listed as ended, and a rule can be kept to one task", async () => {
  const world = new World();
  const chat = await world.tracking([user("Tabs"), rule("No TODOs")]);
  const updates = [{ id: "p1", status: "dropped", basis: "user" }];
  await chat.ok("record", { items: [rule("Tabs"), user("No TODOs")], updates });
  assert.deepEqual(partsOf(await chat.compact()), { inForce: ["Tabs", "No TODOs"], ended: [] });
  assert.deepEqual(await inNewChat(world), ["Tabs"]);
});

test("a chat that continues a task can replace its pending item in the same call", async () => {
  const world = new World();
  await world.tracking([rule("Tabs")], { elicits: false });
  await (await world.chat()).ok("start", {
    task: "t1",
    items: [rule("Spaces", { replaces: ["t1.1"] })],
  });
  assert.deepEqual(await inNewChat(world), ["Spaces"]);
});

test("several rules in one form are answered one by one", async () => {
  const world = new World();
  const chat = await world.tracking();
  chat.answer = { action: "accept", content: { "0001": false, "0002": true } };
  const { items, confirm } = await chat.ok("record", { items: [rule("Tabs"), rule("No TODOs")] });
  assert.deepEqual(
    [items.map(({ confirmed }) => confirmed), await inNewChat(world)],
    [[false, true], ["No TODOs"]],
  );
  assert.match(confirm, / confirm t1\.1 /);
});

test("no half confirmation leaves the old and the new rule in force unremarked", async () => {
  const world = new World();
  await world.ok("add", "--project", "Tabs");
  await world.tracking([rule("Spaces", { replaces: ["p1"] })], { elicits: false });
  assert.match(await world.ok("replace", "t1.1", "Four spaces"), /t1\.2 .*p1; pending/);
  await world.ok("confirm", "t1.2");
  assert.deepEqual(await inNewChat(world), ["Four spaces"]);
  assert.match(await world.ok("reopen", "p1"), /p2, which replaced p1, is in force too/);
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
    /^node DATA\/cli\.mjs confirm t1\.1 --project-id \w{10}$/,
  );
  assert.equal((await run("/bin/sh", ["-c", confirm], { cwd: scratch() })).status, 0);
  world.dist = DIST;
  assert.deepEqual(await inNewChat(world), ["Tabs"]);
});

test("the same words pending in two tasks become one rule, and go when that is lifted", async () => {
  const world = new World();
  const chats = [];
  for (const text of ["Tabs", "tabs."])
    chats.push(await world.tracking([rule(text)], { elicits: false }));
  await world.ok("add", "--project", "Tabs");
  await world.ok("confirm", "t1.1");
  assert.deepEqual(await inNewChat(world), ["Tabs"]);
  await world.ok("drop", "p1");
  for (const chat of chats) assert.deepEqual(inForce(await chat.compact()), []);
});

test("every field of a form fits a small screen, starts at no, and all its parts need a yes", async () => {
  const world = new World();
  const chat = await world.tracking();
  const long = rule("語".repeat(500), { why: "語".repeat(300), context: "語".repeat(300) });
  chat.answer = { action: "accept", content: { "0001": true, "0002": true } };
  const many = Array.from({ length: 9 }, (_, n) => rule(`Rule ${n}`));
  await chat.record(long, ...many);
  const { message, requestedSchema } = chat.asked[0];
  const fields = Object.values(requestedSchema.properties);
  assert.ok(message.length < 80 && fields.every(({ description }) => description.length < 260));
  assert.ok(fields.every((field) => field.default === false));
  assert.equal(
    fields
      .map(({ description }) => description)
      .join()
      .match(/語/g).length,
    1100,
  );
  assert.deepEqual(await inNewChat(world), []);
});

test("promote confirms a rule under its id, or makes one of a task's item, and a no takes nothing away", async () => {
  const world = new World();
  const chat = await world.tracking([user("Own"), user("Stays")]);
  await chat.record(user("but not on CI", { amends: "t1.1" }));
  const { revision } = await chat.say(
    "Yes. No. Open.",
    ...["Yes", "No", "Open"].map((text) => rule(text)),
  );
  chat.answer = { action: "accept", content: { "0001": true, "0002": false, "0004": true } };
  const { promoted, declined, unanswered, warnings } = await chat.ok("record", {
    promote: ["p1", "p2", "p3", "t1.3"],
  });
  assert.match(
    chat.asked[0].requestedSchema.properties["0004"].description,
    /"Own", amended by .*"but not on CI"/,
  );
  assert.deepEqual(
    [promoted.map(({ id, confirmed }) => [id, confirmed]), declined, unanswered],
    [
      [
        ["p1", true],
        ["p4", true],
        ["p5", true],
      ],
      ["p2"],
      ["p3"],
    ],
  );
  assert.match(warnings[0], /can run: .* promote p3/);
  await chat.rewind();
  await chat.ok("sync", { revision });
  const rules = ["Yes", "No", "Open", "Own", "but not on CI"];
  assert.deepEqual(partsOf(await chat.compact()), { inForce: [...rules, "Stays"], ended: [] });
  await chat.ok("close");
  assert.deepEqual([await inNewChat(world), chat.asked.length], [rules, 1]);
});

test("nothing is promoted without the user's yes to those very words", async () => {
  const world = new World();
  const chat = await world.tracking([user("Ask first"), agent("A guess"), user("Gone")]);
  await chat.update("t1.3", "dropped");
  await chat.refused("needs_user", "record", { promote: ["t1.2"], items: [user("Not saved")] });
  await chat.refused("bad_status", "record", { promote: ["t1.3"] });
  await chat.refused("not_found", "record", { promote: ["t1.9"] });
  await chat.ok("record", { promote: ["t1.1"] }, "helper");
  assert.deepEqual(chat.asked, []);
  await world.ok("add", "--amends", "t1.1", "unless");
  chat.peer.answer = async () => {
    await world.ok("drop", "t1.4");
    return YES;
  };
  assert.deepEqual((await chat.ok("record", { promote: ["t1.1"] })).promoted, []);
  assert.deepEqual(await inNewChat(world), []);
});

test("an id whose words have moved acts on the rule, in a chat and at the command line", async () => {
  const world = new World();
  const chat = await world.tracking(["A", "B", "C", "D"].map((text) => user(text)));
  await world.ok("promote", "t1.1", "t1.2", "t1.3", "t1.4");
  assert.equal((await chat.update("t1.1", "dropped")).item.id, "p1");
  await chat.record(user("B2", { replaces: ["t1.2"] }));
  await world.ok("replace", "t1.3", "C2");
  await world.ok("forget", "--yes", "t1.4");
  assert.deepEqual(await inNewChat(world), ["B2", "C2"]);
});

test("an exception to a rule stays in its task, with no form", async () => {
  const world = new World();
  await world.ok("add", "--project", "Ask first");
  const exception = user("lodash is fine for this", { amends: "p1", standing: false });
  const chat = await world.chat();
  await chat.refused("no_task", "record", { items: [exception] });
  const [item] = (await chat.ok("start", { title: "Prototype", items: [exception] })).items;
  assert.deepEqual(
    [item.id, item.context, item.pending, chat.asked],
    ["t1.1", "Ask first", undefined, []],
  );
  await chat.refused("not_found", "record", { items: [{ ...exception, amends: "p9" }] });
  assert.deepEqual(inForce(await chat.compact()), ["Ask first", exception.text]);
  assert.deepEqual(await inNewChat(world), ["Ask first"]);
  const asRule = await chat.ok("record", { items: [{ ...exception, scope: "project" }] });
  assert.equal(asRule.items[0].id, "p2");
});

test.run();
