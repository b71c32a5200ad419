// What a snapshot says, and in which order.
import { join } from "node:path";
import { criterion, goal, rule, user } from "../support/events.mjs";
import { put, scratch } from "../support/files.mjs";
import { assert, test } from "../support/suite.mjs";
import { inForce, partsOf, texts, World } from "../support/world.mjs";

test("a withdrawn order is listed as no longer in force", async () => {
  const chat = await new World().tracking([user("Plan only")]);
  await chat.record(goal("Go ahead", { replaces: ["t1.1"] }));
  assert.deepEqual(partsOf(await chat.compact()), { inForce: ["Go ahead"], ended: ["Plan only"] });
});

test("finished work is not open again", async () => {
  const chat = await new World().tracking([goal("Rename the table")]);
  await chat.update("t1.1", "accepted");
  await chat.record(goal("Add an index"));
  assert.deepEqual(partsOf(await chat.compact()), {
    inForce: ["Add an index"],
    ended: ["Rename the table"],
  });
});

test("open criteria survive ten compactions byte for byte", async () => {
  const criteria = Array.from({ length: 6 }, (_, n) =>
    user(`p95 < ${n}00 ms on "/api" (naïve C:\\path)`, { kind: "criterion" }),
  );
  const chat = await new World().tracking(criteria);
  for (const id of ["t1.1", "t1.2", "t1.4", "t1.5"]) await chat.update(id, "done", "agent");
  for (let round = 0; round < 10; round++) {
    assert.deepEqual(
      inForce((await chat.compact()).replace(/^.*awaiting the user.*$/gm, "")),
      texts([criteria[2], criteria[5]]),
    );
  }
});

test("a rejected design is restored with its reason two days later", async () => {
  const world = new World();
  const chat = await world.tracking([
    user("Polling", { kind: "rejected", why: "it drains the battery" }),
  ]);
  world.hoursAhead = 48;
  assert.match(await chat.start("resume"), /ruled out: "Polling" \(why: "it drains the battery"\)/);
});

test("200 items, half in Japanese, come back whole, constraints first, the oldest counted", async () => {
  const items = Array.from({ length: 200 }, (_, n) =>
    user(
      n % 2 ? `${n} 請求モジュールの公開APIを変更しないこと` : `${n} Keep the public API unchanged`,
      {
        kind: n < 150 ? "goal" : "constraint",
      },
    ),
  );
  const chat = await new World().tracking();
  await chat.record(...items);
  const snapshot = await chat.compact();
  const given = inForce(snapshot);
  assert.ok(given.length > 100);
  assert.deepEqual(given, texts([...items.slice(150), ...items.slice(200 - given.length, 150)]));
  assert.match(snapshot, new RegExp(`Not shown: ${200 - given.length} more`));
});

test("an emoji at each length limit, and a lone surrogate, give well-formed output", async () => {
  const atLimit = (limit) => `${"x".repeat(limit - 1)}😀`;
  const chat = await new World().tracking(
    [user(atLimit(500), { why: atLimit(300) }), user("Half \ud83d of one")],
    { title: atLimit(80) },
  );
  await chat.refused("bad_arguments", "record", { items: [user(atLimit(501))] });
  const snapshot = await chat.compact();
  assert.deepEqual(inForce(snapshot), [atLimit(500), "Half \ufffd of one"]);
  assert.ok(snapshot.isWellFormed());
});

test("a sentence that is a rule is not also listed as dropped from the task, nor the reverse", async () => {
  const world = new World();
  const chat = await world.tracking([user("Never force-push"), rule("Tabs")]);
  for (const id of ["t1.1", "p1"]) await chat.update(id, "dropped");
  await chat.record(user("tabs."));
  await world.ok(
    "import",
    "--project",
    "--yes",
    put(join(scratch(), "one.md"), "- Never force-push"),
  );
  await world.ok("import", "--project", "--yes", numberedList(150));
  const { inForce: held, ended } = partsOf(await chat.compact());
  assert.deepEqual(
    [held.includes("Never force-push"), ended],
    [false, []],
    "though it has no room",
  );
});

const numberedList = (count, noun = "Rule") =>
  put(
    join(scratch(), "list.md"),
    Array.from({ length: count }, (_, n) => `- ${noun} ${n} ${"x".repeat(80)}`).join("\n"),
  );

test("a replacement takes the place of the rule that it replaces", async () => {
  const world = new World();
  await world.ok("import", "--project", "--yes", numberedList(20));
  await world.ok("replace", "p1", "The new first rule");
  const chat = await world.tracking([rule("The new second rule", { replaces: ["p2"] })]);
  const [first, second, third] = inForce(await chat.compact());
  assert.deepEqual(
    [first, second, third.slice(0, 6)],
    ["The new first rule", "The new second rule", "Rule 2"],
  );
});

test("in a full snapshot, a dropped rule is listed and finished goals are not", async () => {
  const world = new World();
  await world.ok("import", "--project", "--yes", numberedList(120));
  const chat = await world.tracking(Array.from({ length: 17 }, (_, n) => goal(`Goal ${n}`)));
  await world.ok("import", "--task", "t1", "--yes", numberedList(120, "Item"));
  await world.ok("accept", ...Array.from({ length: 17 }, (_, n) => `t1.${n + 1}`));
  await world.ok("drop", "p1");
  assert.deepEqual(
    partsOf(await chat.compact()).ended.map((text) => text.slice(0, 6)),
    ["Rule 0"],
  );
});

test("five finished items are spelled out in all, and a met criterion must still hold", async () => {
  const chat = await new World().tracking([
    ...Array.from({ length: 8 }, (_, n) => goal(`Goal ${n}`)),
    criterion("Met"),
    criterion("Accepted"),
  ]);
  for (let n = 1; n <= 10; n++) await chat.update(`t1.${n}`, n % 2 ? "done" : "accepted");
  const snapshot = await chat.compact();
  assert.deepEqual(partsOf(snapshot), {
    inForce: ["Met", "Accepted", "Goal 6", "Goal 4"],
    ended: ["Goal 7", "Goal 5"],
  });
  assert.match(snapshot, /Not shown: 4 finished items/);
  assert.equal(snapshot.match(/"(Met|Accepted)" \(met[^)]*must still hold\)/g).length, 2);
});

test("neighbours that share a context share it in the snapshot, and keep it when one is dropped", async () => {
  const context = "Never do these";
  const chat = await new World().tracking([
    rule("Force-push", { context }),
    rule("Rebase", { context }),
    rule("Amend", { context }),
    rule("Tabs"),
  ]);
  assert.match(
    await chat.compact(),
    /items: "Never do these"\n {2}- p1 .*\n {2}- p2 .*\n {2}- p3 .*\n- p4 /,
  );
  await chat.update("p1", "dropped");
  assert.match(
    await chat.compact(),
    /Project rules\nContext of the indented items: "Never do these"\n {2}- p2 .*\n {2}- p3 .*\n- p4 /,
  );
});

test.run();
