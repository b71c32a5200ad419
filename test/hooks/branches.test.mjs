// Which task belongs to the branch and the worktree that a chat is in.
import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { rule, user } from "../support/events.mjs";
import { filesHolding, git, repository } from "../support/files.mjs";
import { assert, test } from "../support/suite.mjs";
import { inForce, World } from "../support/world.mjs";

const cleared = async (world) => (await world.chat({ source: "clear" })).greeting;
const review = (chat) =>
  chat.hook("user-prompt-submit", { transcript_path: `/nowhere/rollout-${randomUUID()}.jsonl` });

/** One chat works on branch A and then on branch B, where it starts a second task. */
async function twoBranches() {
  const world = new World();
  git(repository(world.project), "switch", "-c", "secret-a");
  const chat = await world.tracking([user("Of A")], { title: "A" });
  git(world.project, "switch", "-c", "secret-b");
  await chat.prompt();
  world.hoursAhead = 1;
  await chat.connect();
  await chat.ok("start", { title: "B", items: [user("Of B")] });
  return world;
}

test("back on the first branch, /clear, the offer and the commands take that branch's task", async () => {
  const world = await twoBranches();
  assert.deepEqual(inForce(await cleared(world)), ["Of B"]);
  git(world.project, "switch", "secret-a");
  const greeting = await cleared(world);
  assert.deepEqual(inForce(greeting), ["Of A"]);
  assert.match(greeting, /^- t1 "A"\n- t2 "B"$/m);
  assert.match(await world.ok("export", "--pr"), /^## A/);
  assert.match(await world.ok("add", "More"), /Added to t1/);
  assert.deepEqual(filesHolding(world.data, "secret-"), []);
});

test("a branch with no open task takes the worktree's, and one whose task is too old takes none", async () => {
  const world = await twoBranches();
  git(world.project, "switch", "main");
  assert.deepEqual(inForce(await cleared(world)), ["Of B"]);
  assert.match(await world.ok("export", "--pr"), /^## B/);
  git(world.project, "switch", "secret-a");
  world.hoursAhead = 12.5;
  assert.deepEqual(inForce(await cleared(world)), []);
  await world.ok("close", "t1");
  assert.deepEqual(inForce(await cleared(world)), ["Of B"]);
});

test("a review in a chat that has had no prompt gets the task that /clear would bring, on condition", async () => {
  const world = new World();
  await world.tracking([rule("Tabs"), user("Keep the API")]);
  const brief = await review(await world.chat({ hooks: false }));
  assert.deepEqual(inForce(brief), ["Tabs", "Keep the API"]);
  assert.match(brief, /applies only if/);
  assert.deepEqual(inForce(await review(await world.chat())), ["Tabs"], "it has other work");
  await world.tracking([user("A rival")]);
  assert.deepEqual(inForce(await review(await world.chat({ hooks: false }))), ["Tabs"]);
});

test("a chat that comes from a removed worktree, where no hook could run, is restored once", async () => {
  const world = new World();
  const tree = join(world.base, "tree");
  git(repository(world.project), "worktree", "add", tree);
  const chat = await world.tracking([user("Keep the API")], { cwd: tree });
  git(world.project, "worktree", "remove", tree);
  chat.cwd = world.project;
  assert.deepEqual([inForce(await chat.prompt()), await chat.prompt()], [["Keep the API"], ""]);
});

test.run();
