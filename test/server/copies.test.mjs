// A task's item that has a rule's words, or that corrects a rule without the user's yes.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { standing, user } from "../support/events.mjs";
import { assert, test } from "../support/suite.mjs";
import { inForce, World } from "../support/world.mjs";

/** One chat has "Use tabs" in its task, and another then makes those words a rule. */
async function withCopy() {
  const world = new World();
  const owner = await world.tracking([user("Use tabs")]);
  const other = await world.tracking([user("Other work")]);
  const { revision } = other;
  await other.say("Use tabs", standing("Use tabs"));
  return { world, owner, other, revision };
}

test("correcting the task's copy corrects the rule", async () => {
  const { world, owner } = await withCopy();
  await owner.say("Use spaces now", user("Use spaces now", { replaces: ["t1.1"] }));
  assert.deepEqual(inForce(await owner.compact()), ["Use spaces now"]);
  assert.deepEqual(inForce((await world.chat()).greeting), ["Use spaces now"]);
});

test("dropping the task's copy on the command line lifts the rule", async () => {
  const { world, owner } = await withCopy();
  assert.match(await world.ok("drop", "t1.1"), /No longer in force: p1/);
  assert.deepEqual(inForce(await owner.compact()), []);
});

test("a rewind that takes a lifted rule away gives another chat its own item back", async () => {
  const { owner, other, revision } = await withCopy();
  await other.say("Use spaces", standing("Use spaces", { replaces: ["p1"] }));
  assert.deepEqual(inForce(await owner.compact()), ["Use spaces"]);
  await other.rewind();
  await other.ok("sync", { revision });
  assert.deepEqual(inForce(await owner.compact()), ["Use tabs"]);
  assert.deepEqual(inForce(await other.compact()), ["Other work"]);
});

test("a rule that is reopened after a rewind has a date", async () => {
  const { world, other, revision } = await withCopy();
  await other.rewind();
  await other.ok("sync", { revision });
  assert.match(await world.ok("reopen", "p1"), /Use tabs \[said in passing \d{4}-/);
});

/** A confirmed rule, and a correction of it that the user has refused. */
async function withRefusal() {
  const world = new World();
  await world.ok("add", "--project", "Use npm");
  const chat = await world.tracking([user("Keep the API")]);
  chat.answer = { action: "accept", content: { confirm: false } };
  await chat.record(user("Use yarn", { replaces: ["p1"] }));
  return { world, chat };
}

test("words that had no yes go into nothing that others see", async () => {
  const { world, chat } = await withRefusal();
  await chat.record(user("in its newest release", { amends: "t1.2" }));
  const into = await world.cli(["export", "--into", "AGENTS.md"]);
  const pr = await world.cli(["export", "--pr"]);
  for (const text of [readFileSync(join(world.project, "AGENTS.md"), "utf8"), pr.stdout]) {
    assert.match(text, /Use npm/);
    assert.match(text, /Keep the API/);
    assert.doesNotMatch(text, /yarn|newest/);
  }
  for (const { stderr } of [into, pr]) assert.match(stderr, /Left out: 2 pending items/);
  assert.doesNotMatch(await world.ok("show"), /differs/);
});

test("a pending correction is not confirmed beside the rule's newer wording", async () => {
  const { world } = await withRefusal();
  await world.ok("replace", "p1", "Use pnpm");
  const { status, stderr } = await world.cli(["confirm", "t1.2"]);
  assert.deepEqual([status, /replaced by p2/.test(stderr)], [1, true]);
  assert.deepEqual(inForce((await world.chat()).greeting), ["Use pnpm"]);
});

test("a pull request says which rule an exception wins over", async () => {
  const world = new World();
  await world.ok("add", "--project", "Use npm");
  await world.tracking([user("Use yarn", { replaces: ["p1"], standing: false })]);
  assert.match(await world.ok("export", "--pr"), /Use yarn\n +- An exception to the rule: Use npm/);
});

test.run();
