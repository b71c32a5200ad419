// Erasing an item leaves none of its earlier wordings behind.
import { user } from "../support/events.mjs";
import { filesHolding } from "../support/files.mjs";
import { assert, test } from "../support/suite.mjs";
import { World } from "../support/world.mjs";

test("forgetting a correction erases what it corrected, and the preview names that", async () => {
  const world = new World();
  const chat = await world.tracking([user("The door opens to bluebird"), user("Use tabs")]);
  await world.ok("replace", "t1.1", "The door opens to bluebirds");
  await world.ok("replace", "t1.3", "Ask about the door");
  const { status, stdout } = await world.cli(["forget", "t1.4"]);
  assert.deepEqual([status, stdout.match(/(?<=To erase: )\S+/g)], [3, ["t1.1", "t1.3", "t1.4"]]);
  await world.ok("forget", "t1.4", "--yes");
  assert.deepEqual(filesHolding(world.data, "door"), []);
  assert.match(await chat.compact(), /Use tabs/);
});

test("a rule takes along the wordings that it had in a task", async () => {
  const world = new World();
  const chat = await world.tracking([user("The door opens to bluebird")]);
  await world.ok("promote", "t1.1", "--yes");
  await world.ok("replace", "p1", "Ask about the door");
  assert.deepEqual((await chat.ok("forget", { id: "p2" })).erased.sort(), ["p1", "p2", "t1.1"]);
  assert.match(chat.asked[0].message, /earlier wordings/);
  assert.deepEqual(filesHolding(world.data, "door"), []);
});

test("forgetting an earlier wording leaves the correction in force", async () => {
  const world = new World();
  await world.ok("add", "--project", "The door opens to bluebird");
  await world.ok("replace", "p1", "Ask about the door");
  await world.ok("forget", "p1", "--yes");
  assert.deepEqual(filesHolding(world.data, "bluebird"), []);
  assert.match((await world.chat()).greeting, /Ask about the door/);
});

test("a fork's copy of an earlier wording is named", async () => {
  const world = new World();
  const chat = await world.tracking([user("The door opens to bluebird")]);
  await (await chat.fork()).ok("sync", { revision: chat.revision });
  await world.ok("replace", "t1.1", "Ask first");
  assert.match(await world.ok("forget", "t1.2", "--yes"), /also in t2\.1/);
});

test.run();
