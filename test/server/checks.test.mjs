// Checking the work.
import { agent, criterion, goal, rule, user } from "../support/events.mjs";
import { filesHolding } from "../support/files.mjs";
import { assert, test } from "../support/suite.mjs";
import { World } from "../support/world.mjs";

const checked = (id, check, note = "src/a.js:3") => ({ id, check, note });
const resultsOf = async (chat) => (await chat.items()).map(({ check }) => check?.result);

test("checks are shown as the agent's claim, need evidence, and stay out of the snapshot", async () => {
  const world = new World();
  const chat = await world.tracking([
    user("No logging"),
    criterion("Tests pass"),
    user("No deps"),
    rule("Tabs"),
  ]);
  await chat.refused("bad_arguments", "record", { updates: [{ id: "t1.1", check: "met" }] });
  const updates = [
    checked("t1.1", "broken", "EVIDENCE"),
    { ...checked("t1.2", "met"), status: "done" },
    checked("p1", "met"),
  ];
  const { updated } = await chat.ok("record", { updates });
  assert.deepEqual(
    [updated[0].check.note, updated[1].status, chat.asked.length],
    ["EVIDENCE", "done", 1],
  );
  assert.deepEqual(await resultsOf(chat), ["broken", "met", undefined, "met"]);
  assert.match(
    await world.ok("show"),
    /No logging\n +The agent's check, \d{4}-\d\d-\d\d \d\d:\d\d: broken\. EVIDENCE/,
  );
  assert.doesNotMatch(await chat.compact(), /EVIDENCE|broken/);
  assert.deepEqual(
    await resultsOf(await world.tracking()),
    [undefined],
    "a rule's check belongs to one task",
  );
  const { unchecked, broken } = await chat.ok("close");
  assert.deepEqual({ unchecked, broken }, { unchecked: ["t1.3"], broken: ["t1.1"] });
  assert.match(await world.ok("close", "t1"), /found broken: t1\.1.*Not checked: t1\.3/s);
});

test("a check lapses when its item is amended or reopened", async () => {
  const chat = await new World().tracking([user("Amended"), goal("Reopened"), user("Untouched")]);
  await chat.ok("record", {
    updates: [
      checked("t1.1", "met"),
      { ...checked("t1.2", "met"), status: "done" },
      checked("t1.3", "met"),
    ],
  });
  await chat.prompt();
  await chat.record(user("in part", { amends: "t1.1" }));
  await chat.update("t1.2", "open");
  assert.deepEqual(await resultsOf(chat), [undefined, undefined, "met", undefined]);
});

test("forgetting an item or a rule takes its evidence along", async () => {
  const world = new World();
  const chat = await world.tracking([user("Item"), rule("Rule")]);
  await chat.ok("record", {
    updates: [checked("t1.1", "met", "BLUEBIRD"), checked("p1", "met", "BLUEBIRD")],
  });
  for (const id of ["t1.1", "p1"]) await world.ok("forget", "--yes", id);
  assert.deepEqual(filesHolding(world.data, "BLUEBIRD"), []);
});

test("in a pull request's text, only the user's acceptance ticks a box", async () => {
  const world = new World();
  const items = [
    goal("Ship __it__"),
    criterion("Tests pass"),
    user("No logging"),
    agent("A guess"),
    user("Old"),
    rule("Tabs"),
  ];
  const chat = await world.tracking(items, { title: "Billing" });
  const updates = [
    { id: "t1.1", status: "accepted", basis: "user" },
    { ...checked("t1.2", "met", "12 of 12"), status: "done" },
    checked("t1.3", "broken"),
    { id: "t1.5", status: "dropped", basis: "user" },
  ];
  await chat.ok("record", { updates });
  assert.deepEqual(
    (await world.ok("export", "--pr"))
      .replace(/\d{4}-[\d: -]{11}/g, "TIME")
      .split("\n")
      .filter(Boolean),
    [
      "## Billing",
      "### Goals and criteria",
      "- [x] **Goal:** Ship \\_\\_it\\_\\_",
      "- [ ] **Done when:** Tests pass",
      "  - Marked done, and not yet accepted",
      "  - The agent's check, TIME: **met**. 12 of 12",
      "### Constraints",
      "- **Constraint:** No logging",
      "  - The agent's check, TIME: **broken**. src/a.js:3",
      "### Project rules",
      "- **Constraint:** Tabs",
      "Outside a repository, it cannot be told whether the work has changed since a check.",
    ],
  );
});

test("closing names an accepted criterion that was found broken", async () => {
  const chat = await new World().tracking([criterion("Tests pass")]);
  await chat.update("t1.1", "accepted");
  await chat.updateWith({ id: "t1.1", check: "broken", note: "3 fail" });
  assert.deepEqual((await chat.ok("close")).broken, ["t1.1"]);
});

test("a check from before the cut survives a rewind over a later change", async () => {
  const chat = await new World().tracking([criterion("Tests pass")]);
  await chat.updateWith({ id: "t1.1", check: "broken", note: "3 fail" });
  const { revision } = chat;
  await chat.update("t1.1", "dropped");
  await chat.rewind();
  await chat.ok("sync", { revision });
  assert.deepEqual((await chat.ok("close")).broken, ["t1.1"]);
});

test.run();
