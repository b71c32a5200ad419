// What the user says about the repository outlives its task.
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { agent, user } from "../support/events.mjs";
import { filesHolding, folder, put } from "../support/files.mjs";
import { RUNTIMES } from "../support/runtimes.mjs";
import { assert, test } from "../support/suite.mjs";
import { inForce, texts, World } from "../support/world.mjs";

const ASK = "Ask me before you add a dependency";
const standing = (text, more) => user(text, { standing: true, ...more });
const pointers = (context) =>
  context.split("\n").filter((line) => line.includes("intent_show({standing: true})")).length;
const answering = (content) => ({ action: "accept", content });

/** What a new chat is told to read, and then reads. */
async function nextChatGets(world) {
  const chat = await world.chat();
  const items = await chat.items({ standing: true });
  assert.equal(pointers(chat.greeting), items.length ? 1 : 0, "a line only if there is something");
  return texts(items);
}

for (const runtime of RUNTIMES) {
  test(`a chat on other work is sent to the standing items of a closed task (${runtime})`, async () => {
    const world = new World({ runtime });
    const first = await world.tracking([standing(ASK), user("Leave api.ts alone")]);
    await first.record(user("dev tools are fine", { amends: "t1.1" }));
    assert.deepEqual([first.asked, pointers(await first.compact())], [[], 0]);
    first.answer = { action: "cancel" };
    assert.deepEqual((await first.ok("close")).unanswered, ["t1.1"]);
    assert.equal(await first.prompt(), "", "it knows its own items");

    const next = await world.chat();
    assert.deepEqual([pointers(next.greeting), inForce(next.greeting)], [1, []]);
    const { items, guide } = await next.ok("show", { standing: true });
    assert.deepEqual(texts(items), [ASK, "dev tools are fine"]);
    const task = { id: "t1", title: "The task", status: "closed" };
    assert.deepEqual([items[0].task, items[0].scope, items[0].standing], [task, "task", true]);
    assert.match(guide, /"promote":\["t1\.1"\]/);
    await next.ok("start", { title: "Other work" });
    assert.deepEqual([await next.prompt(), pointers(await next.compact())], ["", 1]);
  });
}

test("only the user's live words stand, and only in their own project", async () => {
  const world = new World();
  const chat = await world.tracking([agent("A guess", { standing: true }), user("For this task")]);
  await chat.ok("record", { items: [standing("From a subagent")] }, "helper");
  assert.deepEqual(await nextChatGets(world), []);
  await world.ok("confirm", "t1.1");
  assert.deepEqual(await nextChatGets(world), [], "the yes was to the words, not to their reach");
  await chat.record(standing("For this task"));
  assert.deepEqual(await nextChatGets(world), ["For this task"]);
  assert.equal(pointers((await world.chat({ cwd: folder(world.base, "other") })).greeting), 0);
  await chat.record(user("Corrected", { replaces: ["t1.2"] }));
  assert.deepEqual(await nextChatGets(world), ["Corrected"]);
  await chat.record(user("Corrected", { standing: false }));
  assert.deepEqual(await nextChatGets(world), []);
});

test("a running chat hears when standing items come and go", async () => {
  const world = new World();
  const [first, second] = [await world.tracking(), await world.chat()];
  await first.record(standing(ASK));
  assert.deepEqual([pointers(await second.prompt()), await second.prompt()], [1, ""]);
  await first.update("t1.1", "dropped");
  assert.match(await second.prompt(), /standing items of other tasks no longer hold/);
});

test("any chat can lift, amend or replace one, but no other item of that task", async () => {
  const world = new World();
  await world.tracking([standing("A"), standing("B"), standing("C"), standing("D"), user("Own")]);
  await world.ok("close", "t1");
  const chat = await world.chat();
  await chat.refused("needs_user", "update", { id: "t1.1", status: "dropped" });
  await chat.refused("no_task", "update", { id: "t1.5", status: "dropped", basis: "user" });
  await chat.update("t1.1", "dropped");
  await chat.record(user("but not on CI", { amends: "t1.2" }), user("C2", { replaces: ["t1.3"] }));
  assert.equal(await chat.prompt(), "", "its own changes are no news");
  await chat.ok("start", { title: "Other", items: [user("D2", { replaces: ["t1.4"] })] });
  await chat.refused("not_found", "update", { id: "t1.5", status: "dropped", basis: "user" });
  assert.deepEqual(await nextChatGets(world), ["B", "but not on CI", "C2", "D2"]);
  assert.deepEqual(inForce(await chat.compact()), ["D2"]);
  assert.equal((await world.ok("show", "t1", "--json")).tasks[0].status, "closed");
});

test("a statement that several tasks hold is read once, and lifted in all", async () => {
  const world = new World();
  const first = await world.tracking([standing(ASK), standing("Tabs")]);
  const fork = await first.fork();
  await fork.ok("sync", { revision: first.revision });
  const other = await world.tracking([standing(ASK), standing("Tabs")], { title: "Other" });
  assert.deepEqual(await nextChatGets(world), [ASK, "Tabs"]);
  assert.deepEqual(await other.items({ standing: true }), []);
  await other.update("t3.1", "dropped");
  await world.ok("drop", "t1.2");
  assert.deepEqual([await nextChatGets(world), inForce(await fork.compact())], [[], []]);
});

for (const hasTask of [false, true]) {
  test(`a rewind undoes a lift from a chat ${hasTask ? "with" : "without"} a task`, async () => {
    const world = new World();
    await world.tracking([standing("A"), standing("B"), standing("C")]);
    const chat = hasTask ? await world.tracking([], { title: "Other" }) : await world.chat();
    const { revision } = await chat.update("t1.1", "dropped");
    await chat.prompt();
    await chat.update("t1.2", "dropped");
    await chat.record(user("C2", { replaces: ["t1.3"] }));
    await chat.rewind();
    await chat.ok("sync", { revision });
    assert.deepEqual(await nextChatGets(world), ["B", "C"]);
  });
}

test("a rewind, forget and a restored backup each keep the line true", async () => {
  const world = new World();
  const chat = await world.tracking();
  const { revision } = chat;
  await chat.record(standing("Removed"));
  await chat.rewind();
  await chat.ok("sync", { revision });
  assert.deepEqual(await nextChatGets(world), []);
  await chat.record(standing(ASK));
  const backup = await world.ok("export", "--json");
  const other = new World();
  await other.ok("import", put(join(other.base, "b.json"), JSON.stringify(backup)), "--yes");
  assert.deepEqual([backup.intentLoopBackup, await nextChatGets(other)], [3, [ASK]]);
  await world.ok("forget", "t1", "--yes");
  await other.ok("forget", "--project", "--yes");
  assert.deepEqual([await nextChatGets(world), await nextChatGets(other)], [[], []]);
  assert.deepEqual(filesHolding(world.data, ASK), []);
});

test("a marker that a crash left out is made at the next use", async () => {
  const world = new World();
  const chat = await world.tracking([standing(ASK)]);
  rmSync(join(world.data, "standing"), { recursive: true });
  await chat.record(standing(ASK));
  assert.equal(readdirSync(join(world.data, "standing"), { recursive: true }).length, 2);
  assert.deepEqual(await nextChatGets(world), [ASK]);
});

test("closing asks once about all: a yes makes a rule, a no is final, silence changes nothing", async () => {
  const world = new World();
  const chat = await world.tracking([
    standing("Yes"),
    standing("No"),
    standing("Open"),
    user("Own"),
  ]);
  await chat.record(user("but not on CI", { amends: "t1.1" }));
  chat.answer = answering({ "t1.1": true, "t1.2": false });
  const { promoted, declined, unanswered, tell } = await chat.ok("close");
  assert.deepEqual(Object.keys(chat.asked[0].requestedSchema.properties), ["t1.1", "t1.2", "t1.3"]);
  assert.match(chat.asked[0].message, /"Yes"\n {2}amended by t1\.5 constraint: "but not on CI"/);
  assert.deepEqual([chat.asked.length, declined, unanswered], [1, ["t1.2"], ["t1.3"]]);
  assert.deepEqual([promoted[1].amends, promoted[1].pending], ["p1", undefined]);
  assert.equal(tell, 'Intent Loop kept to its task only: "No"; now a rule: "Yes", "but not on CI"');
  assert.deepEqual(await nextChatGets(world), ["Open"]);

  const next = await world.chat();
  await next.ok("start", { task: "t1" });
  const snapshot = await next.compact();
  assert.deepEqual(inForce(snapshot), ["Yes", "but not on CI", "No", "Open", "Own"]);
  assert.doesNotMatch(snapshot, /No longer in force/);
  assert.deepEqual((await next.ok("record", { promote: ["t1.2"] })).declined, ["t1.2"]);
  assert.deepEqual(next.asked, []);
});

test("another chat offers the form once, and a rewind does not take the yes back", async () => {
  const world = new World();
  await world.tracking([standing(ASK), standing("Tabs")]);
  const chat = await world.tracking([], { title: "Other" });
  const { revision } = chat;
  chat.answer = { action: "decline" };
  const { warnings } = await chat.ok("record", { promote: ["t1.1", "t1.2"] });
  assert.match(warnings[0], /can run: .* promote t1\.1 t1\.2/);
  assert.doesNotMatch((await chat.ok("show", { standing: true })).guide, /promote/);
  assert.deepEqual(await nextChatGets(world), [ASK, "Tabs"]);
  chat.answer = answering({ confirm: true });
  await chat.ok("record", { promote: ["t1.1"] });
  await chat.rewind();
  await chat.ok("sync", { revision });
  assert.deepEqual([inForce(await chat.compact()), await nextChatGets(world)], [[ASK], ["Tabs"]]);
});

test("a yes does not cover what another task added to the same statement", async () => {
  const world = new World();
  const first = await world.tracking([standing(ASK)]);
  const spike = await world.tracking([standing(ASK)], { title: "Spike" });
  await spike.record(user("add whatever you like", { amends: "t2.1" }));
  await world.tracking([standing(ASK)], { title: "Third" });
  first.answer = answering({ confirm: true });
  assert.deepEqual(texts((await first.ok("close")).promoted), [ASK]);
  const left = await (await world.chat()).items({ standing: true });
  assert.deepEqual(
    left.map(({ id }) => id),
    ["t2.1", "t2.2"],
  );
});

test("an exception for one task stays there, and a fork's amendment reaches other chats", async () => {
  const world = new World();
  const first = await world.tracking([standing(ASK)]);
  const exception = user("lodash is fine for this", { amends: "t1.1", standing: false });
  const chat = await world.chat();
  await chat.refused("no_task", "record", { items: [exception] });
  const { items } = await chat.ok("start", { title: "Other", items: [exception] });
  assert.deepEqual([items[0].id, items[0].context], ["t2.1", ASK]);
  assert.deepEqual(await nextChatGets(world), [ASK]);
  const fork = await first.fork();
  await fork.ok("sync", { revision: first.revision });
  await fork.record(user("dev tools are fine", { amends: "t3.1" }));
  assert.ok((await nextChatGets(world)).includes("dev tools are fine"));
});

test("an exception to a rule stays in its task, with no form", async () => {
  const world = new World();
  await world.ok("add", "--project", ASK);
  const exception = user("lodash is fine for this", { amends: "p1", standing: false });
  const chat = await world.chat();
  await chat.refused("no_task", "record", { items: [exception] });
  const { items } = await chat.ok("start", { title: "Prototype", items: [exception] });
  assert.deepEqual([items[0].id, items[0].context, chat.asked], ["t1.1", ASK, []]);
  await chat.refused("not_found", "record", { items: [{ ...exception, amends: "p9" }] });
  assert.deepEqual(inForce(await chat.compact()), [ASK, exception.text]);
  assert.deepEqual(inForce((await world.chat()).greeting), [ASK]);
  const asRule = await chat.ok("record", { items: [{ ...exception, scope: "project" }] });
  assert.equal(asRule.items[0].id, "p2");
});

test("only the person can take back a no", async () => {
  const world = new World();
  const chat = await world.tracking([standing(ASK)]);
  chat.answer = answering({ confirm: false });
  await chat.ok("record", { promote: ["t1.1"] });
  const { warnings } = await chat.ok("record", { items: [standing(ASK)] });
  assert.match(warnings[0], /chose to keep t1\.1 to this task/);
  assert.deepEqual(await nextChatGets(world), []);
  await world.ok("add", "--standing", ASK);
  assert.deepEqual(await nextChatGets(world), [ASK]);
});

test("nothing is promoted without the user's yes to those very words", async () => {
  const world = new World();
  const chat = await world.tracking([standing(ASK), agent("A guess"), user("Gone")]);
  await chat.update("t1.3", "dropped");
  await chat.refused("needs_user", "record", { promote: ["t1.2"], items: [user("Not saved")] });
  await chat.refused("bad_status", "record", { promote: ["t1.3"] });
  await chat.refused("not_found", "record", { promote: ["t1.9"] });
  await chat.ok("record", { promote: ["t1.1"] }, "helper");
  assert.deepEqual(chat.asked, []);
  await world.ok("add", "--amends", "t1.1", "unless");
  chat.peer.answer = async () => {
    await world.ok("drop", "t1.4");
    return answering({ confirm: true });
  };
  assert.deepEqual((await chat.ok("record", { promote: ["t1.1"] })).promoted, []);
  assert.deepEqual((await world.ok("show", "--json")).rules, []);
  assert.deepEqual(texts(await chat.items()), [ASK, "A guess"]);
});

test("the command line adds, shows, reports and promotes standing items", async () => {
  const world = new World();
  await world.ok("add", "--new", "Work", "--standing", ASK);
  await world.ok("add", "--standing", "Tabs");
  await world.ok("add", "Own");
  assert.match(await world.ok("close"), /Still standing.*t1\.1, t1\.2.*intent-loop promote/);
  assert.match(await world.ok("show"), /^Standing, from closed tasks\n {2}t1\.1 .*\[standing\]/);
  await world.ok("report", "--out", join(world.base, "r.html"));
  assert.deepEqual(filesHolding(world.base, "intent-loop promote t1.1").length, 1);
  await world.ok("replace", "t1.2", "--kind", "preference");
  assert.equal((await world.cli(["promote"])).status, 3);
  assert.match(await world.ok("promote", "t1.3"), /^Now a rule: p1 constraint: Own/);
  await world.ok("promote", "--yes");
  const { rules, standing: left } = await world.ok("show", "--json");
  assert.deepEqual(
    [texts(rules), rules[2].kind, left],
    [["Own", ASK, "Tabs"], "preference", undefined],
  );
  assert.match(await world.ok("promote"), /No item is standing/);
});

test.run();
