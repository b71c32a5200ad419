// Data stored by any release opens whole in this one.
import { join } from "node:path";
import { rule, user } from "../support/events.mjs";
import { chatNamed, claimFixture, copyFixture, expectedOf } from "../support/fixtures.mjs";
import { firstRelease, secondRelease, thirdRelease } from "../support/release.mjs";
import { RUNTIMES } from "../support/runtimes.mjs";
import { assert, test } from "../support/suite.mjs";
import { inForce, OUTDATED, partsOf, texts, World } from "../support/world.mjs";

async function opened(format, runtime) {
  const world = new World({ runtime });
  copyFixture(world, format);
  const linked = await chatNamed(world, "linked-chat");
  for (const context of [await linked.start("resume"), await linked.prompt()])
    assert.deepEqual([context, world.notice], [OUTDATED, OUTDATED]);
  await world.maintain();
  await claimFixture(world, format);
  assert.equal(await (await chatNamed(world, "paused-chat")).start("resume"), "");
  await linked.prompt();
  return { world, linked };
}

/** Every item that a release listed is listed as it was, unless it was pending or standing. */
function assertWhole(found, expected) {
  const byId = new Map(found.map(({ said: _, ...item }) => [item.id, item]));
  const moved = expected.filter(
    ({ standing, pending, proposed }) => standing || (pending && !proposed),
  );
  const hasMoved = ({ id, amends }) => moved.some((each) => each.id === id || each.id === amends);
  for (const { pending: _, proposed: __, ...item } of expected.filter((each) => !hasMoved(each)))
    assert.deepEqual(byId.get(item.id), item);
  for (const { text, kind, why, context, command, status } of expected.filter(hasMoved)) {
    const heir = found.find((each) => each.text === text && each.status === status);
    assert.deepEqual(
      [heir.kind, heir.why, heir.context, heir.command],
      [kind, why, context, command],
    );
  }
}

const sorted = ({ inForce: held, ended }) => [held.toSorted(), ended.toSorted()];

for (const runtime of RUNTIMES) {
  test(`format 1 opens whole on ${runtime}, and can be written to`, async () => {
    const { world, linked } = await opened(1, runtime);
    const snapshot = await linked.start("resume");
    assert.deepEqual(partsOf(snapshot), {
      inForce: [
        "Never force-push",
        "Use tabs",
        "Polling for status",
        "請求APIを変更しない 😀",
        "Postgres is used",
        "Implement the plan",
        "Use spaces",
        "Tests pass",
      ],
      ended: ["Small commits", "Plan only, no edits", "Rename the table"],
    });
    assert.match(snapshot, /t1\.12 [a-z]+ that wins over p2 in this task: "Use spaces"/);
    const fresh = await world.chat();
    assert.deepEqual(inForce(fresh.greeting), ["Never force-push", "Use tabs"]);
    assertWhole(await linked.items({ history: true }), expectedOf(1).items);
    assertWhole(await linked.items({ task: "t2" }), expectedOf(1).closed);
    const { tasks, problems } = await world.ok("show", "--history", "--json");
    assert.deepEqual(
      [tasks.map(({ title, status }) => `${title}, ${status}`), problems],
      [["Billing migration, open", "Old work, closed"], []],
    );
    const added = await linked.record(user("New"), rule("A new rule"));
    assert.deepEqual(
      added.map(({ id }) => id),
      ["t1.13", "p4"],
    );
    assert.equal((await fresh.ok("start", { title: "New" })).task.id, "t4");
    await world.ok("confirm", "p3");
    assert.deepEqual(inForce((await world.chat()).greeting), [
      "Never force-push",
      "A new rule",
      "Use spaces",
    ]);
  });

  test(`format 2 opens whole on ${runtime}, and can be written to and rewound`, async () => {
    const { world, linked } = await opened(2, runtime);
    const { snapshot, revision, items, fork, closed } = expectedOf(2);
    // The rule that a pending one replaced is now listed too, and the task's item wins over it.
    assert.deepEqual(
      sorted(partsOf(await linked.start("resume"))),
      sorted({
        inForce: [...snapshot.inForce, "Use tabs"],
        ended: snapshot.ended.filter((text) => text !== "Use tabs"),
      }),
    );
    assertWhole(await linked.items({ history: true }), items);
    assertWhole(await (await chatNamed(world, "forked-chat")).items({ history: true }), fork);
    assertWhole(await linked.items({ task: "t3" }), closed);
    assert.equal(await world.ok("config", "track"), "track always\n");

    await linked.rewind();
    assert.deepEqual((await linked.ok("sync", { revision: revision - 1 })).undone, ["t1.13"]);
    const added = await linked.record(user("The password is Winter2031!"), user("New"));
    assert.deepEqual(
      added.map(({ id }) => id),
      ["t1.9", "t1.15"],
    );
  });

  test(`format 3 opens whole on ${runtime}, and can be written to and rewound`, async () => {
    const { world, linked } = await opened(3, runtime);
    const { snapshot, revision, items, fork, closed, standing } = expectedOf(3);
    const held = inForce(await linked.start("resume"));
    assert.deepEqual(held.toSorted(), [...snapshot.inForce, ...texts(standing)].sort());
    assertWhole(await linked.items({ history: true }), items);
    assertWhole(await (await chatNamed(world, "forked-chat")).items({ history: true }), fork);
    assertWhole(await linked.items({ task: "t1", history: true }), closed);
    assert.deepEqual(texts(await linked.items({ standing: true })), texts(standing));
    const stranger = await world.chat();
    assert.doesNotMatch(
      stranger.greeting + JSON.stringify(await stranger.items({ history: true })),
      /Squash/,
    );
    assert.match(await world.ok("show"), /AGENTS\.md was shared/);
    assert.equal((await world.cli(["check", "--task", "t2"])).status, 1);

    await linked.rewind();
    const { rules } = await linked.ok("sync", { revision });
    assert.match(rules.at(-1).text, /^dev tools/, "its dropping of the amendment is undone");
    assert.equal((await linked.record(user("New")))[0].id, "t2.8");
  });

  test(`format 4 opens whole on ${runtime}, and can be written to and rewound`, async () => {
    const world = new World({ runtime });
    copyFixture(world, 4);
    await claimFixture(world, 4);
    const { snapshot, revision, items, fork, closed, standing } = expectedOf(4);
    const [linked, forked, paused] = await Promise.all(
      ["linked-chat", "forked-chat", "paused-chat"].map((id) => chatNamed(world, id)),
    );
    assert.deepEqual(partsOf(await linked.start("resume")), snapshot);
    assert.equal(await paused.start("resume"), "");
    await linked.prompt();
    // The day on which a rule was said depends on the time zone.
    const undated = (all) => all.map(({ said: _, ...item }) => item);
    for (const [found, expected] of [
      [await linked.items({ history: true }), items],
      [await forked.items({ history: true }), fork],
      [await linked.items({ task: "t1", history: true }), closed],
      [await linked.items({ standing: true }), standing],
    ])
      assert.deepEqual(undated(found), undated(expected));
    assert.match(await world.ok("show"), /AGENTS\.md was shared/);

    await linked.rewind();
    await linked.ok("sync", { revision });
    assert.deepEqual(texts(await linked.items({ standing: true })), [
      "dev tools go under tools/ here",
    ]);
    assert.equal((await linked.record(user("New")))[0].id, "t2.11");
  });
}

for (const [at, release] of [firstRelease, secondRelease, thirdRelease].entries()) {
  const format = at + 1;
  (release ? test : test.skip)(
    `a backup of format ${format} gives what its store gives`,
    async () => {
      const [world, restored] = [new World({ dist: join(release, "dist") }), new World()];
      copyFixture(world, format);
      await claimFixture(world, format);
      const { stdout: input } = await world.cli(["export", "--json"]);
      assert.equal(JSON.parse(input).intentLoopBackup, format);
      const { status, stderr } = await restored.cli(["import", "--yes", "--with-commands", "-"], {
        input,
      });
      assert.deepEqual([status, stderr], [0, ""]);
      const migrated = new World({ data: world.data });
      migrated.project = world.project;
      const listed = async (each) => {
        const { rules, standing, tasks } = await each.ok("show", "--json", "--history");
        const items = [...rules, ...standing, ...tasks.flatMap((task) => task.items)];
        return items.map(({ check: _, commandCheck: __, ...item }) => item);
      };
      assert.deepEqual(await listed(restored), await listed(migrated));
    },
  );
}

test.run();
