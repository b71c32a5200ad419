// Every hook run in every suite also checks that its notice holds only ids and counts.
import { goal, rule, user } from "../support/events.mjs";
import { assert, test } from "../support/suite.mjs";
import { inForce, World } from "../support/world.mjs";

test("a turn that changed something says so once, and an ordinary turn says nothing", async () => {
  const world = new World();
  const chat = await world.tracking([user("Plan only"), goal("Ship it")]);
  assert.equal(await chat.stop(), "Intent Loop: started t1; recorded t1.1, t1.2");
  await chat.prompt();
  await chat.record(user("Go ahead", { replaces: ["t1.1"] }));
  await chat.record(user("Keep the API"), rule("Tabs"));
  assert.equal(await chat.stop(), "Intent Loop: ended t1.1; recorded t1.3, p1, t1.4");
  await chat.prompt();
  assert.equal(world.notice, undefined);
  await chat.ok("show");
  await chat.record(user("Keep the API"));
  assert.equal(await chat.stop(), undefined);
  await chat.compact();
  assert.equal(world.notice, "Intent Loop: restored 3 items of t1 and 1 rule");
});

test("with notices off there is none, and the snapshot is given all the same", async () => {
  const world = new World();
  assert.equal(await world.ok("config"), "track asked\nnotices on\n");
  await world.ok("config", "notices", "off");
  const chat = await world.tracking([user("Keep the API")]);
  assert.equal(await chat.stop(), undefined);
  assert.deepEqual([inForce(await chat.compact()), world.notice], [["Keep the API"], undefined]);
});

test("track always changes the instructions, and no hook starts anything", async () => {
  const world = new World();
  const told = async () => (await world.server()).messages[0].result.instructions;
  assert.match(await told(), /only once this chat has a task, or the user invokes/);
  assert.equal((await world.cli(["config", "track", "sometimes"])).status, 2);
  await world.ok("config", "track", "always");
  assert.match(await told(), /record lasting requirements unasked/);
  assert.deepEqual((await (await world.chat()).ok("show")).tasks, []);
});

test.run();
