import { renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { agent, rule, user } from "../support/events.mjs";
import { filesHolding, folder, tree } from "../support/files.mjs";
import { RUNTIMES, today } from "../support/runtimes.mjs";
import { assert, test } from "../support/suite.mjs";
import { inForce, texts, World } from "../support/world.mjs";

for (const runtime of RUNTIMES) {
  test(`on ${runtime}, a running chat learns of each edit once, at its next prompt`, async () => {
    const world = new World({ runtime });
    const chat = await world.tracking([user("Ship it", { kind: "goal" }), agent("Use Postgres")]);
    const steps = [
      [
        ["add", "Keep the API"],
        ["Keep the API", "Ship it"],
      ],
      [
        ["add", "--project", "Tabs"],
        ["Tabs", "Keep the API", "Ship it"],
      ],
      [
        ["replace", "p1", "Spaces"],
        ["Spaces", "Keep the API", "Ship it"],
      ],
      [
        ["confirm", "t1.2"],
        ["Spaces", "Use Postgres", "Keep the API", "Ship it"],
      ],
      [
        ["accept", "t1.1"],
        ["Spaces", "Use Postgres", "Keep the API"],
      ],
      [["drop", "t1.2", "p2"], ["Keep the API"]],
      [["forget", "--yes", "t1.3"], []],
      [["close"], []],
    ];
    for (const [words, expected] of steps) {
      await world.ok(...words);
      const snapshot = await chat.prompt();
      assert.deepEqual(inForce(snapshot), expected, words.join(" "));
      assert.ok(snapshot !== "", words.join(" "));
      assert.equal(await chat.prompt(), "", words.join(" "));
    }
  });
}

test("show gives the open tasks, one task, history, a search and the model's own snapshot", async () => {
  const world = new World();
  const old = await world.tracking([user("Old battery note")], { title: "Old" });
  await old.ok("close");
  const chat = await world.tracking([rule("Tabs"), user("Plan only"), agent("A guess")], {
    title: "Billing",
  });
  await chat.record(user("Polling", { kind: "rejected", why: "battery", replaces: ["t2.1"] }));
  assert.equal(
    await world.ok("show"),
    `Project rules\n  p1 constraint: Tabs [confirmed, said ${today()}]\n\nTask t2: Billing\n  t2.2 constraint: A guess [agent's guess]\n  t2.3 ruled out: Polling (why: battery) [replaces t2.1]\n`,
  );
  const listed = async (...flags) =>
    (await world.ok("show", "--json", ...flags)).tasks.flatMap(({ items }) =>
      items.map(({ id }) => id),
    );
  assert.deepEqual(await listed("--task", "t1"), ["t1.1"]);
  assert.deepEqual(await listed("--history"), ["t1.1", "t2.1", "t2.2", "t2.3"]);
  assert.deepEqual(await listed("--history", "--search", "BATTERY"), ["t1.1", "t2.3"]);
  assert.equal(await world.ok("show", "--snapshot"), `${await chat.compact()}\n`);
});

test("it never guesses between tasks, and edits all the ids or none", async () => {
  const world = new World();
  for (const title of ["One", "Two"]) await world.ok("add", "--new", title, `Of ${title}`);
  const before = tree(world.data);
  for (const words of [["add", "Which?"], ["close"], ["show", "--snapshot"]])
    assert.match((await world.cli(words)).stderr, /--task.*t2 "Two".*t1 "One"/s);
  assert.equal((await world.cli(["drop", "t1.1", "t2.9"])).status, 1);
  assert.deepEqual(tree(world.data), before);
  assert.match(
    await world.ok("add", "--task", "t1", "--", "--force is banned"),
    /^t1\.2 constraint: --force is banned/,
  );
  assert.match((await world.chat()).greeting, /t1 "One".*t2 "Two"/s);
});

test("confirm applies a pending replacement to every chat", async () => {
  const world = new World();
  await world.ok("add", "--project", "Tabs");
  await world.tracking([rule("Spaces", { replaces: ["p1"] })], { elicits: false });
  assert.match(await world.ok("show"), /t1\.1 .*replaces p1; pending.*intent-loop confirm t1\.1/s);
  await world.ok("confirm", "t1.1");
  assert.deepEqual(inForce((await world.chat()).greeting), ["Spaces"]);
});

test("accepting cites the last result of the task's chat", async () => {
  const world = new World();
  await (await world.tracking([user("Ship it", { kind: "goal" })])).hook("stop");
  await world.ok("accept", "t1.1");
  assert.equal(
    (await world.ok("show", "--history", "--json")).tasks[0].items[0].cites.hash,
    world.candidates().at(-1).hash,
  );
});

test("forget --project spares other projects, and --all spares only pauses", async () => {
  const world = new World();
  const chat = await world.tracking([rule("HERE rule"), user("HERE item")], { title: "HERE" });
  const other = await world.tracking([rule("THERE rule")], { cwd: folder(world.base, "other") });
  const paused = await world.chat();
  await paused.ok("pause", { paused: true });
  await world.ok("forget", "--project", "--yes");
  assert.deepEqual(
    [filesHolding(world.data, '"HERE'), texts(await other.items())],
    [[], ["THERE rule"]],
  );
  await world.ok("forget", "--all", "--yes");
  assert.deepEqual(
    [filesHolding(world.data, "HERE"), filesHolding(world.data, '"hash"')],
    [[], []],
  );
  for (const each of [chat, other]) assert.match(await each.prompt(), /linked to no open task/);
  await world.tracking([user("A later t1")]);
  assert.deepEqual([inForce(await chat.compact()), await paused.start("resume")], [[], ""]);
});

test("a file that was set aside is erased with its task, and --all works without the key", async () => {
  const world = new World();
  for (const title of ["One", "Two"]) await world.ok("add", "--new", title, `Of ${title}`);
  writeFileSync(world.fileOf("t1"), "Of One, garbled");
  await world.cli(["doctor", "--set-aside"]);
  assert.equal(filesHolding(world.data, "Of One").length, 1);
  await world.ok("forget", "--yes", "t1");
  assert.deepEqual(filesHolding(world.data, "Of One"), []);
  rmSync(join(world.data, "key.json"));
  await world.ok("forget", "--all", "--yes");
  assert.deepEqual(tree(world.data), {});
});

test("relink follows a move, also past a symlink left behind, and is refused where there is data", async () => {
  const world = new World();
  const [old, moved, taken] = [
    world.project,
    join(world.base, "moved"),
    folder(world.base, "taken"),
  ];
  await world.ok("add", "--project", "Tabs");
  await world.ok("add", "--project", "Theirs", "--dir", taken);
  renameSync(old, moved);
  symlinkSync(moved, old);
  const before = tree(world.data);
  const refusals = [
    [taken, old, /already has rules/],
    [moved, join(world.base, "typo"), /Nothing is stored/],
    [moved, ".", /own folder/],
  ];
  for (const [cwd, path, pattern] of refusals)
    assert.match((await world.cli(["relink", path], { cwd })).stderr, pattern);
  assert.deepEqual(tree(world.data), before);
  world.project = moved;
  await world.ok("relink", `${old}/`);
  assert.deepEqual(texts((await world.ok("show", "--json")).rules), ["Tabs"]);
});

test("edits say what they did, and reopen undoes an accept or a close", async () => {
  const world = new World();
  assert.match(
    await world.ok("add", "--new", "Billing", "--kind", "Ruled out", "Polling"),
    /t1\.1 ruled out: Polling/,
  );
  assert.match(await world.ok("accept", "t1.1"), /^Finished, so no longer in force.*reopen t1\.1/s);
  assert.match(await world.ok("accept", "t1.1"), /^No change/);
  await world.ok("close");
  for (const id of ["t1", "t1.1"]) await world.ok("reopen", id);
  assert.deepEqual(inForce((await world.chat({ source: "clear" })).greeting), ["Polling"]);
  assert.deepEqual((await world.ok("show", "--project", "--json")).tasks, []);
});

test("replace keeps the reason and the context, and add can amend", async () => {
  const world = new World();
  await world.ok(
    "add",
    "--new",
    "Billing",
    "--kind",
    "goal",
    "--why",
    "speed",
    "--context",
    "the export",
    "Under 10 s",
  );
  assert.match(
    await world.ok("replace", "t1.1", "Under 15 s"),
    /^t1\.2 goal \[the export\]: Under 15 s \(why: speed\)/,
  );
  assert.match(
    await world.ok("replace", "t1.2", "Under 15 s", "--why", ""),
    /^t1\.3 goal \[the export\]: Under 15 s \[/,
  );
  assert.match(
    await world.ok("add", "--amends", "t1.3", "on weekdays"),
    /^t1\.4 goal: on weekdays \[amends t1\.3\]/,
  );
  assert.match(await world.ok("drop", "t1.3"), /Also changed: t1\.4/);
});

test("accepting a constraint says that it has ended, and points to confirm", async () => {
  const world = new World();
  await world.ok("add", "--project", "Tabs");
  assert.match(await world.ok("accept", "p1"), /has ended it.*intent-loop confirm p1/s);
});

test("show leads with the current task and folds idle ones, add goes there, and close --idle tidies", async () => {
  const world = new World();
  const [prompted] = [
    await world.tracking([], { title: "Prompted" }),
    await world.tracking([], { title: "Idle" }),
  ];
  world.hoursAhead = 15 * 24;
  await world.ok("add", "--new", "Newer", "Item");
  world.hoursAhead += 1;
  await prompted.prompt();
  assert.match(
    await world.ok("show"),
    /^Task t1: Prompted \(current\).*Task t3: Newer.*1 open task not shown/s,
  );
  assert.deepEqual(
    (await world.ok("show", "--json")).tasks.map(({ id }) => id),
    ["t1", "t2", "t3"],
  );
  assert.match(await world.ok("add", "More"), /^t1\.1 .*Added to t1 "Prompted"/s);
  assert.match(await world.ok("close", "--idle"), /^Closed t2 "Idle"\.\n1 task had/);
  assert.deepEqual(
    (await world.ok("show", "--json")).tasks.map(({ id }) => id),
    ["t1", "t3"],
  );
});

test.run();
