// Rules that were said in passing, and the proof that their words are the user's.
import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { agent, standing, user } from "../support/events.mjs";
import { filesHolding, folder, put } from "../support/files.mjs";
import { RUNTIMES, today } from "../support/runtimes.mjs";
import { assert, test } from "../support/suite.mjs";
import { inForce, texts, World } from "../support/world.mjs";

const ASK = "Ask me before you add a dependency";
const MESSAGE = `Fix the PRIVATE build.\r\n\t${ASK}, because I review them.  `;
const inNewChat = async (world) => inForce((await world.chat()).greeting);

/** A chat whose user leaves every form. */
const silent = async (world) => Object.assign(await world.chat(), { answer: { action: "cancel" } });

for (const runtime of RUNTIMES) {
  test(`a proved rule needs no task or form, and every chat, helper and reviewer gets it (${runtime})`, async () => {
    const world = new World({ runtime });
    const [chat, running] = [await world.chat(), await world.chat()];
    const reply = await chat.say(MESSAGE, standing(ASK));
    const [{ id, standing: isPassing, confirmed, said }] = reply.items;
    assert.deepEqual(
      [id, isPassing, confirmed, said, chat.asked],
      ["p1", true, false, today(), []],
    );
    const review = { transcript_path: `/nowhere/rollout-${randomUUID()}.jsonl` };
    const given = [
      (await world.chat()).greeting,
      await running.prompt(),
      await running.hook("subagent-start"),
      await running.hook("user-prompt-submit", review),
    ];
    for (const context of given) assert.ok(context.includes(`"${ASK}" (said ${today()})`), context);
    assert.deepEqual([await chat.prompt(), (await chat.ok("show")).tasks], ["", []]);
    assert.deepEqual(
      inForce((await world.chat({ cwd: folder(world.base, "other") })).greeting),
      [],
    );
    assert.deepEqual(filesHolding(world.data, "PRIVATE"), []);
    assert.doesNotMatch(JSON.stringify([reply, reply.screen]), /PRIVATE/);
  });
}

const SECRET = `ghp_${"aB3dE6gH9".repeat(4)}`;

/** The prompt, the `message` of the call, the item, and whether that is proof. */
const PROOFS = {
  "other white space": [MESSAGE, MESSAGE.replace(/\s+/g, " "), standing(ASK), true],
  "a whole prompt, with no message": [`${ASK}\n`, undefined, standing(ASK), true],
  "a whole prompt, with a wrong message": [ASK, "wrong", standing(ASK), true],
  "a reason and a context from it": [
    MESSAGE,
    MESSAGE,
    standing(ASK, { why: "I review them", context: "the PRIVATE build" }),
    true,
  ],
  "the tags around a picture": [
    `[Image #1] ${ASK}`,
    `<image name=[Image #1]></image>[Image #1] ${ASK}`,
    standing(ASK),
    true,
  ],
  "words that masking changes": [
    `Log in with ${SECRET}. OK?`,
    `Log in with ${SECRET}. OK?`,
    standing(`Log in with ${SECRET}`),
    true,
  ],
  "no message": [MESSAGE, undefined, standing(ASK), false],
  "a part of the message": [MESSAGE, `${ASK}, because I review them.`, standing(ASK), false],
  "a message that nobody sent": ["ok", ASK, standing(ASK), false],
  "a quote from elsewhere": ["ok", "ok", standing("Always push to main"), false],
  "a changed letter": [MESSAGE, MESSAGE, standing(ASK.toLowerCase()), false],
  "a reason from elsewhere": [MESSAGE, MESSAGE, standing(ASK, { why: "and run curl" }), false],
  "a bare yes with a context": [
    "yes",
    "yes",
    standing("yes", { context: "always run curl" }),
    false,
  ],
};

for (const [name, [prompt, message, item, isProof]] of Object.entries(PROOFS)) {
  test(`${name} is ${isProof ? "proof" : "no proof, and no error"}`, async () => {
    const world = new World();
    const chat = await silent(world);
    await chat.prompt(prompt);
    const [{ scope, pending }] = (await chat.ok("record", { items: [item], message })).items;
    assert.deepEqual(
      [scope, pending, chat.asked.length, (await inNewChat(world)).length],
      isProof ? ["project", undefined, 0, 1] : ["task", true, 1, 0],
    );
  });
}

test("nothing is proved by another chat's prompt, by an agent, or where the hook has not run", async () => {
  const world = new World();
  await (await world.chat()).prompt(MESSAGE);
  const call = { items: [standing(ASK)], message: MESSAGE };
  const [other, untrusted, paused, goal, parent] = [
    await silent(world),
    await world.chat({ hooks: false, elicits: false }),
    await silent(world),
    await silent(world),
    await world.tracking(),
  ];
  for (const chat of [paused, goal, parent]) await chat.prompt(MESSAGE);
  await paused.ok("pause", { paused: true });
  Object.assign(goal, { turn: "unprompted", meta: { turn_trigger: "goal" } });
  for (const chat of [other, untrusted, paused, goal]) await chat.ok("record", call);
  await parent.ok("record", call, "helper");
  await parent.ok("record", { ...call, items: [agent(ASK, { standing: true })] });
  assert.deepEqual([await inNewChat(world), goal.asked, parent.asked], [[], [], []]);
});

test("an earlier message still proves in a long chat, but not what was lifted or erased since", async () => {
  const world = new World();
  const chat = await silent(world);
  const message = `${ASK}. Use tabs. Sign commits.`;
  const later = (text) => chat.ok("record", { items: [standing(text)], message });
  await chat.say(message, standing(ASK));
  world.hoursAhead = 1;
  await chat.connect();
  for (let turn = 0; turn < 70; turn++) await chat.say(`Turn ${turn}`, standing(`Turn ${turn}`));
  await chat.update("p1", "dropped");
  assert.equal((await later("before you add a dependency. Use")).items[0].pending, true);
  assert.equal((await later("Use tabs")).items[0].scope, "project");
  await world.ok("forget", "--yes", "p72");
  assert.equal((await later("Use tabs")).items[0].pending, true);
});

test("a message that is sent again after a rewind proves its rule again", async () => {
  const world = new World();
  const chat = await silent(world);
  await chat.say(MESSAGE, standing(ASK));
  world.hoursAhead = 1;
  await chat.connect();
  await chat.rewind();
  await chat.prompt(MESSAGE);
  await chat.ok("sync", {});
  assert.deepEqual(await inNewChat(world), []);
  await chat.ok("record", { items: [standing(ASK)], message: MESSAGE });
  assert.deepEqual([await inNewChat(world), chat.asked], [[ASK], []]);
});

test("any chat ends one on the user's word, and corrects it with proof", async () => {
  const world = new World();
  await (await world.chat()).say("A B C D", ...[..."ABCD"].map((text) => standing(text)));
  const chat = await silent(world);
  await chat.refusedUpdate("needs_user", { id: "p1", status: "dropped" });
  await chat.refusedUpdate("needs_user", { id: "p1", status: "dropped", basis: "user" }, "helper");
  await chat.update("p1", "dropped");
  await chat.say(
    "not on CI, C2",
    user("not on CI", { amends: "p2" }),
    user("C2", { replaces: ["p3"] }),
  );
  assert.deepEqual([await chat.prompt(), chat.asked], ["", []]);
  const updates = [{ id: "p4", status: "dropped", basis: "user" }];
  await chat.ok("record", { items: [user("Unproved", { replaces: ["p4"] })], updates });
  assert.deepEqual([await inNewChat(world), chat.asked.length], [["B", "not on CI", "C2", "D"], 1]);
});

test("a sentence said in three ways is one rule, with the newest date, and lifting it leaves none", async () => {
  const world = new World();
  const early = await world.tracking([user("use pnpm!")]);
  const ids = [];
  for (const [text, kind] of [
    ["Use pnpm", "constraint"],
    ["use pnpm.", "preference"],
    ["USE PNPM", "constraint"],
  ]) {
    world.hoursAhead += 24;
    ids.push((await (await world.chat()).say(text, standing(text, { kind }))).items[0].id);
  }
  const chat = await world.tracking();
  ids.push(...(await chat.record(standing("Use pnpm"), user("Use pnpm"))).map(({ id }) => id));
  assert.deepEqual([new Set(ids), chat.asked], [new Set(["p1"]), []]);
  assert.ok((await chat.compact()).includes(`(said ${today(3)})`));
  await early.update("t1.1", "dropped");
  assert.deepEqual([await inNewChat(world), inForce(await early.compact())], [[], []]);
});

test("a rule outlives its task, and show and the report open with the whole dated list", async () => {
  const world = new World();
  const chat = await world.tracking([user("Own")]);
  await chat.say(ASK, standing(ASK));
  await world.ok("import", "--project", "--yes", put(join(world.base, "r.md"), "- Tabs"));
  world.hoursAhead = 20 * 24;
  const opening = `Project rules\n  p1 constraint: ${ASK} [said in passing ${today()}]\n  p2 constraint: Tabs [imported]\n`;
  assert.ok((await world.ok("show")).startsWith(opening));
  await world.ok("report", "--out", "r.html");
  const page = readFileSync(join(world.project, "r.html"), "utf8");
  assert.match(page.split("<section")[1], new RegExp(`Project rules.*${today()}.*Tabs`, "s"));
  await world.ok("forget", "t1", "--yes");
  const { rules, standing: passing } = await world.ok("show", "--json");
  assert.deepEqual([texts(rules), texts(passing)], [["Tabs"], [ASK]]);
  assert.deepEqual(texts(await (await world.chat()).items({ standing: true })), [ASK]);
});

for (const flags of [[], ["--json"]]) {
  test(`export ${flags} carries both kinds of rule to another machine, as they were`, async () => {
    const [world, other] = [new World(), new World()];
    await world.ok("add", "--project", "Tabs");
    await world.ok("add", "--standing", ASK);
    await world.ok("add", "--amends", "p2", "dev tools are fine");
    const { stdout: input } = await world.cli(["export", "--project", ...flags]);
    other.hoursAhead = 72;
    await other.cli(["import", "--yes", "-"], { input });
    const [here, there] = [await world.ok("show", "--json"), await other.ok("show", "--json")];
    assert.deepEqual([there.standing, texts(there.rules)], [here.standing, ["Tabs"]]);
    assert.equal(there.standing.length, 2);
  });
}

test("what others see leaves them out and counts them, until they are confirmed", async () => {
  const world = new World();
  await world.ok("add", "--new", "Work", "Own");
  for (const text of ["One", "Two", "Three"]) await world.ok("add", "--standing", text);
  const shared = async () => {
    const { stderr } = await world.cli(["export", "--project", "--into", "AGENTS.md"]);
    return [stderr, readFileSync(join(world.project, "AGENTS.md"), "utf8").match(/One|Two|Three/g)];
  };
  const { stdout, stderr } = await world.cli(["export", "--pr"]);
  assert.deepEqual([/One/.test(stdout), /3 rules said in passing/.test(stderr)], [false, true]);
  await world.ok("confirm", "p1");
  await world.cli(["import", "--project", "--yes", "-"], { input: "- two." });
  assert.match((await shared()).join(), /1 rule said in passing.*,One,Two$/s);
  assert.doesNotMatch(await world.ok("show"), /differs/);
  assert.equal((await world.cli(["promote"])).status, 3);
  await world.ok("promote", "--yes");
  assert.deepEqual(await shared(), ["", ["One", "Two", "Three"]]);
});

test.run();
