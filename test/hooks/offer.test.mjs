import { rule, user } from "../support/events.mjs";
import { assert, test } from "../support/suite.mjs";
import { inForce, World } from "../support/world.mjs";

const offered = (context) => [...context.matchAll(/^- (t\d+) "/gm)].map(([, id]) => id);
const greet = async (world, source) => (await world.chat({ source })).greeting;

test("a new chat is offered the five newest open tasks, by title only", async () => {
  const world = new World();
  const chat = await world.chat();
  for (let task = 1; task <= 8; task++)
    await chat.ok("start", { title: `Task "${task}"`, items: [user("Secret item")] });
  await chat.ok("close");
  await chat.ok("start", { task: "t1" });
  for (const source of ["startup", "resume", "clear"]) {
    const greeting = await greet(world, source);
    assert.deepEqual(offered(greeting), ["t1", "t7", "t6", "t5", "t4"]);
    assert.match(greeting, /^- t7 "Task \\"7\\""$/m);
    assert.doesNotMatch(greeting, /Secret item/);
  }
});

test("after /clear, the one recent task is given whole and on condition, without linking", async () => {
  const world = new World();
  await world.tracking([user("Keep the API"), rule("Never force-push")]);
  const chat = await world.chat({ source: "clear" });
  assert.deepEqual(inForce(chat.greeting), ["Never force-push", "Keep the API"]);
  assert.match(chat.greeting, /applies only if the user continues that work.*Keep the API/s);
  assert.equal((await chat.ok("show")).task, null);
  assert.deepEqual(inForce(await chat.compact()), ["Never force-push", "Keep the API"]);
  assert.deepEqual(inForce(await greet(world, "startup")), ["Never force-push"]);
});

test("a task is given whole for 12 hours, and offered for 14 days", async () => {
  const world = new World();
  await world.tracking([user("Keep the API")]);
  for (const [hours, items, tasks] of [
    [11.9, 1, 1],
    [12.1, 0, 1],
    [14 * 24 - 1, 0, 1],
    [14 * 24 + 1, 0, 0],
  ]) {
    world.hoursAhead = hours;
    const greeting = await greet(world, "clear");
    assert.deepEqual(
      [inForce(greeting).length, offered(greeting).length],
      [items, tasks],
      `${hours} hours`,
    );
  }
});

test("a prompt counts as use of the chat's present task, and not of its earlier one", async () => {
  const world = new World();
  const chat = await world.tracking([user("Of the first")]);
  await chat.ok("start", { title: "Second", items: [user("Of the second")] });
  await world.tracking([user("Of the third")]);
  world.hoursAhead = 20;
  await chat.prompt();
  const greeting = await greet(world, "clear");
  assert.deepEqual([inForce(greeting), offered(greeting)], [["Of the second"], ["t2", "t3", "t1"]]);
});

test("full rules, a full task, the offer and the token each get their own room", async () => {
  const world = new World();
  const long = (n) => `${n} ${"😀".repeat(495)}`;
  const chat = await world.chat();
  for (let task = 1; task <= 5; task++)
    await chat.ok("start", { title: `${task}${"😀".repeat(79)}` });
  world.hoursAhead = 13;
  const last = await world.tracking([], { title: "😀".repeat(80) });
  for (let n = 0; n < 8; n++) await last.record(user(long(n)), rule(long(n + 10)));
  await last.update("t6.1", "dropped");
  const greeting = await greet(world, "clear");
  assert.match(
    greeting,
    /^- p8 .*Not shown: 4 more.*^- t6\.8 .*Not shown: 4 more.*^No longer in force.*^- t6\.1 .*token/ms,
  );
  assert.equal(offered(greeting).length, 5);
});

test("a scripted review is not linked and gets no task items", async () => {
  const world = new World();
  await world.tracking([user("Keep the API")]);
  const review = await world.chat({ hooks: false });
  assert.doesNotMatch(
    (await review.start("startup")) + (await review.prompt("Review the changes")),
    /Keep the API/,
  );
  assert.equal((await review.ok("show")).task, null);
});

test("after /clear the task prompted last comes back only if it leads by ten minutes, and until it closes", async () => {
  const world = new World();
  const [first] = [
    await world.tracking([user("Of the first")]),
    await world.tracking([user("Of the second")]),
  ];
  for (const [minutes, expected] of [
    [9, []],
    [11, ["Of the first"]],
  ]) {
    world.hoursAhead = minutes / 60;
    await first.prompt();
    assert.deepEqual(inForce(await greet(world, "clear")), expected, `${minutes} minutes`);
  }
  world.hoursAhead = 1;
  await world.ok("add", "--task", "t2", "The command line is no prompt");
  const chat = await world.chat({ source: "clear" });
  assert.deepEqual(inForce(chat.greeting), ["Of the first"]);
  await world.ok("close", "t1");
  assert.match(await chat.prompt(), /linked to no open task/);
  assert.deepEqual(inForce(await chat.compact()), []);
});

test.run();
