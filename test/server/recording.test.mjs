// Context, amendments, several changes in one call, questions and renaming.

import { agent, goal, rule, user } from "../support/events.mjs";
import { filesHolding, tree } from "../support/files.mjs";
import { assert, test } from "../support/suite.mjs";
import { inForce, texts, World, YES } from "../support/world.mjs";

test("context is folded, masked, shown before the quote, and tells items apart", async () => {
  const chat = await new World().tracking();
  const items = await chat.record(
    user("smaller", { context: " the\nwatermark " }),
    user("smaller", { context: "the logo, password=swordfish" }),
  );
  assert.deepEqual(
    items.map(({ context }) => context),
    ["the watermark", "the logo, password=[masked]"],
  );
  assert.match(
    await chat.compact(),
    /^- t1\.1 constraint \[context: "the watermark"\]: "smaller"$/m,
  );
  assert.deepEqual(texts(await chat.items({ query: "watermark" })), ["smaller"]);
  await chat.refused("bad_arguments", "record", {
    items: [user("x", { context: "y".repeat(301) })],
  });
});

test("an amendment holds with its item, and ends and returns with it", async () => {
  const chat = await new World().tracking([user("In red, after blur"), user("Other")]);
  const amendment = user("on submit", { amends: "t1.1" });
  assert.deepEqual(
    [(await chat.record(amendment))[0].id, (await chat.record(amendment))[0].id],
    ["t1.3", "t1.3"],
  );
  assert.match(
    await chat.compact(),
    /after blur"\n {2}- t1\.3 constraint that amends t1\.1 and wins over it: "on submit"\n- t1\.2/,
  );
  assert.equal((await chat.record(user("on change", { replaces: ["t1.3"] })))[0].amends, "t1.1");
  await chat.update("t1.1", "dropped");
  assert.deepEqual(inForce(await chat.compact()), ["Other"]);
  await chat.refusedUpdate("bad_status", { id: "t1.4", status: "open", basis: "user" });
  await chat.refused("bad_status", "record", { items: [user("late", { amends: "t1.1" })] });
  await chat.update("t1.1", "open");
  assert.deepEqual(inForce(await chat.compact()), ["In red, after blur", "on change", "Other"]);
});

test("amending takes the authority that replacing does", async () => {
  const chat = await new World().tracking([user("Keep the API"), agent("A guess")]);
  await chat.refused("needs_user", "record", { items: [agent("except v1", { amends: "t1.1" })] });
  await chat.refused("bad_arguments", "record", {
    items: [user("x", { amends: "t1.1", replaces: ["t1.1"] })],
  });
  await chat.record(user("but only on Mondays", { amends: "t1.2" }));
  await chat.refusedUpdate("needs_user", { id: "t1.2", status: "dropped", basis: "agent" });
});

test("an amendment of a rule is a rule, and needs the user's yes", async () => {
  const world = new World();
  const chat = await world.tracking([rule("Tabs"), rule("Other")]);
  chat.answer = { action: "decline" };
  const [{ id, confirmed }] = await chat.record(user("except in YAML", { amends: "p1" }));
  assert.deepEqual([id, confirmed], ["t1.1", false]);
  assert.match(chat.asked[1].message, /amending p1/);
  assert.deepEqual(inForce(await chat.compact()), ["Tabs", "Other", "except in YAML"]);
  assert.deepEqual(inForce((await world.chat()).greeting), ["Tabs", "Other"]);
  await world.ok("confirm", "t1.1");
  chat.answer = YES;
  await chat.update("p1", "dropped");
  assert.deepEqual(inForce(await chat.compact()), ["Other"], "a drop takes the amendment along");
});

test("one call adds and updates, all or nothing, and says what it stored", async () => {
  const world = new World();
  const chat = await world.tracking([user("Plan only"), goal("Ship it"), rule("Tabs")]);
  const updates = [
    { id: "t1.1", status: "dropped", basis: "user", note: "go ahead" },
    { id: "t1.2", status: "done", basis: "agent" },
    { id: "p1", status: "dropped", basis: "user" },
  ];
  const before = tree(world.data);
  await chat.refused("not_found", "record", {
    items: [user("New")],
    updates: [...updates, { id: "p9", status: "done" }],
  });
  await chat.refused("bad_arguments", "record", { updates: [{ id: "t1.1" }] });
  assert.deepEqual(tree(world.data), before);
  const { items, updated } = await chat.ok("record", { items: [user("New")], updates });
  assert.deepEqual(texts(items), ["New"]);
  assert.deepEqual(
    updated.map(({ status, note, confirmed }) => [status, note, confirmed]),
    [
      ["dropped", "go ahead", undefined],
      ["done", undefined, undefined],
      ["dropped", undefined, true],
    ],
  );
  const again = await chat.ok("record", {
    updates: [{ id: "t1.2", status: "done", note: "in PR 7" }],
  });
  assert.equal(again.updated[0].note, "in PR 7", "a note is kept even if the status is the same");
});

test("the agent may mark a question as answered", async () => {
  const chat = await new World().tracking([
    agent("Which region?", { kind: "question" }),
    user("Is it legal?", { kind: "question" }),
  ]);
  for (const id of ["t1.1", "t1.2"]) await chat.update(id, "done", "agent");
  const snapshot = await chat.compact();
  assert.match(snapshot, /"Is it legal\?" \(answered\)/);
  assert.doesNotMatch(snapshot, /open question/);
});

test("a chat renames its own task and no other, and so does the command", async () => {
  const world = new World();
  await world.tracking([], { title: "Other" });
  const chat = await world.tracking([user("Keep the API")]);
  await chat.refused("bad_arguments", "start", { task: "t1", title: "Mine" });
  assert.deepEqual((await chat.ok("start", { task: "t2", title: "Export" })).task, {
    id: "t2",
    title: "Export",
  });
  assert.equal(await chat.prompt(), "");
  await world.ok("rename", "t2", "CSV export");
  assert.match(await chat.prompt(), /task t2 "CSV export"/);
});

test("errors and warnings name a tool as Codex's model must call it", async () => {
  const chat = await new World().chat();
  assert.match(
    await chat.refused("no_task", "record", { items: [user("x")] }),
    /call mcp__intent_loop__intent_start\(/,
  );
});

test("statements that masking makes look alike stay apart, and a retry still adds nothing", async () => {
  const world = new World();
  const chat = await world.tracking([user("The password is Winter2031!")]);
  const correction = user("The password is Spring2032!", { replaces: ["t1.1"] });
  for (const _ of ["first", "retry"]) assert.equal((await chat.record(correction))[0].id, "t1.2");
  assert.equal((await chat.record(user("The password is Autumn2033!")))[0].id, "t1.3");
  assert.deepEqual(filesHolding(world.data, "203!"), []);
  await chat.refused("bad_arguments", "record", { items: [user("x", { exact: true })] });
});

test("an amendment's words can take the place of the whole item", async () => {
  const drop = { id: "t1.1", status: "dropped", basis: "user" };
  for (const call of [
    { items: [user("Only Node 22", { replaces: ["t1.1"] })] },
    { items: [user("Only Node 22")], updates: [drop] },
  ]) {
    const chat = await new World().tracking([user("Support Node 18 and 20")]);
    await chat.record(user("Only Node 22", { amends: "t1.1" }));
    await chat.ok("record", call);
    await chat.ok("record", call);
    assert.deepEqual(texts(await chat.items()), ["Only Node 22"]);
  }
});

test("an item with very many amendments is restored if there is room", async () => {
  const chat = await new World().tracking([user("Never touch production")]);
  const amendment = (n) =>
    user(`Except table ${n}, ${"read only, ".repeat(9)}`, { amends: "t1.1" });
  await chat.record(...Array.from({ length: 32 }, (_, n) => amendment(n)));
  assert.match(await chat.compact(), /Never touch production.*Except table 31,/s);
});

test.run();
