// What holds after a rewind or a fork when several things meet, and what the reply says of it.
import { join } from "node:path";
import { agent, rule, user } from "../support/events.mjs";
import { put, scratch, tree } from "../support/files.mjs";
import { assert, test } from "../support/suite.mjs";
import { inForce, texts, World } from "../support/world.mjs";

/** Starts a task, lets `act` happen, and rewinds the chat to before that. */
async function rewoundOver(items, act, options) {
  const world = new World();
  const chat = await world.tracking(items, options);
  const { revision } = chat;
  const before = await chat.items();
  await act(chat, world);
  await chat.rewind();
  const { warnings = [], ...reply } = await chat.ok("sync", { revision });
  return {
    world,
    chat,
    before,
    reply,
    said: warnings.join(" "),
    held: inForce(await chat.compact()),
  };
}

test("of two amendments with the same words, the one that was dropped returns", async () => {
  const items = [
    user("A"),
    user("B"),
    ...["t1.1", "t1.2"].map((amends) => user("not on CI", { amends })),
  ];
  const { held } = await rewoundOver(items, (chat) => chat.update("t1.3", "dropped"));
  assert.deepEqual(held, ["A", "not on CI", "B", "not on CI"]);
});

test("a rule said in passing returns if its replacement is undone, and the reply says so", async () => {
  const world = new World();
  const chat = await world.chat();
  const { revision } = await chat.say("Tabs", user("Tabs", { standing: true }));
  await chat.say("Spaces", user("Spaces", { replaces: ["p1"] }));
  await chat.rewind();
  assert.match((await chat.ok("sync", { revision })).warnings[0], /p1 is in force again/);
  assert.deepEqual(inForce((await world.chat()).greeting), ["Tabs"]);
});

test("an item stays ended if the command line has corrected its correction", async () => {
  const { held, said } = await rewoundOver([user("10s")], async (chat, world) => {
    await chat.record(user("20s", { replaces: ["t1.1"] }));
    await world.ok("replace", "t1.2", "30s");
  });
  assert.deepEqual(held, ["30s"]);
  assert.match(said, /t1\.1 stays ended/);
});

test("an item stays ended if a confirmed rule replaced it, and returns if that rule was there before", async () => {
  const replace = (chat) => chat.record(rule("Tabs everywhere", { replaces: ["t1.1"] }));
  assert.deepEqual((await rewoundOver([user("Tabs")], replace)).held, ["Tabs everywhere"]);
  const { held } = await rewoundOver([user("Tabs"), rule("Tabs everywhere")], replace);
  assert.deepEqual(held, ["Tabs everywhere", "Tabs"]);
});

test("an item that another writer has said anew returns once, and not if they have since dropped it", async () => {
  for (const [dropsIt, expected] of [
    [false, ["Tabs"]],
    [true, []],
  ]) {
    const { held } = await rewoundOver([user("Tabs")], async (chat, world) => {
      await chat.update("t1.1", "dropped");
      await world.ok("add", "Tabs");
      if (dropsIt) await world.ok("drop", "t1.2");
    });
    assert.deepEqual(held, expected);
  }
});

test("another writer's amendment of an undone item stands alone, and the reply says so", async () => {
  const { held, said } = await rewoundOver([], async (chat, world) => {
    await chat.record(user("Deploy daily"));
    await world.ok("add", "--amends", "t1.1", "Never on Fridays");
  });
  assert.deepEqual(held, ["Never on Fridays"]);
  assert.match(said, /t1\.2 now stands alone/);
});

test("a reason, a link and a guess all return exactly", async () => {
  const items = [agent("Postgres", { why: "I saw pg" }), user("Old"), user("Kept")];
  const { chat, before } = await rewoundOver(items, (each) =>
    each.record(
      user("Postgres", { why: "we pay for it" }),
      user("Kept", { why: "new", replaces: ["t1.2"] }),
    ),
  );
  assert.deepEqual(await chat.items(), before);
});

test("a refused start in a fork changes nothing, and the sync still copies the task", async () => {
  const world = new World();
  const parent = await world.tracking([user("Keep the API")]);
  const fork = await parent.fork();
  const before = tree(world.data);
  await fork.refused("not_found", "start", { task: "t9" });
  assert.deepEqual(tree(world.data), before);
  assert.equal((await fork.ok("sync", { revision: parent.revision })).task.id, "t2");
});

for (const syncsFirst of [true, false]) {
  test(`a fork of a cleared chat changes its own copy of the carried task${syncsFirst ? ", after a sync" : ""}`, async () => {
    const world = new World();
    await world.tracking([user("Keep the API"), user("Tabs")]);
    const cleared = await world.chat({ source: "clear" });
    const fork = await cleared.fork();
    if (syncsFirst) await fork.ok("sync", { revision: 1 });
    assert.match((await fork.update("t1.1", "dropped")).warnings.join(), /own copy of t1/);
    if (!syncsFirst) await fork.ok("sync", { revision: 1 });
    assert.deepEqual(
      [inForce(await fork.compact()), inForce(await cleared.compact())],
      [["Tabs"], ["Keep the API", "Tabs"]],
    );
  });
}

test("a fork from before the task had a name keeps the item that was pending then", async () => {
  const parent = await new World().chat({ elicits: false });
  await parent.record(rule("Tabs"));
  const { revision } = parent;
  await parent.ok("start", { title: "Later", items: [rule("Past the cut")] });
  const fork = await parent.fork();
  assert.equal((await fork.ok("sync", { revision })).task.title, "Untitled");
  assert.deepEqual(inForce(await fork.compact()), ["Tabs"]);
  assert.deepEqual(inForce(await parent.compact()), ["Tabs", "Past the cut"]);
});

test("a rewind over the start of a task leaves it open for a chat that has joined it", async () => {
  const world = new World();
  const [chat, other] = [await world.tracking(), await world.chat()];
  await other.ok("start", { task: "t1" });
  await chat.rewind();
  assert.equal((await chat.ok("sync", {})).task, null);
  assert.equal((await other.record(user("Still here")))[0].id, "t1.1");
});

test("a rewind over a pause undoes it with the items, or says that it is still on", async () => {
  const both = await rewoundOver([user("Kept")], async (chat) => {
    await chat.record(user("Removed"));
    await chat.ok("pause", { paused: true });
  });
  assert.deepEqual(both.held, ["Kept"]);
  assert.match(both.said, /is on again/);
  const unsure = await rewoundOver([user("Kept")], (chat) => chat.ok("pause", { paused: true }));
  assert.match(unsure.said, /still paused.*Tell the user/);
});

test("a clock that steps back hides nothing from a rewind or a fork", async () => {
  const world = new World();
  const chat = await world.tracking([user("Kept")]);
  const { revision } = chat;
  await chat.record(user("Removed"));
  world.hoursAhead = -2 / 60;
  const [synced, early] = [await chat.fork(), await chat.fork()];
  assert.deepEqual(texts((await synced.ok("sync", { revision })).items), ["Kept"]);
  await early.record(user("Own"));
  assert.deepEqual(texts((await early.ok("sync", { revision })).items), ["Kept", "Own"]);
  await chat.rewind();
  assert.deepEqual((await chat.ok("sync", { revision })).undone, ["t1.2"]);
});

test("if a full disk kept the hook from noting a rewind, the reply says that it cannot tell", async () => {
  const world = new World();
  const chat = await world.tracking([user("Kept")]);
  const { revision } = chat;
  await chat.record(user("Removed"));
  const event = {
    session_id: chat.id,
    cwd: chat.cwd,
    source: "resume",
    transcript_path: `/r-${chat.id}_2.jsonl`,
  };
  const fault = { code: "ENOSPC", only: "^writeFile", times: 9 };
  assert.match(await world.hook("session-start", event, { fault }), /intent_sync/);
  const { screen } = await chat.ok("sync", { revision });
  assert.match(screen, /cannot tell/);
  assert.doesNotMatch(screen, /Nothing had to be undone/);
});

test("the revision that /clear gave is accepted after its task was closed", async () => {
  const world = new World();
  await (await world.tracking([user("One")])).record(user("Two"));
  const chat = await world.chat({ source: "clear" });
  await world.ok("close");
  await chat.ok("start", { title: "Next", items: [user("Removed")] });
  await chat.rewind();
  await chat.ok("sync", { revision: Number(chat.greeting.match(/revision (\d+)/)[1]) });
  assert.deepEqual(inForce(await chat.compact()), []);
});

test("a goal turn cannot stop the user's items by closing, pausing, forgetting or leaving", async () => {
  const chat = await new World().tracking([user("Keep the API")]);
  Object.assign(chat, { turn: "unprompted", meta: { turn_trigger: "goal" } });
  const calls = {
    close: {},
    pause: { paused: true },
    forget: { id: "t1.1" },
    start: { title: "Other" },
  };
  for (const [tool, args] of Object.entries(calls)) await chat.refused("needs_user", tool, args);
  assert.deepEqual(inForce(await chat.compact()), ["Keep the API"]);
});

test("forgetting an amended item ends and names its amendments, and later calls work", async () => {
  const chat = await new World().tracking([
    user("No docs"),
    user("Except the README", { amends: "t1.1" }),
    user("Old"),
  ]);
  assert.match((await chat.ok("forget", { id: "t1.1" })).warnings[0], /dropped: t1\.2/);
  await chat.record(user("Except the README", { replaces: ["t1.3"] }));
  assert.deepEqual(
    (await chat.items()).map(({ id, amends }) => [id, amends]),
    [["t1.4", undefined]],
  );
});

test("a sentence in two Unicode forms is one item, in a call and in a file", async () => {
  const [composed, decomposed] = ["NFC", "NFD"].map((form) =>
    "Giữ nguyên hệ thống".normalize(form),
  );
  const world = new World();
  const chat = await world.tracking([user(composed), user(decomposed)]);
  await world.ok("import", "--yes", put(join(scratch(), "list.md"), `- ${decomposed}`));
  assert.deepEqual(texts(await chat.items()), [composed]);
});

test("a backup whose amendments form a circle is refused", async () => {
  const [world, other] = [new World(), new World()];
  await world.tracking([user("A"), user("B", { amends: "t1.1" })]);
  const backup = await world.ok("export", "--json");
  backup.tasks[0].items[0].amends = "t1.2";
  const { status, stderr } = await other.cli(["import", "--yes", "-"], {
    input: JSON.stringify(backup),
  });
  assert.equal(status, 1);
  assert.match(stderr, /form a circle/);
});

test("an unexpected error in the server leaves its code for doctor", async () => {
  const world = new World();
  const breaks =
    "data:text/javascript,String.prototype.toWellFormed = () => { throw new RangeError('private') }";
  const server = await world.server({
    flags: ["--import", breaks],
    args: ["--project", world.project],
  });
  await world.keyed();
  const { error } = await server.request("tools/call", {
    name: "intent_start",
    arguments: { title: "x" },
  });
  assert.match(error.message, /doctor/);
  assert.match((await world.cli(["doctor"])).stdout, /failed unexpectedly .*\(RangeError\)/);
  assert.doesNotMatch(JSON.stringify(tree(world.data)), /private/);
});

test("a path that holds a tool's name stays as it is in a warning", async () => {
  const world = new World({ data: join(scratch(), "intent_loop", "intent_show") });
  const { warnings, confirm } = await (await world.chat({ elicits: false })).ok("record", {
    items: [rule("Tabs")],
  });
  assert.ok(confirm.includes(world.data) && warnings[0].endsWith(confirm));
});

test.run();
