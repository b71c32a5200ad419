// What users of Codex and of similar tools have reported. The scenarios that need a disk fault are in storage/faults.test.mjs.
import { cpSync, renameSync } from "node:fs";
import { join } from "node:path";
import { eventFor, rule, user } from "./support/events.mjs";
import { DIST, filesHolding, folder, git, repository, scratch } from "./support/files.mjs";
import { assert, test } from "./support/suite.mjs";
import { inForce, partsOf, texts, World } from "./support/world.mjs";

const goal = (text, more) => user(text, { kind: "goal", ...more });

test("a lifted order is listed as no longer in force", async () => {
  const chat = await new World().tracking([user("Plan only")]);
  await chat.record(goal("Go ahead", { replaces: ["t1.1"] }));
  assert.deepEqual(partsOf(await chat.compact()), { inForce: ["Go ahead"], lifted: ["Plan only"] });
});

test("finished work is not open again", async () => {
  const chat = await new World().tracking([goal("Rename the table")]);
  await chat.update("t1.1", "accepted");
  await chat.record(goal("Add an index"));
  assert.deepEqual(partsOf(await chat.compact()), { inForce: ["Add an index"], lifted: ["Rename the table"] });
});

test("open criteria survive ten compactions byte for byte", async () => {
  const criteria = Array.from({ length: 6 }, (_, n) => user(`p95 < ${n}00 ms on "/api" (naïve C:\\path)`, { kind: "criterion" }));
  const chat = await new World().tracking(criteria);
  for (const id of ["t1.1", "t1.2", "t1.4", "t1.5"]) await chat.update(id, "done", "agent");
  for (let round = 0; round < 10; round++) {
    assert.deepEqual(inForce((await chat.compact()).replace(/^.*awaiting the user.*$/gm, "")), texts([criteria[2], criteria[5]]));
  }
});

test("a rejected design is restored with its reason two days later", async () => {
  const world = new World();
  const chat = await world.tracking([user("Polling", { kind: "rejected", why: "it drains the battery" })]);
  world.hoursAhead = 48;
  assert.match(await chat.start("resume"), /ruled out: "Polling" \(why: "it drains the battery"\)/);
});

test("two chats in one folder keep their own tasks", async () => {
  const world = new World();
  const a = await world.tracking([user("Of A")]);
  const b = await world.tracking([user("Of B"), rule("For both")]);
  assert.deepEqual(inForce(await a.compact()), ["For both", "Of A"]);
  await b.refused("not_found", "update", { id: "t1.1", status: "dropped", basis: "user" });
});

test("a scripted review is not linked and gets no task items", async () => {
  const world = new World();
  await world.tracking([user("Keep the API")]);
  const review = await world.chat({ hooks: false });
  assert.doesNotMatch((await review.start("startup")) + (await review.prompt("Review the changes")), /Keep the API/);
  assert.equal((await review.ok("show")).task, null);
});

test("with the hook review skipped, tools work and every reply points to /hooks", async () => {
  const chat = await new World().chat({ hooks: false });
  for (const [tool, args] of Object.entries({ record: { items: [rule("Tabs")] }, start: { title: "Billing" }, show: {}, close: {} })) {
    const { warnings, screen } = await chat.ok(tool, args);
    for (const text of [warnings.join(), screen]) assert.match(text, /Nothing will be restored until .*\/hooks/);
  }
  assert.equal((await chat.items())[0].basis, "user");
});

test("what a subagent is told does not become the user's", async () => {
  const chat = await new World().tracking([goal("Edit the parser")]);
  await chat.hook("user-prompt-submit", { agent_id: "helper", prompt: "Edit nothing" });
  const { items, warnings } = await chat.ok("record", { items: [user("Edit nothing")] }, "helper");
  assert.deepEqual([items[0].basis, /subagent/.test(warnings[0])], ["agent", true]);
  await chat.refused("needs_user", "record", { items: [user("Edit nothing", { replaces: ["t1.1"] })] }, "helper");
  assert.deepEqual(partsOf(await chat.compact()), { inForce: ["Edit the parser"], lifted: [] });
});

test("200 items, half in Japanese, come back whole, constraints first, the rest counted", async () => {
  const items = Array.from({ length: 200 }, (_, n) =>
    user(n % 2 ? `${n} 請求モジュールの公開APIを変更しないこと` : `${n} Keep the public API unchanged`, {
      kind: n < 150 ? "goal" : "constraint",
    }),
  );
  const chat = await new World().tracking();
  await chat.record(...items);
  const snapshot = await chat.compact();
  const given = inForce(snapshot);
  assert.ok(given.length > 100);
  assert.deepEqual(given, texts([...items.slice(150), ...items]).slice(0, given.length));
  assert.match(snapshot, new RegExp(`Not shown: ${200 - given.length} more`));
});

test("a pipe left open, or a byte-order mark and CRLF, still restores", async () => {
  const world = new World();
  const chat = await world.tracking([user("Keep the API")]);
  const json = JSON.stringify(eventFor("session-start", chat.id, world.project));
  for (const input of [(stdin) => stdin.write(json), `\ufeff\r\n${json}\r\n`]) {
    assert.deepEqual(inForce(await world.hook("session-start", input)), ["Keep the API"]);
  }
});

test("paths with a space, # and an accent work", async () => {
  const base = folder(scratch(), "my #1 café 100%");
  cpSync(DIST, join(base, "dist"), { recursive: true });
  const world = new World({ dist: join(base, "dist"), data: join(base, "data") });
  await world.tracking([rule("Tabs")], { cwd: base });
  assert.deepEqual(inForce((await world.chat({ cwd: base })).greeting), ["Tabs"]);
});

test("a/api, b/api, a/api/web and a worktree of a/api are two projects", async () => {
  const world = new World();
  const [a, b, tree] = [repository(world.base, "a", "api"), repository(world.base, "b", "api"), join(world.base, "tree")];
  git(a, "worktree", "add", tree);
  for (const [cwd, text] of [
    [tree, "Of a"],
    [b, "Of b"],
  ])
    await (await world.chat({ cwd })).record(rule(text));
  for (const [cwd, text] of [
    [a, "Of a"],
    [folder(a, "web"), "Of a"],
    [tree, "Of a"],
    [b, "Of b"],
  ]) {
    assert.deepEqual(inForce((await world.chat({ cwd })).greeting), [text]);
  }
});

test("after a rename the chat keeps its task, and relink brings the rules to new chats", async () => {
  const world = new World();
  const [old, moved] = [repository(world.base, "old"), join(world.base, "new")];
  const chat = await world.tracking([rule("Tabs"), user("Keep the API")], { cwd: old });
  renameSync(old, moved);
  chat.cwd = world.project = moved;
  assert.deepEqual(inForce(await chat.start("resume")), ["Tabs", "Keep the API"]);
  assert.deepEqual(inForce((await world.chat()).greeting), []);
  await world.ok("relink", old);
  await chat.record(rule("No TODOs"));
  assert.deepEqual(inForce((await world.chat({ source: "clear" })).greeting), ["Tabs", "No TODOs", "Keep the API"]);
  assert.deepEqual(inForce((await world.chat({ cwd: repository(old) })).greeting), []);
});

test("four servers record 50 items each, and all 200 survive", async () => {
  const world = new World();
  const first = await world.tracking();
  const write = async (writer) => {
    const chat = await world.chat();
    await chat.ok("start", { task: "t1" });
    for (let n = 0; n < 50; n++) await chat.record(user(`${writer} ${n}`));
  };
  await Promise.all([..."abcd"].map(write));
  const items = await first.items();
  assert.deepEqual([items.length, new Set(texts(items)).size, items.at(-1).id], [200, 200, "t1.200"]);
});

test("a rule with a secret is kept, and the value masked", async () => {
  const world = new World();
  const chat = await world.tracking([rule("Always use this token for staging: 9fK2mQ7xLp4ZtR8vNw3B")]);
  assert.deepEqual(
    [inForce(await chat.compact()), filesHolding(world.data, "9fK2mQ")],
    [["Always use this token for staging: [masked]"], []],
  );
});

test("30 servers all exit when their input closes", async () => {
  const world = new World();
  const servers = await Promise.all(Array.from({ length: 30 }, (_, n) => world.server({ runtime: n % 5 ? "node" : "deno" })));
  assert.deepEqual(await Promise.all(servers.map((server) => server.close())), Array(30).fill(0));
});

test("an emoji at each length limit, and a lone surrogate, give well-formed output", async () => {
  const atLimit = (limit) => `${"x".repeat(limit - 1)}😀`;
  const chat = await new World().tracking([user(atLimit(500), { why: atLimit(300) }), user("Half \ud83d of one")], { title: atLimit(80) });
  await chat.refused("bad_arguments", "record", { items: [user(atLimit(501))] });
  const snapshot = await chat.compact();
  assert.deepEqual([inForce(snapshot), snapshot.isWellFormed()], [[atLimit(500), "Half \ufffd of one"], true]);
});

test.run();
