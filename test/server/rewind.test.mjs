// Rewinds, forks and side chats. The same happens in
// the real Codex in test/codex.
import { rule, user } from "../support/events.mjs";
import { folder } from "../support/files.mjs";
import { assert, test } from "../support/suite.mjs";
import { inForce, partsOf, texts, World, YES } from "../support/world.mjs";

const NO = { action: "decline" };

test("until it syncs, a rewound chat is given no item and no revision, only the request", async () => {
  const world = new World();
  const chat = await world.tracking([user("Keep the API")]);
  const { revision } = chat;
  await chat.record(user("Drop the old table"), user("Say this twice"));
  const given = [await chat.rewind(), await chat.prompt(), await chat.start("resume")];
  for (const context of given) {
    assert.match(context, /intent_sync/);
    assert.deepEqual(inForce(context), []);
  }
  assert.equal(await chat.hook("subagent-start"), "");
  const early = await chat.ok("record", { items: [user("After the cut"), user("Say this twice")] });
  assert.equal(early.revision, undefined);
  assert.match(early.warnings.join(), /intent_sync/);
  const { items, undone } = await chat.ok("sync", { revision });
  assert.deepEqual(
    [texts(items), undone],
    [["Keep the API", "Say this twice", "After the cut"], ["t1.2"]],
  );
  assert.deepEqual((await chat.ok("sync", {})).undone, [], "repeating it is safe");
  assert.deepEqual(
    [await chat.prompt(), partsOf(await chat.start("resume"))],
    ["", { inForce: texts(items), ended: [] }],
  );
  const { undone: flag, history } = (await chat.items({ history: true }))[1];
  assert.deepEqual([flag, history.map(({ change }) => change)], [true, ["recorded", "undone"]]);
});

test("rules said in passing, their endings and pending items are undone, and confirmed rules stay", async () => {
  const world = new World();
  const chat = await world.tracking([rule("Tabs"), rule("No TODOs")]);
  const { revision } = await chat.say("Ask first", user("Ask first", { standing: true }));
  await chat.say("Removed", user("Removed", { standing: true }));
  await chat.update("p3", "dropped");
  chat.answer = NO;
  await chat.record(rule("Spaces", { replaces: ["p1"] }));
  chat.answer = YES;
  await chat.record(rule("Confirmed"));
  await chat.update("p2", "dropped");
  await chat.rewind();
  await chat.ok("sync", { revision });
  assert.deepEqual(partsOf(await chat.compact()), {
    inForce: ["Tabs", "Ask first", "Confirmed"],
    ended: ["No TODOs"],
  });
});

test("a chat without a task can rewind over a rule, and over its first one", async () => {
  const chat = await new World().chat();
  const { revision } = await chat.say("Kept", rule("Kept"));
  await chat.say("Removed", rule("Removed"));
  await chat.ok("start", { title: "Removed too" });
  await chat.rewind();
  assert.equal((await chat.ok("sync", { revision })).task, null);
  assert.deepEqual(inForce(await chat.start("resume")), ["Kept"]);
  await chat.rewind();
  assert.deepEqual((await chat.ok("sync", {})).rules, []);
});

test("a rewind goes back over a rename, a check, a close and another task", async () => {
  const world = new World();
  const chat = await world.tracking([user("Of the first")], { title: "First" });
  const { revision } = chat;
  await chat.ok("start", { task: "t1", title: "Renamed" });
  await chat.updateWith({ id: "t1.1", check: "met", note: "seen" });
  await chat.ok("close");
  await chat.ok("start", { title: "Second", items: [user("Of the second")] });
  await chat.rewind();
  assert.deepEqual((await chat.ok("sync", { revision })).task, { id: "t1", title: "First" });
  const { tasks, items } = await chat.ok("show");
  assert.deepEqual([tasks.length, texts(items), items[0].check], [1, ["Of the first"], undefined]);
});

test("a rewind over linking after /clear carries the task again", async () => {
  const world = new World();
  await world.tracking([user("Keep the API")]);
  const chat = await world.chat({ source: "clear" });
  await chat.update("t1.1", "dropped");
  await chat.rewind();
  assert.equal(
    (await chat.ok("sync", { revision: Number(chat.greeting.match(/revision (\d+)/)[1]) })).task,
    null,
  );
  assert.match(await chat.prompt(), /applies only if.*This task\n.*Keep the API/s);
});

test("with no revision and no word from Codex on compactions, the last one seen counts", async () => {
  const chat = await new World().tracking([user("Before")]);
  await chat.compact();
  await chat.record(user("After"));
  await chat.rewind();
  assert.deepEqual(texts((await chat.ok("sync")).items), ["Before"]);
});

test("a resume, an odd transcript name or a chat that stored nothing is no rewind", async () => {
  const world = new World();
  assert.doesNotMatch(await (await world.chat()).rewind(), /intent_sync/);
  const chat = await world.tracking([user("Keep the API")]);
  for (const transcript of [undefined, null, 7, "", "/elsewhere/other.jsonl"]) {
    chat.transcript = transcript;
    assert.deepEqual(inForce(await chat.start("resume")), ["Keep the API"], `${transcript}`);
    await chat.prompt();
    assert.equal((await chat.record(user("Keep the API")))[0].basis, "user");
  }
  await chat.ok("sync", {});
  assert.deepEqual(
    texts(await chat.items()),
    ["Keep the API"],
    "a sync that nobody asked for undoes nothing",
  );
});

test("a fork that calls another tool first gets its copy then, under the ids that it knows", async () => {
  const parent = await new World().tracking([user("Plan only"), rule("Pending")], {
    elicits: false,
  });
  const { revision } = parent;
  await parent.record(user("Past the cut"), rule("Pending past the cut"));
  const fork = await parent.fork({ source: "startup" });
  await parent.record(user("After the fork"));
  const { items, warnings } = await fork.ok("record", {
    items: [user("Go ahead", { replaces: ["t1.1"] })],
  });
  assert.deepEqual(items[0].replaces, ["t2.1"]);
  assert.match(warnings.join(), /own copy of t1, named t2.*intent_sync/s);
  await fork.ok("sync", { revision });
  assert.deepEqual(inForce(await fork.compact()), ["Go ahead", "Pending"]);
  assert.deepEqual(inForce(await parent.compact()), [
    "Plan only",
    "Pending",
    "Past the cut",
    "Pending past the cut",
    "After the fork",
  ]);
});

test("a fork can share its parent's task on request, and then makes no copy", async () => {
  const parent = await new World().tracking([user("Keep the API")]);
  const fork = await parent.fork();
  const { task, warnings } = await fork.ok("start", { task: "t1", items: [user("From the fork")] });
  assert.deepEqual([task.id, warnings, (await fork.ok("show")).tasks.length], ["t1", undefined, 1]);
  assert.deepEqual(inForce(await parent.prompt()), ["Keep the API", "From the fork"]);
});

test("a fork does not revive a task that the person closed", async () => {
  const world = new World();
  const parent = await world.tracking([user("Keep the API")]);
  await world.ok("close");
  assert.equal((await (await parent.fork()).ok("sync", { revision: parent.revision })).task, null);
});

test("a side chat reads its parent's task, and cannot change it or make one", async () => {
  const world = new World();
  const side = await (await world.tracking([user("Keep the API"), rule("Tabs")])).fork({
    transcript: null,
  });
  assert.deepEqual(texts(await side.items()), ["Keep the API", "Tabs"]);
  assert.match(await side.refused("no_task", "record", { items: [user("More")] }), /side chat/);
  await side.refused("no_task", "start", { title: "Mine" });
  await world.ok("add", "--project", "Later");
  assert.doesNotMatch(
    side.greeting + (await side.prompt()),
    /earlier Intent Loop notes|no open task/,
  );
});

test("a revision from a snapshot does not undo what came before that compaction", async () => {
  const world = new World();
  const chat = await world.tracking([user("In A")]);
  const [a, b] = [chat.cwd, folder(world.base, "b")];
  chat.cwd = b;
  await chat.prompt();
  chat.meta = { window: 0 };
  await chat.ok("start", { title: "B", items: [user("In B")] });
  chat.cwd = a;
  assert.match(await chat.compact(), /revision 1\./);
  chat.meta = { window: 1 };
  await chat.prompt();
  await chat.rewind();
  await chat.ok("sync", { revision: 1 });
  chat.cwd = b;
  assert.deepEqual(inForce(await chat.compact()), ["In B"]);
});

test("a fork has the command line's changes from before it", async () => {
  const world = new World();
  const parent = await world.tracking([user("Drop the old table")]);
  await world.ok("drop", "t1.1");
  await world.ok("add", "--task", "t1", "Back up first");
  const { items } = await (await parent.fork()).ok("sync", { revision: parent.revision });
  assert.deepEqual(texts(items), ["Back up first"]);
});

test("a fork copies this project's task, though its parent last wrote in another", async () => {
  const world = new World();
  const parent = await world.tracking([user("In A")]);
  parent.cwd = folder(world.base, "b");
  await parent.prompt();
  await parent.ok("start", { title: "B", items: [user("In B")] });
  parent.cwd = world.project;
  await parent.prompt();
  const { items } = await (await parent.fork()).ok("sync", { revision: parent.revision });
  assert.deepEqual(texts(items), ["In A"]);
});

test("a fork of a chat with no task of its own making inherits its pending items", async () => {
  const parent = await new World().chat({ elicits: false });
  await parent.record(rule("Tabs"));
  const fork = await parent.fork();
  await fork.ok("sync", { revision: parent.revision });
  assert.deepEqual(inForce(await fork.compact()), ["Tabs"]);
});

test("in a fork, the id of a parent's later item does not stand for one of its own", async () => {
  const parent = await new World().tracking([user("One")]);
  const fork = await parent.fork();
  await fork.ok("sync", { revision: parent.revision });
  await parent.record(user("The parent's"));
  await fork.record(user("The fork's"));
  await fork.ok("forget", { id: "t1.2" });
  assert.deepEqual(texts(await fork.items()), ["One", "The fork's"]);
});

test("a chat's revisions go on rising after its task is forgotten", async () => {
  const chat = await new World().tracking([user("One")]);
  await chat.record(user("Two"));
  await chat.ok("forget", { id: "t1" });
  const { revision } = chat;
  await chat.prompt();
  await chat.ok("start", { title: "New", items: [user("Drop the old table")] });
  await chat.rewind();
  await chat.ok("sync", { revision });
  assert.deepEqual(inForce(await chat.compact()), []);
});

test("a rewind over a link leaves each pending item in its own task", async () => {
  const world = new World();
  const first = await world.tracking([user("Keep the API"), rule("For t1")], { elicits: false });
  await first.ok("close");
  const chat = await world.chat({ elicits: false });
  await chat.record(rule("For the chat"));
  const { revision } = chat;
  await chat.prompt();
  await chat.ok("start", { task: "t1" });
  await chat.rewind();
  await chat.ok("sync", { revision });
  assert.deepEqual(inForce(await chat.compact()), ["For the chat"]);
  await first.prompt();
  await first.ok("start", { task: "t1" });
  assert.deepEqual(inForce(await first.compact()), ["Keep the API", "For t1"]);
});

test("a rewind does not revive the amendment of an item that was dropped elsewhere", async () => {
  const world = new World();
  const chat = await world.tracking([user("Deploy daily")]);
  await chat.record(user("Twice on Fridays", { amends: "t1.1" }));
  const { revision } = chat;
  await chat.update("t1.2", "dropped");
  await world.ok("drop", "t1.1");
  await chat.rewind();
  assert.deepEqual((await chat.ok("sync", { revision })).items, []);
});

test("naming an item that is pending in the carried task links the chat", async () => {
  const world = new World();
  await world.tracking([user("Keep the API"), rule("Tabs")], { elicits: false });
  const chat = await world.chat({ source: "clear", elicits: false });
  await chat.update("t1.2", "dropped");
  assert.deepEqual(texts(await chat.items()), ["Keep the API"]);
});

test.run();
