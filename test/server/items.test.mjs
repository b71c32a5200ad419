import { agent, rule, user } from "../support/events.mjs";
import { filesHolding } from "../support/files.mjs";
import { assert, test } from "../support/suite.mjs";
import { inForce, partsOf, texts, World } from "../support/world.mjs";

const ids = (items) => items.map(({ id }) => id);

test("repeats return the existing item or task, even within one call", async () => {
  const chat = await new World().tracking([user("Old")]);
  const batch = [user("New  text", { replaces: ["t1.1"] }), user("Other"), user(" New\ntext ")];
  assert.deepEqual(ids(await chat.record(...batch)), ["t1.2", "t1.3", "t1.2"]);
  assert.deepEqual(ids(await chat.record(...batch)), ["t1.2", "t1.3", "t1.2"]);
  const again = await chat.ok("start", { title: "The task", items: [user("Other")] });
  assert.deepEqual([again.task.id, ids(again.items)], ["t1", ["t1.2", "t1.3"]]);
});

test("a batch is checked whole before any of it is written, across rules and task", async () => {
  const chat = await new World().tracking();
  await chat.refused("not_found", "record", {
    items: [rule("A rule"), user("Fine"), user("Bad", { replaces: ["t1.9"] })],
  });
  await chat.refused("not_found", "record", {
    items: [user("Fine"), user("Bad", { replaces: ["p9"] })],
  });
  await chat.refused("not_found", "record", { items: [user("Bad", { replaces: ["t2.1"] })] });
  await chat.refused("not_found", "start", {
    title: "Second",
    items: [rule("A rule"), user("Bad", { replaces: ["p9"] })],
  });
  const { items, tasks } = await chat.ok("show", { history: true });
  assert.deepEqual([items, tasks.length], [[], 1]);
});

test("an item goes through done, reopened and accepted, and history keeps each step", async () => {
  const chat = await new World().tracking([user("Tests pass", { kind: "criterion" })]);
  await chat.update("t1.1", "done", "agent");
  assert.match(await chat.compact(), /"Tests pass" \(met, awaiting the user: it must still hold/);
  await chat.updateWith({ id: "t1.1", status: "open", basis: "user", note: "Two still fail" });
  assert.match(await chat.compact(), /"Tests pass"$/m);
  await chat.update("t1.1", "accepted");
  await chat.update("t1.1", "accepted");
  assert.deepEqual(await chat.items(), []);
  const [{ history }] = await chat.items({ history: true });
  assert.deepEqual(
    history.map(({ change, note }) => note ?? change),
    ["recorded", "done", "Two still fail", "accepted"],
  );
});

test("asking again for what was done or dropped puts it back in force, and only there", async () => {
  const goal = user("Run the tests", { kind: "goal" });
  const chat = await new World().tracking([goal]);
  await chat.update("t1.1", "done", "agent");
  assert.equal((await chat.record(goal))[0].status, "open");
  await chat.update("t1.1", "dropped");
  assert.equal((await chat.record(goal))[0].id, "t1.2");
  assert.deepEqual(partsOf(await chat.compact()), { inForce: ["Run the tests"], ended: [] });
  assert.match(
    await chat.refusedUpdate("bad_status", { id: "t1.1", status: "open", basis: "user" }),
    /same as t1\.2/,
  );
});

test("a stale correction is pointed to the current item, and a reason can be corrected", async () => {
  const chat = await new World().tracking([user("Use MySQL")]);
  await chat.record(user("Use Postgres", { why: "speed", replaces: ["t1.1"] }));
  assert.match(
    await chat.refused("bad_status", "record", {
      items: [user("Use SQLite", { replaces: ["t1.1"] })],
    }),
    /replaced by t1\.2/,
  );
  await chat.record(user("Use Postgres", { why: "licence", replaces: ["t1.2"] }));
  assert.deepEqual(
    (await chat.items()).map(({ id, why }) => [id, why]),
    [["t1.3", "licence"]],
  );
});

test("show searches, and its pages give every item and task once, even with writes in between", async () => {
  const chat = await new World().tracking([rule("Ünïcode RULE")]);
  await chat.record(
    ...Array.from({ length: 230 }, (_, n) =>
      user(`Item ${n}`, { why: n === 7 ? "battery life" : undefined }),
    ),
  );
  assert.deepEqual(texts(await chat.items({ query: "LIFE battery" })), ["Item 7"]);
  assert.deepEqual(texts(await chat.items({ query: "ünïcode" })), ["Ünïcode RULE"]);
  const first = await chat.ok("start", { task: "t1" });
  await chat.update("t1.1", "dropped");
  assert.deepEqual(
    [first.items.length, (await chat.ok("show", { cursor: first.next })).items[0].id],
    [50, "t1.51"],
  );
  assert.equal(new Set(ids(await chat.items({ history: true }))).size, 231);
  for (let task = 2; task <= 30; task++) await chat.ok("start", { title: `Task ${task}` });
  const page = await chat.ok("show");
  const rest = await chat.ok("show", { cursor: page.next });
  assert.deepEqual(
    [new Set(ids([...page.tasks, ...rest.tasks])).size, rest.items, rest.next],
    [30, [], undefined],
  );
});

test("close gives the open criteria, and start reopens the task", async () => {
  const chat = await new World().tracking([
    user("Met", { kind: "criterion" }),
    user("Unmet", { kind: "criterion" }),
    user("Keep the API"),
  ]);
  await chat.update("t1.1", "done", "agent");
  assert.deepEqual(texts((await chat.ok("close")).items), ["Unmet"]);
  await chat.refused("no_task", "close");
  assert.deepEqual((await chat.ok("show")).tasks, []);
  await chat.ok("start", { task: "t1" });
  assert.deepEqual(inForce(await chat.compact()), ["Keep the API", "Unmet", "Met"]);
  await chat.refused("not_found", "start", { task: "t9" });
});

test("forgetting an item removes its words from every file, and its id is not reused", async () => {
  const world = new World();
  const secret = user("Codename BLUEBIRD", { why: "BLUEBIRD is new" });
  const chat = await world.tracking([secret]);
  await chat.updateWith({
    id: "t1.1",
    status: "dropped",
    basis: "user",
    note: "BLUEBIRD is off",
  });
  await chat.record(user("Keep the API"), secret);
  assert.deepEqual((await chat.ok("forget", { id: "t1.3" })).erased, ["t1.1", "t1.3"]);
  assert.deepEqual(filesHolding(world.data, "BLUEBIRD"), []);
  await chat.refused("not_found", "forget", { id: "t1.3" });
  assert.deepEqual(ids(await chat.record(user("Next"))), ["t1.4"]);
});

test("forgetting names other items that hold the same words", async () => {
  const world = new World();
  await world.tracking([agent("About BLUEBIRD")]);
  const chat = await world.tracking([user("BLUEBIRD")]);
  assert.match((await chat.ok("forget", { id: "t2.1" })).warnings[0], /also in t1\.1/);
});

test("forgetting a task removes its title, items and pending items", async () => {
  const world = new World();
  const chat = await world.tracking([user("BLUEBIRD item"), rule("BLUEBIRD rule")], {
    title: "BLUEBIRD",
    elicits: false,
  });
  assert.deepEqual((await chat.ok("forget", { id: "t1" })).erased, ["t1", "t1.1", "t1.2"]);
  assert.deepEqual(filesHolding(world.data, "BLUEBIRD"), []);
  assert.equal((await (await world.chat()).ok("start", { title: "Next" })).task.id, "t2");
  await chat.refused("no_task", "record", { items: [user("More")] });
});

test("credentials are masked in every text field before anything is written", async () => {
  const world = new World();
  const key = `ghp_${"a1B2".repeat(9)}`;
  const pem = [
    "-----BEGIN RSA PRIVATE",
    `KEY-----\n${"a1B2\n".repeat(600)}-----END RSA PRIVATE KEY-----`,
  ].join(" ");
  const chat = await world.tracking(
    [user(`Use ${key}`, { why: `${key} works` }), rule(`Sign with ${pem} always`)],
    {
      title: `Rotate ${key}`,
    },
  );
  const reply = await chat.updateWith({
    id: "t1.1",
    status: "dropped",
    basis: "user",
    note: `${key} leaked`,
  });
  assert.match(reply.warnings[0], /credential/);
  assert.deepEqual(
    [filesHolding(world.data, "a1B2"), texts(await chat.items())],
    [[], ["Sign with [masked] always"]],
  );
});

test("several items of one call may replace the same item, and a retry revives nothing", async () => {
  const chat = await new World().tracking([user("Plan only")]);
  const replaces = ["t1.1"];
  const batch = [
    user("Plan only"),
    user("Go ahead", { replaces }),
    user("Edit only src/", { replaces }),
    rule("Tabs", { replaces }),
  ];
  for (let round = 0; round < 2; round++) {
    assert.deepEqual(ids(await chat.record(...batch)), ["t1.1", "t1.2", "t1.3", "p1"]);
    assert.deepEqual(partsOf(await chat.compact()), {
      inForce: ["Tabs", "Go ahead", "Edit only src/"],
      ended: ["Plan only"],
    });
  }
});

test("a withdrawn ban says that it was a ban, and finished work does not crowd it out", async () => {
  const chat = await new World().tracking([user("Redis", { kind: "rejected" })]);
  await chat.update("t1.1", "dropped");
  for (const { id } of await chat.record(
    ...Array.from({ length: 25 }, (_, n) => user(`Goal ${n}`, { kind: "goal" })),
  ))
    await chat.update(id, "accepted");
  assert.match(
    await chat.compact(),
    /this chat\n- t1\.1 "Redis" \(no longer ruled out: dropped\)\n- t1\.26 /,
  );
});

test("forgetting a task takes its pending rule changes along, and names copies of its items", async () => {
  const world = new World();
  await world.tracking([rule("Tabs"), user("In both")]);
  const chat = await world.tracking([user("In both")], { elicits: false });
  await chat.updateWith({ id: "p1", status: "dropped", basis: "user", note: "BLUEBIRD" });
  assert.match((await chat.ok("forget", { id: "t2" })).warnings[0], /also in t1\.1/);
  assert.deepEqual(
    [filesHolding(world.data, "BLUEBIRD"), (await world.ok("show", "--json")).rules[0].pending],
    [[], undefined],
  );
});

test("a rule with a secret is kept, and the value masked", async () => {
  const world = new World();
  const chat = await world.tracking([
    rule("Always use this token for staging: 9fK2mQ7xLp4ZtR8vNw3B"),
  ]);
  assert.deepEqual(
    [inForce(await chat.compact()), filesHolding(world.data, "9fK2mQ")],
    [["Always use this token for staging: [masked]"], []],
  );
});

test.run();
