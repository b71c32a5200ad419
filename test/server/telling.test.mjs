// What the user and the model are told of a write.
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { agent, rule, user } from "../support/events.mjs";
import { put, scratch } from "../support/files.mjs";
import { assert, test } from "../support/suite.mjs";
import { inForce, World } from "../support/world.mjs";

const NO = { action: "accept", content: { confirm: false } };

test("tell quotes what was recorded or ended, on one short line", async () => {
  const world = new World();
  const chat = await world.tracking([user("plan only")]);
  const items = [user("no new deps", { standing: true }), user("use\ntabs"), agent("Node 22")];
  const updates = [{ id: "t1.1", status: "dropped", basis: "user" }];
  await chat.prompt("no new deps");
  assert.equal(
    (await chat.ok("record", { items, updates })).tell,
    'Intent Loop noted for this repository: "no new deps"; ended: "plan only"; noted: "use tabs"; noted, not as your words: "Node 22".',
  );
  assert.equal((await chat.ok("record", { items })).tell, undefined, "a repeat changes nothing");
  await chat.prompt();
  const many = Array.from({ length: 20 }, (_, at) => user(`${at} ${"long ".repeat(90)}`));
  const { tell } = await chat.ok("record", { items: many });
  assert.ok(tell.length < 400 && tell.endsWith("and 14 more."), tell);
  assert.equal((await chat.ok("forget", { id: "t1.2" })).tell, undefined);
  await world.ok("config", "notices", "off");
  assert.equal((await chat.ok("record", { items: [user("quietly")] })).tell, undefined);
});

test("a rule without a yes is called pending, with a short command where that works", async () => {
  const home = scratch();
  const world = new World({ data: join(home, "plugins/data/intent-loop-intent-loop") });
  const bin = scratch();
  chmodSync(put(join(bin, "intent-loop"), ""), 0o755);
  const asked = async (PATH, text) => {
    world.env = { PATH, CODEX_HOME: home };
    const chat = Object.assign(await world.chat(), { answer: NO });
    return { ...(await chat.ok("record", { items: [rule(text)] })), notice: await chat.stop() };
  };
  const { warnings, tell, notice, confirm } = await asked(bin, "Tabs");
  assert.deepEqual(
    [notice, tell],
    [
      "Intent Loop: started t1; pending t1.1",
      'Intent Loop noted for this task only, until you confirm it as a rule: "Tabs".',
    ],
  );
  assert.match(warnings[0], /can run: intent-loop confirm t1\.1$/);
  assert.match(confirm, /--project-id/, "the field works from any folder");
  assert.match((await asked(scratch(), "Spaces")).warnings[0], /can run: node /);
  await world.ok("confirm", "t1.1");
  assert.deepEqual(inForce((await world.chat()).greeting), ["Tabs"]);
});

test("what was said outranks what was imported, and a write that finds no room warns", async () => {
  const world = new World();
  const lines = Array.from(
    { length: 130 },
    (_, at) => `- Imported rule ${at}: ${"word ".repeat(12)}`,
  );
  await world.ok(
    "import",
    put(join(world.base, "rules.md"), lines.join("\n")),
    "--project",
    "--yes",
  );
  const chat = await world.chat();
  const said = await chat.ok("record", { items: [rule("Said in chat", { kind: "preference" })] });
  await world.ok("add", "--project", "Typed here");
  const held = inForce((await world.chat()).greeting);
  assert.deepEqual(held.slice(-2), ["Typed here", "Said in chat"]);
  assert.match(said.warnings[0], /snapshot is full and will only count p\d\d\./);
  const many = Array.from({ length: 20 }, (_, at) => user(`${at} ${"long ".repeat(95)}`));
  const { warnings } = await chat.ok("start", { title: "Full", items: many });
  assert.match(warnings[0], /snapshot is full and will only count t1\.1, t1\.2/);
});

test("a parent is told to pass changes on, and a helper that delegating is not its job", async () => {
  const world = new World();
  const chat = await world.tracking([user("Do not edit files yourself; delegate")]);
  assert.equal((await chat.ok("record", { items: [user("One")] })).guide, undefined);
  assert.match(
    await chat.hook("subagent-start"),
    /Orders about delegating bind only the main agent/,
  );
  assert.match((await chat.update("t1.2", "dropped")).guide, /Pass any change on/);
  await world.ok("add", "From the command line");
  assert.match(await chat.prompt(), /Pass any change on/);
});

test("every list says which task is a fork's copy", async () => {
  const world = new World();
  const chat = await world.tracking([user("One")]);
  await (await chat.fork()).ok("sync", { revision: chat.revision });
  const { tasks, screen } = await chat.ok("show");
  assert.deepEqual([tasks[0].copyOf, tasks[1].copyOf], [["t1"], undefined]);
  const lists = [screen, await world.ok("show"), (await world.cli(["close"])).stderr];
  for (const list of lists) assert.equal(list.match(/a later fork of t1/g).length, 1);
});

test("help is grouped, and a change of tracking says to restart", async () => {
  const world = new World();
  assert.match(
    await world.ok("--help"),
    /See what holds\n {2}show .*Set up and repair\n.*uninstall/s,
  );
  assert.match(await world.ok("config", "track", "always"), /Restart Codex/);
});

test("two calls in one turn are told in one line, and the next turn starts afresh", async () => {
  const chat = await new World().tracking();
  await chat.record(user("One"));
  assert.equal(
    (await chat.ok("record", { items: [user("Two")] })).tell,
    'Intent Loop noted: "One", "Two".',
  );
  assert.equal((await chat.say("Three", user("Three"))).tell, 'Intent Loop noted: "Three".');
});

test("when the rules are full the oldest give way, and the write names them", async () => {
  const world = new World();
  for (let n = 1; n <= 51; n++) await world.ok("add", "--standing", `Rule ${n} ${"x".repeat(130)}`);
  const chat = await world.chat();
  const newest = `The newest ${"y".repeat(200)}`;
  const { warnings } = await chat.say(newest, rule(newest, { kind: "preference" }));
  const held = inForce((await world.chat()).greeting);
  assert.deepEqual([held.at(-1), held.some((text) => text.startsWith("Rule 1 "))], [newest, false]);
  assert.match(warnings[0], /snapshot is full and will only count p\d\b/);
});

test("a page is short enough for a script to print it whole", async () => {
  const chat = await new World().tracking();
  await chat.record(...Array.from({ length: 40 }, (_, n) => user(`${n} ${"word ".repeat(40)}`)));
  const page = await chat.ok("show");
  assert.ok(JSON.stringify([page, page.screen]).length < 16_000);
  assert.equal((await chat.items()).length, 40);
});

test("the model gets no character that the user cannot see", async () => {
  const hidden = "Be kind\u202e\u{e0041}\u200b\u200d\u200c\u200d\u200c 👩‍💻";
  const world = new World();
  const chat = await world.chat();
  const started = await chat.ok("start", {
    title: hidden,
    items: [user(hidden, { why: hidden, context: hidden })],
  });
  const given = [
    started,
    await chat.ok("show"),
    await chat.compact(),
    await chat.hook("subagent-start"),
    (await world.chat()).greeting,
  ];
  for (const text of given.map((each) => JSON.stringify(each))) {
    assert.doesNotMatch(text, /[\u202e\u{e0041}\u200b]|(?:\u200c|\u200d){3}/u);
    assert.match(text, /u\{202e\}.*👩‍💻/);
  }
});

test.run();
